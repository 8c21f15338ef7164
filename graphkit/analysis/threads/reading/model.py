"""The fitted weights, and the files in which they ship. `benchmarks/fit_endings.py` writes those."""

from __future__ import annotations

import csv
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.threads.reading.phrases import Phrases
from graphkit.analysis.threads.reading.threads import Columns

FOLDER = Path(__file__).with_name("weights")
PHRASE_UNIT = 0.1  # A phrase's weights are stored as whole numbers of these.


class Linear(NamedTuple):
    """Weights with a value a class: for each named feature, a `constant` among them, and for each phrase."""

    classes: list[str]
    features: dict[str, list[float]]
    phrases: np.ndarray | None = None

    def scores(
        self,
        features: Columns,
        phrases: sparse.csr_array | None = None,
        rows: np.ndarray | slice = slice(None),
    ) -> np.ndarray:
        """These rows by classes. A feature without weights counts for nothing."""
        names = [name for name in self.features if name != "constant"]
        values = np.array([features[name][rows] for name in names], np.float32)
        weights = np.array([self.features[name] for name in names], np.float32)
        scores = np.einsum("fc,fr->cr", weights, values).T + np.float32(self.features["constant"])
        if self.phrases is not None and phrases is not None:
            scores += phrases[rows] @ self.phrases
        return np.asarray(scores)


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
    table = pd.read_csv(FOLDER / "phrases.tsv", sep="\t", index_col=0, quoting=csv.QUOTE_NONE).fillna(0)

    def linear(step: str, weights: dict[str, Any], worded: bool) -> Linear:
        classes = weights.pop("classes")
        columns = [f"{step}.{label}" for label in classes]
        if not worded or columns[0] not in table:
            return Linear(classes, weights)
        return Linear(classes, weights, np.ascontiguousarray(table[columns], np.float32) * PHRASE_UNIT)

    def model(name: str, phrases: Phrases | None) -> Model:
        steps = json.loads((FOLDER / f"{name}.json").read_bytes())
        return Model(phrases, {step: linear(step, steps[step], phrases is not None) for step in steps})

    return Models(model("english", Phrases(table.index.tolist())), model("structure", None))
