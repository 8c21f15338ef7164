"""Positions for the drawings. The browser runs no physics, so a page opens at once and always looks alike."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import networkx as nx
import numpy as np

from graphkit.analysis.threads.trees import depth_first

Key = TypeVar("Key", bound=Hashable)
Point = tuple[float, float]

_ATTEMPTS = 6  # Of the spring layout. The one with the shortest ties is kept.
_ORBIT = (130, 40)  # Pixels of width and height set aside for a box's satellites.
_GRID = 4  # Pixels between the places that are tried.
_GAP = 8  # Pixels kept free around a box.


class Size(NamedTuple):
    """In pixels."""

    width: float
    height: float


def outline(parents: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The rows of reply trees in reading order, each with its lane, as in a graph of commits.

    A post's last reply goes on in its lane, and the others branch into the next, so a long conversation
    stays in one lane and no edge passes through a node.

    >>> list(outline([-1, 0, 0, 1, 2]))
    [(0, 0), (1, 1), (3, 1), (2, 0), (4, 0)]
    """
    last_reply = {parent: row for row, parent in enumerate(parents)}
    lanes: dict[int, int] = {}
    for row in depth_first(parents):
        parent = parents[row]
        lanes[row] = 0 if parent < 0 else lanes[parent] + (row != last_reply[parent])
        yield row, lanes[row]


def scatter(
    ties: nx.Graph, boxes: Mapping[Key, Size], frame: Size, satellites: Mapping[Key, Key]
) -> dict[Key, Point]:
    """The centres of boxes that do not overlap, with tied boxes near each other.

    A Fruchterman-Reingold layout proposes a place for each, and overlapping boxes push each other apart. Each
    then takes the nearest place that is wholly free. If one finds none, the last box is left out and the
    rest try again. `satellites` maps some boxes to others, beside which they are put if there is room.
    """
    keys = [key for key in boxes if key not in satellites]
    placed: dict[Key, Point] = {}
    while keys and not placed:
        sizes = np.array([np.add(boxes[key], _ORBIT if key in satellites.values() else 0) for key in keys])
        for key, wish in zip(keys, _pushed_apart(_sprung(ties, keys, frame), sizes, frame), strict=True):
            place = _nearest_free(wish, boxes[key], [(at, boxes[k]) for k, at in placed.items()], frame)
            if place is None:
                keys, placed = keys[:-1], {}
                break
            placed[key] = place
    return _with_satellites(placed, ties, boxes, frame, satellites)


def _with_satellites(
    placed: dict[Key, Point],
    ties: nx.Graph,
    boxes: Mapping[Key, Size],
    frame: Size,
    owners: Mapping[Key, Key],
) -> dict[Key, Point]:
    """Put an owner's satellites on alternate sides of it, off the ties, where they would seem to belong."""
    lines = (np.linspace(placed[a], placed[b], 10) for a, b in ties.edges if {a, b} <= placed.keys())
    taken = [((x, y), Size(0, 0)) for line in lines for x, y in line]
    taken += [(at, boxes[key]) for key, at in placed.items()]
    sides = dict.fromkeys(placed, 1)
    for key, owner in owners.items():
        if owner in placed:
            sides[owner] *= -1
            wish = np.add(placed[owner], (sides[owner] * boxes[key].width / 2, -boxes[owner].height / 3))
            if place := _nearest_free(wish, boxes[key], taken, frame):
                placed[key] = place
                taken.append((place, boxes[key]))
    return placed


def _sprung(ties: nx.Graph, keys: list[Key], frame: Size) -> np.ndarray:
    # Nodes are numbered, so that the result does not depend on how strings hash.
    number = {key: index for index, key in enumerate(keys)}
    springs = nx.complete_graph(len(keys))
    nx.set_edge_attributes(springs, 0.01, "weight")  # Slack springs keep loose nodes from drifting off.
    tight = [(number[a], number[b]) for a, b in ties.edges if {a, b} <= number.keys()]
    springs.add_edges_from(tight, weight=1)
    spread = min(0.9, 0.4 + len(keys) / 18)  # A few nodes need not fill the frame.

    def attempt(seed: int) -> np.ndarray:
        points = np.array(list(nx.spring_layout(springs, seed=seed, iterations=80).values()))
        points = points @ np.linalg.svd(points)[2].T  # The longest extent goes across.
        ranks = (points.argsort(axis=0).argsort(axis=0) + 0.5) / len(keys)  # These thin out a crowded middle.
        return np.asarray((0.5 + (ranks - 0.5) * spread) * frame)

    def tension(points: np.ndarray) -> float:
        return sum(math.dist(points[a], points[b]) ** 2 for a, b in tight)

    return min(map(attempt, range(_ATTEMPTS)), key=tension)


def _pushed_apart(centres: np.ndarray, sizes: np.ndarray, frame: Size) -> np.ndarray:
    wanted = (sizes[:, None] + sizes[None]) / 2 + 3 * _GAP
    for _ in range(150):
        apart = centres[:, None] - centres[None]
        overlap = np.maximum(wanted - abs(apart), 0)
        # Two boxes part along the axis on which they overlap less.
        push = np.sign(apart) * overlap * (overlap == overlap.min(axis=2, keepdims=True))
        centres = np.clip(centres + 0.3 * push.sum(axis=1), sizes / 2, frame - sizes / 2)
    return centres


def _nearest_free(wish: np.ndarray, size: Size, taken: list[tuple[Point, Size]], frame: Size) -> Point | None:
    xs, ys = np.meshgrid(np.arange(0, frame.width, _GRID), np.arange(0, frame.height, _GRID), sparse=True)
    slack_x, slack_y = np.subtract(frame, size) / 2
    free = (abs(xs - frame.width / 2) <= slack_x) & (abs(ys - frame.height / 2) <= slack_y)
    for (x, y), other in taken:
        clear_x, clear_y = np.add(size, other) / 2 + _GAP
        free &= (abs(xs - x) >= clear_x) | (abs(ys - y) >= clear_y)
    if not free.any():
        return None
    distances = np.where(free, (xs - wish[0]) ** 2 + (ys - wish[1]) ** 2, np.inf)
    row, column = np.unravel_index(distances.argmin(), distances.shape)
    return float(xs[0, column]), float(ys[row, 0])
