"""What a newer copy takes away: private and deleted topics, deleted posts, and withdrawn marks."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa

from graphkit.facts.recency import is_newer
from graphkit.model.frames import explode, lookup, to_frame

_COPY = ["topic_id", "saved_at", "views"]


def removed_topics(visibility: pd.DataFrame) -> pd.DataFrame:
    """Each topic that was ever made private or deleted: `topic_id`, `state`, `saved_at` and `is_back`.

    It is back only if a later copy says outright that it is public.
    """
    is_public = visibility["state"] == "public"
    removed = (
        visibility[~is_public].sort_values(["saved_at", "state"]).drop_duplicates("topic_id", keep="last")
    )
    public_at = lookup(visibility[is_public], "saved_at", removed["topic_id"], key="topic_id")
    return removed.assign(is_back=(public_at > removed["saved_at"]).fillna(False))


def from_before_removal(copies: pd.DataFrame, removed: pd.DataFrame) -> pd.Series:
    """Whether each copy's topic was made private or deleted after it was saved."""
    removed_at = lookup(removed, "saved_at", copies["topic_id"], key="topic_id")
    return (copies["saved_at"] <= removed_at).fillna(False).astype(bool)


def deleted_since(posts: pd.DataFrame, deletions: pd.DataFrame) -> pd.Series:
    """Whether each copy of a post was saved before the post's deletion, in this topic or in another."""
    numbered = posts[[*_COPY, "post_number", "id"]].reset_index(names="row")
    in_place = numbered.merge(deletions, on=["topic_id", "post_number"], suffixes=("", "_b"))
    moved = numbered.merge(deletions.dropna(subset="id"), on="id", suffixes=("", "_b"))
    moved = moved[moved["topic_id"] != moved["topic_id_b"]].assign(views=0, views_b=0)
    rows = [pairs.loc[~is_newer(pairs, "", "_b"), "row"] for pairs in (in_place, moved)]
    return pd.Series(posts.index.isin(pd.concat(rows)), posts.index)


def dropped_from_stream(posts: pd.DataFrame, streams: pa.Table) -> pd.Series:
    """Whether a newer list of its topic's posts lacks each copy's post.

    Of two copies that seem as new, the list counts if it has a later post, since this one existed by then.
    """
    lists = to_frame(streams.select(_COPY)).reset_index(names="stream")
    lists["by_number"] = streams["post_numbers"].is_valid().to_numpy()
    numbered = posts[[*_COPY, "post_number", "id", "created_at"]].reset_index(names="row")
    pairs = numbered.merge(lists, on="topic_id", suffixes=("", "_b"))
    existed = pd.to_datetime(pairs["saved_at_b"], unit="ms", utc=True) > pairs["created_at"]
    pairs = pairs[is_newer(pairs, "_b", "") | (existed & ~is_newer(pairs, "", "_b"))]

    rows = []
    for column, key, by_number in (("post_numbers", "post_number", True), ("post_ids", "id", False)):
        asked = pairs[pairs["by_number"] == by_number].dropna(subset=key)
        listed = explode(streams, column, lists["stream"], "stream").rename(columns={"item": key})
        found = asked.merge(listed, on=["stream", key], how="left", indicator=True)
        rows.append(found.loc[found["_merge"] == "left_only", "row"])
    return pd.Series(posts.index.isin(pd.concat(rows)), posts.index)


def standing_marks(marks: pd.DataFrame) -> pd.DataFrame:
    """The `topic_id` and `post_number` of each solved mark that no newer copy has withdrawn."""
    given = marks[marks["accepted"]].reset_index(names="row")
    pairs = given.merge(marks[~marks["accepted"]], on="topic_id", suffixes=("", "_b"))
    concerns_it = (pairs["post_number"] == pairs["post_number_b"]).fillna(True)
    withdrawn = pairs.loc[concerns_it & is_newer(pairs, "_b", ""), "row"]
    return given.loc[~given["row"].isin(withdrawn), ["topic_id", "post_number"]]
