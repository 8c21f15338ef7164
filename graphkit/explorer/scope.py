"""What a page holds: everything, if that fits; otherwise what matters most, or what a focus asks for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from graphkit.exceptions import NotFound
from graphkit.explorer.material import Material
from graphkit.model.tables import Tables
from graphkit.reports import lookup
from graphkit.reports.view import what_exists


class Limits(NamedTuple):
    """The most that a page holds. Figures always count the whole forum."""

    topics: int
    posts: int
    thread: int  # Posts of one topic.
    errors: int
    clusters: int
    people: int
    characters: int  # Shared out among the excerpts.


WHOLE = Limits(
    topics=25_000,
    posts=110_000,
    thread=200,
    errors=6_000,
    clusters=1_500,
    people=12_000,
    characters=15_000_000,
)
FOCUSED = Limits(topics=300, posts=2_500, thread=200, errors=200, clusters=50, people=600, characters=600_000)
THREAD = FOCUSED._replace(thread=1_000)
GAPS_OF_A_KIND = 100
NEWEST = 3_000  # Topics kept whether or not they report an error.
FIXES = 3  # Of every error and cluster, kept before any other of its topics.


class Focus(NamedTuple):
    """The one `topic`, `cluster`, `user` or `error` that a page is about, by its id."""

    kind: str
    id: int | str

    def name(self, tables: Tables) -> int | str:
        """What the page and its file call it: a user's name, and anything else's id."""
        if self.kind != "user":
            return self.id
        return str(tables.frame("User", ["id", "username"]).set_index("id")["username"][self.id])


@dataclass(frozen=True)
class Scope:
    """The rows of a `Material` that are on the page."""

    limits: Limits
    topics: pd.DataFrame
    errors: pd.DataFrame
    clusters: pd.DataFrame
    people: pd.DataFrame
    gaps: pd.DataFrame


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
    return Focus(kind, (lookup.topic_id if kind == "topic" else lookup.cluster_id)(tables, name))


def choose(forum: Material, focus: Focus | None) -> Scope:
    """The scope of a whole forum's page, or of a focused one."""
    return _focused(forum, focus) if focus else _whole(forum)


def _whole(forum: Material) -> Scope:
    gaps = forum.gaps.groupby("kind", sort=False).head(GAPS_OF_A_KIND)
    errors = _first(forum.errors, gaps["error_id"], WHOLE.errors)
    clusters = _first(forum.clusters, gaps["cluster_id"], WHOLE.clusters)
    reported = forum.error_topics[forum.error_topics["error_id"].isin(errors["id"])]
    best = _best_first(forum.topics)
    solved = best[best["status"].isin(["accepted", "inferred"])]
    fixes_of_errors = solved[["id"]].merge(reported, left_on="id", right_on="topic_id").groupby("error_id")
    fixes_of_clusters = solved[solved["cluster_id"].isin(clusters["id"])].groupby("cluster_id")
    newest = forum.topics.sort_values(["created_at", "id"], ascending=False)["id"]
    most_needed_first = [
        gaps["topic_id"],
        gaps["fix_topic_id"],
        fixes_of_clusters.head(FIXES)["id"],
        fixes_of_errors.head(FIXES)["id"],
        newest.head(NEWEST),
        newest[newest.isin(reported["topic_id"])],
        newest,
    ]
    topics = _fitting(forum, pd.concat([ids.astype("Int64") for ids in most_needed_first]), WHOLE)
    return Scope(WHOLE, topics, errors, clusters, forum.people.head(WHOLE.people), gaps)


def _focused(forum: Material, focus: Focus) -> Scope:
    if focus.kind == "user" and not forum.people["username"].eq(focus.name(forum.tables)).any():
        raise NotFound(f"{focus.name(forum.tables)} is only mentioned, so there is nothing to show.")
    limits = THREAD if focus.kind == "topic" else FOCUSED
    about = forum.topics[forum.topics["id"].isin(_topics_about(forum, focus))]
    # Half the room is for the best fixes, and half for what is being asked now.
    best, newest = _best_first(about), about.sort_values(["created_at", "id"], ascending=False)
    in_turn = pd.concat([part["id"].reset_index(drop=True) for part in (best, newest)]).sort_index(
        kind="stable"
    )
    topics = _fitting(forum, in_turn, limits)

    def most_involved(
        kind: str, rows: pd.DataFrame, key: str, involved: pd.Series, limit: int
    ) -> pd.DataFrame:
        counts = rows[key].map(involved.value_counts()).astype(float).fillna(0)
        if focus.kind == kind:
            counts = counts.mask(rows[key] == focus.name(forum.tables), float("inf"))
        return rows[rows.index.isin(counts[counts > 0].nlargest(limit).index)]

    reported = forum.error_topics[forum.error_topics["topic_id"].isin(about["id"])]
    authors = forum.authors[forum.authors["topic_id"].isin(about["id"])]
    return Scope(
        limits,
        topics,
        errors=most_involved("error", forum.errors, "id", reported["error_id"], limits.errors),
        clusters=most_involved("cluster", forum.clusters, "id", about["cluster_id"], limits.clusters),
        people=most_involved("user", forum.people, "username", authors["username"], limits.people),
        gaps=forum.gaps.head(0),
    )


def _topics_about(forum: Material, focus: Focus) -> pd.Series:
    topics = forum.topics
    match focus.kind:
        case "cluster":
            return topics["id"][topics["cluster_id"].isin([focus.id])]
        case "error":
            return forum.reports["topic_id"][forum.reports["error_id"] == focus.id]
        case "user":
            answered = forum.answers["topic_id"][forum.answers["user_id"] == focus.id]
            return pd.concat([answered, topics["id"][topics["asker_id"] == focus.id]])
    return pd.Series([focus.id])


def _best_first(topics: pd.DataFrame) -> pd.DataFrame:
    keyed = topics.assign(solved=topics["status"].isin(["accepted", "inferred"]))
    return keyed.sort_values(["solved", "cited", "status", "id"], ascending=[False, False, True, False])


def _first(rows: pd.DataFrame, needed: pd.Series, limit: int) -> pd.DataFrame:
    """The needed rows, and as many of the first as there is room for, in their order."""
    is_needed = rows["id"].isin(needed.dropna())
    return rows[is_needed | ((~is_needed).cumsum() <= limit - is_needed.sum())]


def _fitting(forum: Material, ids: pd.Series, limits: Limits) -> pd.DataFrame:
    """As many of these topics as fit, taken in order."""
    wanted = ids.dropna().drop_duplicates().to_frame("id").merge(forum.topics, on="id").head(limits.topics)
    return wanted[wanted["posts"].clip(upper=limits.thread).cumsum() <= limits.posts].sort_values("id")
