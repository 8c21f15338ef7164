"""The chance that two topics are one problem, and which pairs are worth the question."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from graphkit.analysis.errors.families.profiles import Profiles
from graphkit.analysis.search.vectors import cosines, strongest, top_products
from graphkit.model.frames import positions

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # `benchmarks/fit_families.py` writes it.
NEIGHBOURS = 8
TOPICS_A_TERM = 300  # The cap that keeps the search for neighbours linear in the number of topics.
FAINT = 0.15  # Below this cosine, words bring no pair near the bar.
FELLOWS = 3  # Of the topics that share an error or a link, each is compared with so many earlier ones.


def candidates(profiles: Profiles, workers: int = 1) -> pd.DataFrame:
    """Pairs of rows (`source` < `target`) that are close in words, linked, or share an error or a link."""
    words = profiles.vectors["thread"]
    near = top_products(words, strongest(words.T.tocsr(), TOPICS_A_TERM), NEIGHBOURS + 1, workers).tocoo()
    pairs = [np.column_stack([near.row, near.col])[near.data >= FAINT], linked(profiles)]
    for held, thing in ((profiles.reported, "id"), (profiles.links, "target")):
        rows = held.sort_values("row").groupby(thing)["row"]
        pairs += [
            np.column_stack([rows.shift(0), rows.shift(n, fill_value=-1)]) for n in range(1, FELLOWS + 1)
        ]
    ends = np.sort(np.concatenate(pairs).astype(np.int64), axis=1)
    ends = ends[(ends[:, 0] >= 0) & (ends[:, 0] != ends[:, 1])]
    return pd.DataFrame(ends, columns=["source", "target"]).drop_duplicates(ignore_index=True)


def linked(profiles: Profiles) -> np.ndarray:
    """The rows at both ends of each link between two of these topics."""
    ends = np.column_stack(
        [profiles.links["row"], positions(profiles.topics["id"], profiles.links["target"])]
    )
    return ends[ends[:, 1] >= 0].astype(np.int64)


def chances(profiles: Profiles, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For pairs of rows, by a logistic regression that was fitted on model-labelled pairs of five forums."""
    weights = pd.Series(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
    found: np.ndarray = expit((signs(profiles, left, right) * weights).sum(axis=1).to_numpy()).round(4)
    return found


def signs(profiles: Profiles, left: np.ndarray, right: np.ndarray) -> pd.DataFrame:
    """What speaks for and against each pair of rows being one problem, each from 0 to 1."""
    error, generic = pd.factorize(profiles.topics["error_id"])[0], profiles.topics["generic"].to_numpy(bool)
    has_cause = (error >= 0) & ~generic
    same = error[left] == error[right]
    links, size = linked(profiles), len(error)
    shares = profiles.vectors["title"].power(2)
    told = [
        shares[one].multiply(profiles.asked[other]).sum(axis=1)
        for one, other in ((left, right), (right, left))
    ]
    found = {name: cosines(vectors, left, right) for name, vectors in profiles.vectors.items()} | {
        "constant": np.ones(len(left)),
        "titles_fit": np.minimum(*told),  # How much of each title the other's question holds, at the least.
        "link": np.isin(left * size + right, np.concatenate([links @ [size, 1], links @ [1, size]])),
        "same_cause": same & has_cause[left],
        "other_cause": ~same & has_cause[left] & has_cause[right],
        "one_without_error": (error[left] < 0) != (error[right] < 0),
    }
    return pd.DataFrame(found, dtype=float)
