"""What a page is about, and how much it may hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from graphkit.exceptions import NotFound
from graphkit.model.tables import Tables
from graphkit.reports import lookup
from graphkit.reports.view import what_exists


class Limits(NamedTuple):
    """The most that a page holds. Figures always count the whole graph or view."""

    topics: int
    posts: int
    groups: Mapping[str, int]
    people: int
    thread: int | None = None  # Posts of one topic, unless more of them are essential.
    size: int | None = None  # Bytes of posts, before packing. Without it, no post is cut.


WHOLE = Limits(
    topics=25_000,
    posts=110_000,
    groups={"error": 6_000, "family": 3_000, "cluster": 1_500},
    people=12_000,
    thread=200,
    size=40_000_000,
)
FOCUSED = Limits(topics=300, posts=2_500, groups={"error": 200, "family": 100, "cluster": 50}, people=600)


class Focus(NamedTuple):
    """The one `topic`, `family`, `cluster`, `user` or `error` that a page or drawing is about, by its id."""

    kind: str
    id: int | str

    def name(self, tables: Tables) -> int | str:
        """What the page and its file call it: a user's name, and anything else's id."""
        if self.kind != "user":
            return self.id
        return str(tables.frame("User", ["id", "username"]).set_index("id")["username"][self.id])


@dataclass(frozen=True)
class Scope:
    """The rows of `ForumFrames` that are on the page."""

    limits: Limits
    topics: pd.DataFrame
    groups: dict[str, pd.DataFrame]
    people: pd.DataFrame


def find_focus(tables: Tables, named: Mapping[str, int | str]) -> Focus | None:
    """Look up what is named, if anything. Words that fit several errors mean the most reported."""
    if nothing := what_exists(tables):
        raise NotFound(nothing)
    if not named:
        return None
    ((kind, name),) = named.items()
    if kind == "error":
        return Focus(kind, lookup.error_ids(tables, str(name))[0])
    if kind == "user":
        return Focus(kind, lookup.user_id(tables, str(name)))
    find = {"topic": lookup.topic_id, "family": lookup.family_id, "cluster": lookup.cluster_id}[kind]
    return Focus(kind, find(tables, name))
