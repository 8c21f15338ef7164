"""What a page holds: everything, if that fits; otherwise what matters most, or what a focus asks for."""

from __future__ import annotations

import pandas as pd

from graphkit.exceptions import NotFound
from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.explorer.overview import Overview
from graphkit.explorer.scope import FOCUSED, WHOLE, Focus, Limits, Scope

NEWEST = 3_000  # Topics kept whether or not they are in a family or report an error.
ESSENTIAL_SHARE = 0.88  # Of a page's size, the most that goes to the posts that are never cut.


def whole_scope(forum: ForumFrames, overview: Overview) -> Scope:
    """Whatever the overview names, then the best fixes, the newest topics, and those with a known problem."""
    gaps, queue, headline = overview.gaps, overview.queue, overview.facts["headline"]
    named = {"error": gaps["error_id"].tolist(), "family": [], "cluster": gaps["cluster_id"].tolist()}
    if headline:
        named[headline["kind"]].append(headline["id"])
    groups = {kind: _first(rows, named[kind], WHOLE.groups[kind]) for kind, rows in forum.groups.items()}
    newest = _newest(forum.topics)
    recurring = pd.concat([forum.members[kind]["topic_id"] for kind in ("family", "error")])
    most_needed_first = [
        queue["topic_id"],
        queue["likely_fix_topic_id"],
        gaps["topic_id"],
        gaps["fix_topic_id"],
        *(_best_fixes(groups[kind]) for kind in ("cluster", "family", "error")),
        newest.head(NEWEST),
        newest[newest.isin(recurring)],
        newest,
    ]
    return Scope(WHOLE, _fitting(forum, most_needed_first, WHOLE), groups, forum.people.head(WHOLE.people))


def focused_scope(forum: ForumFrames, focus: Focus) -> Scope:
    """The subject's best fixes, then its resolved and its newest topics in turn, and what those involve."""
    name = focus.name(forum.tables)
    if focus.kind == "user" and not forum.people["username"].eq(name).any():
        raise NotFound(f"{name} is only mentioned, so there is nothing to show.")
    about = forum.topics[forum.topics["id"].isin(_topics_about(forum, focus))]
    order = [*KINDS, "cited", "id"]
    lists = (about.sort_values(order, ascending=False)["id"], _newest(about))
    wanted = [pd.concat([ids.reset_index(drop=True) for ids in lists]).sort_index(kind="stable")]
    if (subjects := forum.groups.get(focus.kind)) is not None:
        wanted.insert(0, _best_fixes(subjects[subjects["id"] == focus.id]))
    if focus.kind == "user":
        theirs = forum.answers[(forum.answers["user_id"] == focus.id) & (forum.answers["credit"] > 0)]
        wanted.insert(0, theirs.nlargest(FOCUSED.topics // 2, "credit")["topic_id"])

    def most_involved(kind: str, rows: pd.DataFrame, key: str, of: pd.DataFrame, limit: int) -> pd.DataFrame:
        involved = of.loc[of["topic_id"].isin(about["id"]), "group"].value_counts()
        counts = rows[key].map(involved).astype(float).fillna(0)
        if focus.kind == kind:
            counts = counts.mask(rows[key] == name, float("inf"))
        return rows[rows.index.isin(counts[counts > 0].nlargest(limit).index)]

    groups = {
        kind: most_involved(kind, rows, "id", forum.members[kind], FOCUSED.groups[kind])
        for kind, rows in forum.groups.items()
    }
    authors = forum.posts.rename(columns={"username": "group"})
    people = most_involved("user", forum.people, "username", authors, FOCUSED.people)
    return Scope(FOCUSED, _fitting(forum, wanted, FOCUSED), groups, people)


def _topics_about(forum: ForumFrames, focus: Focus) -> pd.Series:
    if focus.kind == "topic":
        return pd.Series([focus.id])
    if focus.kind == "user":
        answered = forum.answers["topic_id"][forum.answers["user_id"] == focus.id]
        return pd.concat([answered, forum.topics["id"][forum.topics["asker_id"] == focus.id]])
    members = forum.members[focus.kind]
    return members["topic_id"][members["group"] == focus.id]


def _newest(topics: pd.DataFrame) -> pd.Series:
    return topics.sort_values(["created_at", "id"], ascending=False)["id"]


def _best_fixes(groups: pd.DataFrame) -> pd.Series:
    return groups["best_fix_topic_ids"].explode()


def _first(rows: pd.DataFrame, needed: list[object], limit: int) -> pd.DataFrame:
    """The needed rows, and as many of the first as there is room for, in their order."""
    is_needed = rows["id"].isin(pd.Series(needed).dropna())
    return rows[is_needed | ((~is_needed).cumsum() <= limit - is_needed.sum())]


def _fitting(forum: ForumFrames, lists: list[pd.Series], limits: Limits) -> pd.DataFrame:
    """As many of these topics as fit, taken in order. The first always does."""
    ids = pd.concat([ids.dropna().astype("Int64") for ids in lists]).drop_duplicates()
    wanted = ids.to_frame("id").merge(forum.topics, on="id").head(limits.topics)
    fits = wanted["posts"].clip(upper=limits.thread).cumsum() <= limits.posts
    if limits.size:
        sizes = forum.posts[forum.posts["essential"]].groupby("topic_id")["size"].sum()
        fits &= wanted["id"].map(sizes).cumsum() <= ESSENTIAL_SHARE * limits.size
    return wanted[fits | (wanted.index == 0)].sort_values("id")
