"""Chooses the part of the graph around some nodes that fits in one drawing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from graphkit.model.frames import both_ways

# A post says little alone, so it comes with what these join it to.
_CONTEXT = ("IN_TOPIC", "POSTED", "REPORTS", "LINKS_TO", "GIVES")
_LINKS_OF_A_POST = 3


class Neighbourhood(NamedTuple):
    """The keys of the nodes that were taken, nearest first, and whether any had to be left out."""

    keys: list[str]
    is_cut: bool


def around(edges: pd.DataFrame, starts: Iterable[str], depth: int, limit: int) -> Neighbourhood:
    """Breadth-first search from the starts, over `edges` in either direction, for at most `limit` nodes.

    Each node gives its strongest neighbour of every kind, then its second, and so on, so that a hub's
    thousands of posts do not crowd out everything else.
    """
    ties = both_ways(edges[["source", "target", "kind", "strength"]].assign(owner=edges["source"]))
    ties = ties.assign(is_outward=ties["source"] == ties["owner"])
    ties = ties.sort_values("strength", ascending=False, kind="stable")
    taken = dict.fromkeys(starts)
    frontier = list(taken)
    for _ in range(depth):
        onward = ties[ties["source"].isin(frontier) & ~ties["target"].isin(list(taken))]
        turns = onward.groupby(["source", "kind", "is_outward"]).cumcount()
        found = onward["target"].iloc[turns.argsort(kind="stable")].drop_duplicates().head(limit).tolist()
        context, before = _context(ties, found), len(taken)
        for key in found:
            wanted = [each for each in (key, *context.get(key, ())) if each not in taken]
            room = limit - len(taken)
            taken |= dict.fromkeys(wanted[:room])
            if len(wanted) > room:
                return Neighbourhood(list(taken), True)
        if not (frontier := list(taken)[before:]):
            break
    return Neighbourhood(list(taken), False)


def _context(ties: pd.DataFrame, keys: list[str]) -> dict[str, list[str]]:
    posts = [key for key in keys if key.startswith("Post:")]
    theirs = ties[ties["source"].isin(posts) & ties["kind"].isin(_CONTEXT)]
    theirs = theirs.sort_values("kind", key=lambda kinds: kinds.map(_CONTEXT.index), kind="stable")
    theirs = theirs[
        (theirs["kind"] != "LINKS_TO") | (theirs.groupby(["source", "kind"]).cumcount() < _LINKS_OF_A_POST)
    ]
    return {str(post): rows.tolist() for post, rows in theirs.groupby("source")["target"]}
