"""Walks on reply trees, given as an array of each row's parent row (-1 for a root)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np


def depths(parents: np.ndarray) -> np.ndarray:
    """Each row's distance from its root, by pointer jumping (Wyllie, 1979).

    >>> depths(np.array([-1, 0, 1, 0])).tolist()
    [0, 1, 2, 1]
    """
    depth, ancestor = (parents >= 0).astype(np.int64), parents.copy()
    while len(rows := np.flatnonzero(ancestor >= 0)):
        depth[rows] += depth[ancestor[rows]]
        ancestor[rows] = ancestor[ancestor[rows]]
    return depth


def ancestry(parents: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A mask of these rows and all their ancestors.

    >>> ancestry(np.array([-1, 0, 1, 0]), np.array([2])).tolist()
    [True, True, True, False]
    """
    marked = np.zeros(len(parents), bool)
    while len(rows):
        marked[rows] = True
        rows = parents[rows]
        rows = rows[(rows >= 0) & ~marked[rows]]
    return marked


def path_to(parents: Sequence[int], row: int) -> list[int]:
    """The rows from the root down to this one.

    >>> path_to([-1, 0, 1, 0], 2)
    [0, 1, 2]
    """
    path = []
    while row >= 0:
        path.append(row)
        row = parents[row]
    return path[::-1]


def depth_first(parents: Sequence[int]) -> Iterator[int]:
    """The rows in reading order: each is followed by its replies.

    >>> list(depth_first([-1, 0, 0, 1]))
    [0, 1, 3, 2]
    """
    children: dict[int, list[int]] = {}
    for row, parent in enumerate(parents):
        children.setdefault(parent, []).append(row)
    waiting = children.get(-1, [])[::-1]
    while waiting:
        row = waiting.pop()
        yield row
        waiting += children.get(row, [])[::-1]
