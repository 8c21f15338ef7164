"""The chance that two topics are one problem, and which pairs are worth the question."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from graphkit.analysis.errors.families.profiles import Profiles, nearest
from graphkit.analysis.search.vectors import cosines
from graphkit.model.frames import positions

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # `benchmarks/fit_families.py` writes it.
NEIGHBOURS = 8
FAINT = 0.15  # Below this cosine, words bring no pair near the bar.
FELLOWS = 3  # Of the topics that share an error or a link, each is compared with so many earlier ones.
OTHER_CAUSES = 0.4  # The highest chance of two topics that `have_other_causes`.
SIZES = (300, 10_000)  # Problem topics, about as in the smallest and the largest forum of the fit.

_CHUNK = 50_000


def candidates(profiles: Profiles, workers: int = 1) -> pd.DataFrame:
    """Pairs of rows (`source` < `target`) that are close in words, linked, or share a cause or a link."""
    words = profiles.vectors["thread"]
    near = nearest(words, words, NEIGHBOURS + 1, workers).tocoo()
    pairs = [np.column_stack([near.row, near.col])[near.data >= FAINT], linked(profiles)]
    for held, thing in ((profiles.reported.query("not generic"), "id"), (profiles.links, "target")):
        rows = held.sort_values("row").groupby(thing)["row"]
        earlier = (rows.shift(steps, fill_value=-1) for steps in range(1, FELLOWS + 1))
        pairs += [np.column_stack([rows.shift(0), fellow]) for fellow in earlier]
    ends = np.sort(np.concatenate(pairs).astype(np.int64), axis=1)
    ends = ends[(ends[:, 0] >= 0) & (ends[:, 0] != ends[:, 1])]
    return pd.DataFrame(ends, columns=["source", "target"]).drop_duplicates(ignore_index=True)


def linked(profiles: Profiles) -> np.ndarray:
    """The rows at both ends of each link between two of these topics."""
    links = profiles.links
    ends = np.column_stack([links["row"], positions(profiles.topics["id"], links["target"])])
    return ends[ends[:, 1] >= 0].astype(np.int64)


def chances(profiles: Profiles, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For pairs of rows, by a logistic regression on their `signs`, fitted on model-labelled pairs."""
    weights = pd.Series(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
    chunks = (slice(start, start + _CHUNK) for start in range(0, len(left), _CHUNK))

    def of_chunk(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        seen = signs(profiles, one, other)
        highest = np.where(have_other_causes(profiles, one, other, seen), OTHER_CAUSES, 1)
        return np.asarray(expit(seen @ weights)).clip(max=highest)

    return np.round(np.concatenate([[], *(of_chunk(left[c], right[c]) for c in chunks)]), 4)


def have_other_causes(
    profiles: Profiles, left: np.ndarray, right: np.ndarray, seen: pd.DataFrame
) -> np.ndarray:
    """Whether both main errors name a cause, in different words, and nothing but words ties the topics.

    What such threads have in common is mostly the tool, or the wrapper that it prints around any error.
    """
    complaints, sizes = profiles.complaints, profiles.complaints.sum(axis=1)

    def is_untold(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return np.asarray(2 * complaints[one].multiply(profiles.asked[other]).sum(axis=1) < sizes[one])

    is_untied = (seen[["causes", "cited", "link"]] == 0).all(axis=1).to_numpy()
    return np.asarray(is_untied & is_untold(left, right) & is_untold(right, left))


def signs(profiles: Profiles, left: np.ndarray, right: np.ndarray) -> pd.DataFrame:
    """What speaks for and against each pair of rows being one problem. A generic error is no such sign."""
    topics, (in_title, in_opening), ends = profiles.topics, profiles.symptoms, linked(profiles)
    error, ordinary = pd.factorize(topics["error_id"])[0], topics["ordinary"].to_numpy()
    name, wording = (pd.factorize(topics[part])[0] for part in ("name", "wording"))
    other_name = (name[left] >= 0) & (name[right] >= 0) & (name[left] != name[right])
    links = np.concatenate([ends, ends[:, ::-1]]) @ [len(topics), 1]

    def told(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """How much of one topic's main error the other's question holds, pasted or not."""
        return np.asarray(profiles.messages[one].multiply(profiles.asked[other]).sum(axis=1))

    found = {name: cosines(vectors, left, right) for name, vectors in profiles.vectors.items()}
    # Where two errors differ only in what they name, the wording that they share says nothing.
    alike = np.flatnonzero(other_name & (wording[left] == wording[right]))
    one, other = left[alike], right[alike]
    shared = profiles.messages[one].multiply(profiles.messages[other]).sign()
    for text in ("thread", "title", "message"):
        vectors = profiles.vectors[text]
        found[text][alike] -= shared.multiply(vectors[one]).multiply(vectors[other]).sum(axis=1)
    found |= {
        "thread": np.sqrt(found["thread"].clip(min=0)),
        "message_told": np.maximum(told(left, right), told(right, left)) ** 2 * ~other_name,
        "titled_cause": (error[left] == error[right]) * np.sqrt(topics["titled"].to_numpy()[left]),
        "one_without_error": (error[left] < 0) != (error[right] < 0),
        "symptom": (in_title[left] & in_opening[right] | in_opening[left] & in_title[right]).any(axis=1),
        "link": np.isin(left * len(topics) + right, links),
        "ordinary": (ordinary[left] + ordinary[right]) / 2,
        # The more topics there are, the more of them look alike by accident.
        "forum_size": np.full(len(left), np.log(np.clip(len(topics), *SIZES) / SIZES[0])),
        "constant": np.ones(len(left)),
    }
    return pd.DataFrame(found, dtype=float)
