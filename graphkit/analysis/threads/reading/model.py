"""The fitted weights, and the files in which they ship. `benchmarks/fit_endings.py` writes those."""

from __future__ import annotations

import csv
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphkit.analysis.threads.reading.kinds import Stems
from graphkit.analysis.threads.reading.phrases import Phrases
from graphkit.analysis.threads.reading.threads import Columns

FOLDER = Path(__file__).with_name("weights")
TERM_UNIT = 0.1  # The weights of phrases and stems are stored as whole numbers of these.


class Linear(NamedTuple):
    """Weights with a value a class: for each feature, a `constant` among them, and each phrase or stem."""

    classes: list[str]
    features: dict[str, list[float]]
    terms: np.ndarray | None = None

    def scores(self, features: Columns, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """These rows by classes, without their terms. A feature without weights counts for nothing."""
        names = [name for name in self.features if name != "constant"]
        values = np.array([features[name][rows] for name in names], np.float32)
        weights = np.array([self.features[name] for name in names], np.float32)
        scores = np.einsum("fc,fr->cr", weights, values).T + np.array(self.features["constant"], np.float32)
        return np.asarray(scores)


class Vocabulary(NamedTuple):
    """The words that a fit looks for."""

    phrases: Phrases
    stems: Stems


@dataclass(frozen=True)
class Model:
    """All steps of one fit, by name. That for other languages than English has no vocabulary."""

    vocabulary: Vocabulary | None
    steps: dict[str, Linear]


class Models(NamedTuple):
    """The fit that reads English, and the fit that sees only a thread's structure."""

    english: Model
    structure: Model


@cache
def shipped() -> Models:
    """The models in `FOLDER`: a JSON file of feature weights for each, and tables of phrases and of stems."""
    tables = phrases, stems = [
        pd.read_csv(
            FOLDER / name, sep="\t", index_col=0, quoting=csv.QUOTE_NONE, keep_default_na=False, na_values=""
        ).fillna(0)
        for name in ("phrases.tsv", "stems.tsv")
    ]
    vocabulary = Vocabulary(
        Phrases(phrases.index.tolist()), Stems(stems.index.tolist(), stems["rarity"].to_numpy())
    )
    return Models(Model(vocabulary, _steps("english", tables)), Model(None, _steps("structure", [])))


def _steps(model: str, tables: list[pd.DataFrame]) -> dict[str, Linear]:
    steps = {}
    for step, weights in json.loads((FOLDER / f"{model}.json").read_bytes()).items():
        classes = weights.pop("classes")
        columns = [f"{step}.{label}" for label in classes]
        terms = (
            np.ascontiguousarray(table[columns], np.float32) * TERM_UNIT
            for table in tables
            if columns[0] in table
        )
        steps[step] = Linear(classes, weights, next(terms, None))
    return steps
