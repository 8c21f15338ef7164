"""Merges the copies of each topic and post. The result does not depend on their order."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.facts.rows import SHOWN_TYPES, WHISPER
from graphkit.model.frames import lookup, to_frame

_POSTS_A_TOPIC = 2**20  # Room for the stand-in ids of posts that have none.
_EDIT_ORDER = ["edited_at", "version", "has_id", "seen_at", "hidden", "digest"]
_POST_FACTS = ["id", "user_id", "username", "name", "created_at", "reply_to"]
_TOPIC_ORDER = ["seen_at", "posts_count", "views"]
_TOPIC_FACTS = ["title", "slug", "created_at", "closed", "category_id", "category_name", "tags", "site"]


@dataclass
class Merged:
    """Topics by id, and posts by topic and number."""

    topics: pd.DataFrame
    posts: pd.DataFrame
    parts: pa.Table  # Row for row with `posts`: the lists of links, mentions, quotes and errors.
    title_errors: pd.DataFrame
    left_out: dict[str, int]


def merge(topics_seen: pa.Table, posts_seen: pa.Table) -> Merged:
    """Keep the newest edit of each post and the newest facts of each topic; drop what is not public."""
    copies = _topic_copies(topics_seen)
    private = copies.loc[copies["private"], "id"].unique()
    every_post = _newest_posts(posts_seen)
    public = every_post[~every_post["topic_id"].isin(private)]
    posts = public[public["post_type"].isin(SHOWN_TYPES)].reset_index(drop=True)
    whispers = int((public["post_type"] == WHISPER).sum())
    left_out = {
        "private_messages": len(private),
        "whispers": whispers,
        "small_actions": len(public) - len(posts) - whispers,
    }

    rows = posts.pop("row").to_numpy()
    posts[["text", "code"]] = to_frame(posts_seen.select(["text", "code"]).take(rows))
    marks = _accepted_marks(topics_seen, copies)
    posts["accepted"] = pd.MultiIndex.from_frame(posts[["topic_id", "post_number"]]).isin(marks)

    copies = copies[copies["id"].isin(posts["topic_id"])]
    topics = copies.groupby("id", as_index=False)[[*_TOPIC_FACTS, "views", "posts_count"]].last()
    topics["complete"] = _completeness(topics, copies, topics_seen, every_post)
    titled = copies.dropna(subset="title").drop_duplicates("id", keep="last")
    title_errors = explode(topics_seen.take(titled["row"].to_numpy()), "errors", titled["id"], "topic_id")
    parts = posts_seen.select(["hrefs", "mentions", "quotes", "internal", "incoming", "errors"]).take(rows)
    return Merged(topics, posts, parts, title_errors, left_out)


def explode(table: pa.Table, column: str, owners: pd.Series, owner_name: str) -> pd.DataFrame:
    """A row for each item of a list column, beside its owner. A struct's fields become columns."""
    lists = table[column].combine_chunks()
    items = lists.flatten()
    frame = to_frame(
        pa.Table.from_struct_array(items) if items.type.num_fields else pa.table({"item": items})
    )
    frame[owner_name] = owners.array.take(pc.list_parent_indices(lists).to_numpy())
    return frame


def _topic_copies(seen: pa.Table) -> pd.DataFrame:
    """Each topic's copies, oldest first."""
    frame = to_frame(seen.select(["id", "private", *_TOPIC_ORDER, *_TOPIC_FACTS]))
    frame["row"] = np.arange(len(frame))
    frame["stream_length"] = pc.list_value_length(seen["stream"]).to_numpy()
    return frame.sort_values(["id", *_TOPIC_ORDER, "stream_length", *_TOPIC_FACTS], na_position="first")


def _newest_posts(seen: pa.Table) -> pd.DataFrame:
    """One row a post, of any type. A fact that the newest copy lacks comes from an older one."""
    place = ["topic_id", "post_number"]
    others = ["post_type", "updated_at", "version", "seen_at", "hidden", "digest", "likes"]
    posts = to_frame(seen.select([*place, *_POST_FACTS, *others]))
    posts["row"] = np.arange(len(posts))
    posts["edited_at"] = posts["updated_at"].fillna(posts["created_at"])
    posts["has_id"] = posts["id"].notna()

    again = posts.duplicated(place, keep=False) | (posts["has_id"] & posts.duplicated("id", keep=False))
    copies = posts[again].sort_values([*_EDIT_ORDER, *place, *_POST_FACTS, "post_type"], na_position="first")
    by_place = copies.groupby(place)
    copies[_POST_FACTS] = by_place[_POST_FACTS].transform("last")
    copies["likes"] = by_place["likes"].transform("max")
    copies = copies.drop_duplicates(place, keep="last")
    moved_since = copies["id"].notna() & copies.duplicated("id", keep="last")

    posts = pd.concat([posts[~again], copies[~moved_since]]).sort_values(place)
    posts["id"] = posts["id"].fillna(-(posts["topic_id"] * _POSTS_A_TOPIC + posts["post_number"]))
    return posts.drop(columns=["edited_at", "has_id", "version", "seen_at", "digest"])


def _accepted_marks(seen: pa.Table, copies: pd.DataFrame) -> pd.MultiIndex:
    """(topic, post number) of accepted answers. A newer copy of a whole topic can move the mark."""
    marks = explode(seen.take(copies["row"].to_numpy()), "accepted", copies["row"], "row")
    marks = marks.merge(copies[["row", "id", "stream_length", *_TOPIC_ORDER]], on="row")
    age = marks.groupby(["id", *_TOPIC_ORDER], dropna=False, sort=False).ngroup()
    whole = marks["stream_length"].notna()
    newest = age.where(whole).groupby(marks["id"]).transform("max")
    return pd.MultiIndex.from_frame(marks.loc[~whole | (age == newest), ["id", "item"]])


def _completeness(
    topics: pd.DataFrame, copies: pd.DataFrame, seen: pa.Table, posts: pd.DataFrame
) -> pd.Series:
    """Whether each topic has all the posts of its newest `stream` or, without one, its `posts_count`."""
    streamed = copies.dropna(subset="stream_length").drop_duplicates("id", keep="last")
    named = explode(seen.take(streamed["row"].to_numpy()), "stream", streamed["id"], "topic_id")
    lacking = named.loc[~named["item"].isin(posts["id"]), "topic_id"]
    held = posts.groupby("topic_id", as_index=False).agg(count=("id", "size"), first=("post_number", "min"))
    count, first = (lookup(held, column, topics["id"], key="topic_id") for column in ("count", "first"))
    by_count = (count >= topics["posts_count"].fillna(0)) & (first == 1)
    return by_count.where(~topics["id"].isin(streamed["id"]), ~topics["id"].isin(lacking))
