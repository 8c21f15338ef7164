"""The fitted weights, and the files in which they ship. `benchmarks/fit_endings.py` writes those."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.threads.reading.phrases import Phrases

FOLDER = Path(__file__).with_name("weights")
PHRASE_UNIT = 0.1  # A phrase's weights are stored as whole numbers of these.


class Linear(NamedTuple):
    """Weights with a column a class. Those of `features` are indexed by name, and include a `constant`."""

    features: pd.DataFrame
    phrases: np.ndarray | None = None

    def scores(self, features: pd.DataFrame, phrases: sparse.csr_array | None = None) -> np.ndarray:
        """Cases by classes. A feature without weights counts for nothing."""
        weights = self.features.reindex(features.columns, fill_value=0).to_numpy(np.float32)
        scores = features.to_numpy() @ weights + self.features.loc["constant"].to_numpy(np.float32)
        return np.asarray(
            scores if self.phrases is None or phrases is None else scores + phrases @ self.phrases
        )


@dataclass(frozen=True)
class Model:
    """All steps of one fit, by name. That for other languages than English has no phrases."""

    phrases: Phrases | None
    steps: dict[str, Linear]


class Models(NamedTuple):
    """The fit that reads English, and the fit that sees only a thread's structure."""

    english: Model
    structure: Model


@cache
def shipped() -> Models:
    """The models in `FOLDER`: for each a JSON file of feature weights, and for English a table of phrases."""
    table = pd.read_csv(FOLDER / "phrases.tsv", sep="\t", index_col=0, quoting=3).fillna(0)
    models = []
    for name in Models._fields:
        steps = {}
        for step, weights in json.loads((FOLDER / f"{name}.json").read_bytes()).items():
            features = pd.DataFrame.from_dict(weights, orient="index").set_axis(weights["classes"], axis=1)
            columns = [f"{step}.{label}" for label in features.columns]
            has_phrases = name == "english" and table.columns.isin(columns).any()
            phrases = (
                (table.reindex(columns=columns, fill_value=0).to_numpy(np.float32) * PHRASE_UNIT).copy()
                if has_phrases
                else None
            )
            steps[step] = Linear(features.drop("classes").astype(float), phrases)
        models.append(Model(Phrases(table.index.tolist()) if name == "english" else None, steps))
    return Models(*models)
