"""Finds what a user names, such as a topic, person, error or family. If none fits, it says what exists."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection
from itertools import islice

import pandas as pd

from graphkit.analysis.errors.stored import error_reader, spellings
from graphkit.exceptions import NotFound
from graphkit.model.frames import lookup, to_frame
from graphkit.model.tables import Tables
from graphkit.text import urls

_NAMES_LISTED = 30
_CLOSEST = 3


def topic_id(tables: Tables, topic: int | str) -> int:
    """The id of a topic in the dump, given as an id or an address."""
    topics = tables.frame("Topic", ["id", "in_dump"])
    found = topics[topics["id"] == (urls.topic_id(topic) or -1)]
    if tables.within and not found["in_dump"].any():
        raise NotFound(f"Topic {topic_id(tables.whole, topic)} does not pass the filters.")
    if found.empty:
        raise NotFound(f"The graph has no topic {topic}.")
    if not found["in_dump"].iloc[0]:
        raise NotFound(f"Topic {topic} is linked to, but its posts are not in the dump.")
    return int(found["id"].iloc[0])


def user_id(tables: Tables, username: str) -> str:
    """The id of the user with this name, in any case, with or without `@`."""
    users = tables.frame("User", ["id", "username", "other_usernames", "posts"])
    others = users.assign(username=users["other_usernames"]).explode("username").astype({"username": "str"})
    users = (
        pd.concat([users, others])
        .dropna(subset="username")
        .sort_values("posts", ascending=False, kind="stable")
    )
    wanted, names = username.strip().removeprefix("@").lower(), users["username"].str.lower()
    if not (names == wanted).any():
        close = difflib.get_close_matches(wanted, names.tolist(), _CLOSEST)
        known = f"The closest names: {_listed(close)}" if close else f"It has: {_listed(users['username'])}"
        raise NotFound(f"The graph has no user {username}. {known}.")
    return str(users.loc[names == wanted, "id"].iloc[0])


def error_ids(tables: Tables, error: str) -> list[str]:
    """The error with this id, else those whose signature holds these words, else those it is a report of.

    A line that the forum has is a report of what it was there. The most reported comes first.
    """
    errors = spellings(tables)
    errors["topics"] = lookup(tables.frame("Error", ["id", "topics"]), "topics", errors["owner"])
    errors = errors.sort_values("topics", ascending=False, kind="stable")
    words = " ".join(error.lower().split())
    holds_words = errors["signature"].str.lower().str.contains(words, regex=False)
    found = errors.loc[errors["id"] == words, "owner"].tolist() or errors.loc[holds_words, "owner"].tolist()
    if not found:
        reports = tables.frame("REPORTS", ["target", "line"])
        found = errors.loc[
            errors["id"].isin(reports.loc[reports["line"] == error.strip(), "target"]), "id"
        ].tolist()
    if not (found := found or error_reader(tables)(error)):
        commonest = _listed([f"“{signature}”" for signature in errors["signature"][:_CLOSEST]])
        raise NotFound(
            f"No error matches “{error}”. The most reported: {commonest}. `graphkit errors` lists all."
        )
    return list(dict.fromkeys(found))


def family_id(tables: Tables, family: int | str) -> int:
    """The id of the family that holds this topic. A family's id is one of its topics, now or earlier."""
    tables.require_current("--family")
    members = tables.frame("IN_FAMILY", ["source", "target"])
    found = members.loc[members["source"] == (urls.topic_id(family) or -1), "target"]
    if found.empty:
        largest = _listed(members["target"].value_counts().index[:_CLOSEST].astype("str"))
        raise NotFound(
            f"The graph has no family {family}. The largest: {largest}. `graphkit families` lists all."
        )
    return int(found.iloc[0])


def cluster_id(tables: Tables, cluster: int | str) -> int:
    """The id of a cluster that the graph has."""
    ids = tables.arrow("Cluster", ["id"])["id"].to_pylist()
    if str(cluster) not in map(str, ids):
        known = (
            f"Its ids run from {min(ids)} to {max(ids)}; `graphkit clusters --all` lists them"
            if ids
            else "It has none"
        )
        raise NotFound(f"The graph has no cluster {cluster}. {known}.")
    return int(cluster)


def fix_posts(tables: Tables, topics: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """These columns of the post that each `topic_id` and `fix_post_number` name, indexed like `topics`."""
    named = topics[["topic_id", "fix_post_number"]].dropna()
    rows = pd.MultiIndex.from_frame(tables.frame("Post", ["topic_id", "post_number"])).get_indexer(
        pd.MultiIndex.from_frame(named)
    )
    return to_frame(tables.take("Post", rows, columns)).set_index(named.index)


def members(tables: Tables, label: str, relationship: str, wanted: int | str) -> pd.Series:
    """The topics in the category or under the tag with this id, name or slug."""
    groups = tables.frame(label)
    ids, names = groups["id"].astype("str"), groups["name"]
    by_name = names.map(_slug, na_action="ignore") == _slug(str(wanted))
    by_id = ids == str(wanted).lower()
    found = groups.loc[by_id if by_id.any() else by_name, "id"]
    if found.empty:
        hint = (
            "" if names.notna().any() or names.empty else " Name them under [categories] in a --config file."
        )
        raise NotFound(
            f"The graph has no {label.lower()} “{wanted}”. It has: {_listed(names.fillna(ids))}.{hint}"
        )
    members = tables.frame(relationship)
    return members.loc[members["target"].isin(found), "source"]


def _slug(name: str) -> str:
    return re.sub(r"[\s_\-/&]+", "-", name.strip().lower())


def _listed(names: Collection[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return (", ".join(islice(names, _NAMES_LISTED)) or "none") + (f" and {more:,} more" if more > 0 else "")
