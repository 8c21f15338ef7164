"""Finds the communities of topics in which most pairs are one problem."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd

from graphkit.model.frames import both_ways

BAR = 0.55  # Two groups merge if a topic of one and a topic of the other have this chance, on average.
WITNESSES = 6  # A larger group is judged by so many of its topics, which keeps the work linear.

_ROUNDS = 30

Chances = Callable[[np.ndarray, np.ndarray], np.ndarray]


def families_of(size: int, ties: pd.DataFrame, chances: Chances, bar: float = BAR) -> pd.DataFrame:
    """The `row`, `group` and `weight` of each of `size` topics that is in a group of two or more.

    `ties` are the pairs of rows (`source`, `target`) along which groups may merge. The method is average
    linkage, in rounds in which each group joins its best neighbour (after Monath and others, 2021). Unlike
    modularity it has no resolution limit, and it leaves a topic alone. The weight is a topic's mean chance
    with the others of its group.
    """
    chances = _remembering(chances, size)
    ties = ties[chances(ties["source"].to_numpy(), ties["target"].to_numpy()) >= bar]
    groups = np.arange(size)
    for _ in range(_ROUNDS):
        ends = np.sort(groups[ties[["source", "target"]].to_numpy()], axis=1)
        neighbours = pd.DataFrame(ends[ends[:, 0] != ends[:, 1]], columns=["source", "target"])
        witnesses = _witnesses(groups)
        means = _mean_chances(neighbours.drop_duplicates(), witnesses, witnesses, chances)
        if not (means["weight"] >= bar).any():
            break
        groups = _merged(groups, means[means["weight"] >= bar])
    rows = np.flatnonzero(np.bincount(groups)[groups] > 1)
    homes = pd.DataFrame({"source": rows, "target": groups[rows]})
    weights = _mean_chances(homes, _witnesses(np.arange(size)), _witnesses(groups), chances)
    return weights.set_axis(["row", "group", "weight"], axis=1)


def _remembering(chances: Chances, size: int) -> Chances:
    """The same function, which works each pair out only once."""
    known = pd.Series([], index=pd.Index([], dtype=np.int64), dtype=float)

    def remembered(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        nonlocal known
        keys = np.minimum(left, right) * size + np.maximum(left, right)
        new = pd.unique(keys[known.index.get_indexer(keys) < 0])
        if len(new):
            known = pd.concat([known, pd.Series(chances(*np.divmod(new, size)), index=new)])
        return np.asarray(known.loc[keys])

    return remembered


def _witnesses(groups: np.ndarray) -> pd.DataFrame:
    """Up to `WITNESSES` rows of each group, spread evenly from its first to its last."""
    members = pd.DataFrame({"group": groups, "row": np.arange(len(groups))})
    part = members.groupby("group").cumcount() * WITNESSES // np.bincount(groups)[groups]
    return members[~members.assign(row=part).duplicated()]


def _mean_chances(
    pairs: pd.DataFrame, sources: pd.DataFrame, targets: pd.DataFrame, chances: Chances
) -> pd.DataFrame:
    """Pairs of groups, with the mean chance between the rows that stand for them as their `weight`."""
    rows = pairs.merge(sources.set_axis(["source", "left"], axis=1))
    rows = rows.merge(targets.set_axis(["target", "right"], axis=1))
    rows = rows[rows["left"] != rows["right"]]
    rows = rows.assign(weight=chances(rows["left"].to_numpy(), rows["right"].to_numpy()))
    return rows.groupby(["source", "target"], as_index=False)[["weight"]].mean()


def _merged(groups: np.ndarray, means: pd.DataFrame) -> np.ndarray:
    """The groups after a round. Two that are each other's best merge, and a large one takes in small ones."""
    best = (
        both_ways(means).sort_values(["weight", "target"], ascending=[False, True]).drop_duplicates("source")
    )
    source, target = best["source"].to_numpy(), best["target"].to_numpy()
    own, sizes = np.arange(len(groups)), np.bincount(groups)
    choice = own.copy()
    choice[source] = target
    smaller = (sizes[source] < sizes[target]) | ((sizes[source] == sizes[target]) & (source > target))
    # One at a time, a problem with a thousand topics would take a thousand rounds.
    moves = smaller & ((choice[target] == source) | (sizes[target] >= WITNESSES * sizes[source]))
    moves &= ~np.isin(target, source[moves])
    own[source[moves]] = target[moves]
    return own.take(groups)
