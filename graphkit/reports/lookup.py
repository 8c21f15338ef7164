"""Finds what a user names: a topic, person, error, cluster, category or tag. Each raises `NotFound`."""

from __future__ import annotations

import re
from collections.abc import Callable

import pandas as pd

from graphkit.exceptions import NotFound
from graphkit.model.store import Tables
from graphkit.text import urls

_NAMES_LISTED = 15


def topic_id(tables: Tables, topic: int | str) -> int:
    """The id of a topic in the dump, given as an id or an address."""
    address = urls.parse(str(topic))
    path = address and urls.topic_path(address.path)
    topics = tables.frame("Topic", ["id", "in_dump"])
    found = topics[topics["id"] == _number(path.topic_id if path else topic)]
    if found.empty:
        raise NotFound(f"The graph has no topic {topic}.")
    if not found["in_dump"].iloc[0]:
        raise NotFound(f"Topic {topic} is linked to, but its posts are not in the dump.")
    return int(found["id"].iloc[0])


def user_id(tables: Tables, username: str) -> str:
    """The id of the user with this name, in any case, with or without `@`."""
    users = tables.frame("User", ["id", "username"])
    found = users.loc[users["username"].str.lower() == username.removeprefix("@").lower(), "id"]
    if found.empty:
        raise NotFound(f"The graph has no user {username}.")
    return str(found.iloc[0])


def error_ids(tables: Tables, error: str) -> list[str]:
    """The error with this id, else those whose signature holds these words, else those it is a report of.

    The most reported comes first.
    """
    errors = tables.frame("Error", ["id", "signature", "topics"])
    errors = errors.sort_values("topics", ascending=False, kind="stable")
    holds_words = errors["signature"].str.lower().str.contains(error.strip().lower(), regex=False)
    found = errors.loc[errors["id"] == error, "id"].tolist() or errors.loc[holds_words, "id"].tolist()
    if not (found := found or error_reader(tables, errors)(error)):
        raise NotFound(f"No error matches “{error}”. `graphkit errors` lists them.")
    return found


def error_reader(tables: Tables, errors: pd.DataFrame) -> Callable[[str], list[str]]:
    """The function from a text to the ids of the `errors` it reports, by the patterns that the build used."""
    import msgspec

    from graphkit.analysis.errors.signatures import error_matcher
    from graphkit.model.config import Config

    patterns = msgspec.convert(tables.manifest.options["config"], Config).patterns
    return error_matcher(errors, patterns)


def cluster_id(tables: Tables, cluster: int | str) -> int:
    """The id of a cluster that the graph has."""
    if _number(cluster) not in tables.arrow("Cluster", ["id"])["id"].to_pylist():
        raise NotFound(f"The graph has no cluster {cluster}. `graphkit clusters --all` lists them.")
    return int(cluster)


def topics_matching(
    tables: Tables,
    *,
    category: int | str | None = None,
    tag: str | None = None,
    error: str | None = None,
    cluster: int | str | None = None,
) -> pd.Series:
    """The ids of the topics in the dump that pass every filter given."""
    topics = tables.frame("Topic", ["id", "in_dump", "cluster_id"])
    keep = topics["in_dump"]
    if category is not None:
        keep &= topics["id"].isin(_members(tables, "Category", "IN_CATEGORY", category))
    if tag is not None:
        keep &= topics["id"].isin(_members(tables, "Tag", "TAGGED", tag))
    if error is not None:
        reported = error_topics(tables)
        keep &= topics["id"].isin(reported.loc[reported["id"].isin(error_ids(tables, error)), "topic_id"])
    if cluster is not None:
        keep &= (topics["cluster_id"] == cluster_id(tables, cluster)).fillna(False)
    return topics.loc[keep, "id"]


def error_topics(tables: Tables) -> pd.DataFrame:
    """Each error `id` and each `topic_id` that reports it, by topic."""
    reports = tables.frame("REPORTS", ["source", "target"]).set_axis(["post_id", "id"], axis=1)
    posts = tables.frame("Post", ["id", "topic_id"]).rename(columns={"id": "post_id"})
    pairs = posts[posts["post_id"].isin(reports["post_id"])].merge(reports, on="post_id")
    return pairs[["id", "topic_id"]].drop_duplicates(ignore_index=True)


def _members(tables: Tables, label: str, relationship: str, wanted: int | str) -> pd.Series:
    """The topics in the category or under the tag with this id, name or slug."""
    groups = tables.frame(label)
    ids, names = groups["id"].astype("str"), groups["name"]
    by_name = names.map(_slug, na_action="ignore") == _slug(str(wanted))
    by_id = ids == str(wanted).lower()
    found = groups.loc[by_id if by_id.any() else by_name, "id"]
    if found.empty:
        known = ", ".join(names.fillna(ids).head(_NAMES_LISTED)) + (
            ", ..." if len(ids) > _NAMES_LISTED else ""
        )
        raise NotFound(f"The graph has no {label.lower()} “{wanted}”. It has: {known or 'none'}.")
    members = tables.frame(relationship)
    return members.loc[members["target"].isin(found), "source"]


def _slug(name: str) -> str:
    return re.sub(r"[\s_\-/&]+", "-", name.strip().lower())


def _number(value: object) -> int:
    return int(str(value)) if re.fullmatch(r"\d{1,18}", str(value)) else -1
