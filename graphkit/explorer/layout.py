"""Places for the nodes of a pyvis network, worked out before the browser sees it."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

Tie = tuple[str, str]

_CELL = (160, 80)  # Pixels of width and height, for a node and two lines of label.
_CELLS_A_NODE = 2
_LOOSE_LENGTH = 2.5  # Of a loose tie, where any other has 1.
_SWEEPS = 60


def spread(keys: Sequence[str], ties: Sequence[Tie], loose_ties: Sequence[Tie]) -> dict[str, tuple[int, int]]:
    """A place for each key, near those it is tied to, with room for a label. Loose ties pull less.

    Stress majorization (Gansner, Koren and North 2004) from a classical scaling proposes the places. Each
    key then gets a cell of a brick pattern, by the assignment that moves them least.
    """
    number = {key: at for at, key in enumerate(keys)}
    lengths = np.zeros((len(keys), len(keys)))
    for pairs, length in ((loose_ties, _LOOSE_LENGTH), (ties, 1)):
        for source, target in pairs:
            lengths[number[source], number[target]] = length
    apart = shortest_path(lengths, directed=False)
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    proposed = _relaxed(apart)
    cells = _bricks(_CELLS_A_NODE * len(keys))
    proposed *= 0.85 * cells.std(axis=0) / np.maximum(proposed.std(axis=0), 1e-9)
    _, taken = linear_sum_assignment(cdist(proposed, cells, "sqeuclidean"))
    return {key: (round(x), round(y)) for key, (x, y) in zip(keys, cells[taken].tolist(), strict=True)}


def _relaxed(apart: np.ndarray) -> np.ndarray:
    """Points around the origin whose distances are close to these."""
    squares = apart**2
    centred = squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares.mean() - squares
    points = np.random.default_rng(0).normal(0, 0.05, (len(apart), 2))  # This parts points that coincide.
    if len(apart) > 2:
        values, axes = np.linalg.eigh(centred / 2)
        points += (axes * np.sqrt(abs(values)))[:, :-3:-1]
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
    for _ in range(_SWEEPS if len(apart) > 1 else 0):
        pushes = weights * apart / np.maximum(cdist(points, points), 1e-9)
        pushed = pushes.sum(axis=1, keepdims=True) * points - pushes @ points
        points = (points + (weights @ points + pushed) / weights.sum(axis=1, keepdims=True)) / 2
    return np.asarray(points - points.mean(axis=0))


def _bricks(count: int) -> np.ndarray:
    """The middles of so many cells around the origin, in a wide oval. Every second row is shifted."""
    reach = np.arange(-math.isqrt(count) - 1, math.isqrt(count) + 2)
    columns, rows = (axis.ravel() for axis in np.meshgrid(reach, reach))
    cells = np.column_stack([columns + rows % 2 / 2, rows]) * _CELL
    return np.asarray(cells[np.hypot(cells[:, 0] / 1.6, cells[:, 1]).argsort(kind="stable")[:count]])
