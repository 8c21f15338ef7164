"""Positions for the drawings. The browser runs no physics, so a page opens at once and always looks alike."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar

import networkx as nx
import numpy as np

Key = TypeVar("Key", bound=Hashable)

_GRID = 6  # Pixels between the places that are tried.
_GAP = 8  # Pixels kept free around a box.


class Size(NamedTuple):
    """In pixels."""

    width: float
    height: float


def outline(parents: Mapping[int, object]) -> Iterator[tuple[int, int]]:
    """Walk a tree depth first, and yield each node with its lane, as in a graph of commits.

    A node's last child goes on in its lane, and the others branch into the next, so a long conversation
    stays in one lane and no edge passes through a node.

    >>> list(outline({1: None, 2: 1, 3: 1, 4: 2, 5: 3}))
    [(1, 0), (2, 1), (4, 1), (3, 0), (5, 0)]
    """
    children: dict[object, list[int]] = {}
    for node, parent in parents.items():
        children.setdefault(parent if parent in parents else None, []).append(node)
    stack = [(root, 0) for root in reversed(children[None])]
    while stack:
        node, lane = stack.pop()
        yield node, lane
        below = children.get(node, [])
        stack.extend((child, lane + (child != below[-1])) for child in reversed(below))


def scatter(ties: nx.Graph, boxes: Mapping[Key, Size], frame: Size) -> dict[Key, tuple[float, float]]:
    """The centres of boxes that do not overlap, with tied boxes near each other.

    A Fruchterman-Reingold layout proposes a place for each. In their given order, the boxes then take the
    nearest free place in the frame. One that finds no room is left out.
    """
    wishes = _wishes(ties.subgraph(boxes), list(boxes), frame)
    xs, ys = np.meshgrid(np.arange(0, frame.width, _GRID), np.arange(0, frame.height, _GRID))
    placed: dict[Key, tuple[float, float]] = {}
    for key, (width, height) in boxes.items():
        free = (abs(xs - frame.width / 2) <= (frame.width - width) / 2) & (
            abs(ys - frame.height / 2) <= (frame.height - height) / 2
        )
        for other, (x, y) in placed.items():
            free &= (abs(xs - x) >= (width + boxes[other].width) / 2 + _GAP) | (
                abs(ys - y) >= (height + boxes[other].height) / 2 + _GAP
            )
        if free.any():
            nearest = np.hypot(xs[free] - wishes[key][0], ys[free] - wishes[key][1]).argmin()
            placed[key] = (float(xs[free][nearest]), float(ys[free][nearest]))
    return placed


def _wishes(ties: nx.Graph, keys: list[Key], frame: Size) -> dict[Key, np.ndarray]:
    if not keys:
        return {}
    # Nodes are numbered, so that the result does not depend on how strings hash.
    number = {key: index for index, key in enumerate(keys)}
    springs = nx.complete_graph(len(keys))
    nx.set_edge_attributes(springs, 0.02, "weight")  # Slack springs keep loose nodes from drifting off.
    springs.add_weighted_edges_from((number[a], number[b], w) for a, b, w in ties.edges(data="weight"))
    points = np.array(list(nx.spring_layout(springs, seed=1, iterations=150).values()))
    # Ranks spread a crowded middle evenly over the frame, which a few nodes need not fill.
    ranks = (points.argsort(axis=0).argsort(axis=0) + 0.5) / len(keys)
    spread = min(0.92, 0.4 + len(keys) / 25)
    return dict(zip(keys, (0.5 + (ranks - 0.5) * spread) * frame, strict=True))
