"""Reads from merged facts how the forum stands: one row a topic, and one a post."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.facts import removals
from graphkit.facts.merge import PLACE, POST_FACTS, TOPIC_FACTS
from graphkit.facts.recency import newest
from graphkit.facts.rows import SHOWN_TYPES
from graphkit.model.bodies import Bodies
from graphkit.model.fact_tables import POINTERS, Facts
from graphkit.model.frames import explode, lookup, to_frame
from graphkit.sources.discourse.records import WHISPER

_POSTS_A_TOPIC = 2**20  # Room for the stand-in ids of posts that have none.


@dataclass
class Current:
    """Topics by id, and posts by topic and number."""

    topics: pd.DataFrame
    posts: pd.DataFrame
    bodies: Bodies  # Row for row with `posts`,
    pointers: pa.Table  # as are the lists of links, mentions and quotes.
    left_out: dict[str, int]


def current(facts: Facts) -> Current:
    """The public topics and posts, each with the newest value of every fact."""
    removed = removals.removed_topics(to_frame(facts["visibility"]))
    removed = removed[~removed["is_back"]]
    shown, bodies = facts["posts"], facts.bodies
    if len(withheld := removed["topic_id"][removed["topic_id"].isin(shown["topic_id"].to_numpy())]):
        is_public = ~np.isin(shown["topic_id"], withheld)
        shown, bodies = shown.filter(is_public), bodies[is_public]
    others = to_frame(facts["other_posts"])
    others = others[~others["topic_id"].isin(removed["topic_id"])]

    posts = to_frame(shown.select([*PLACE, *POST_FACTS, "updated_at", "hidden"]))
    earlier = posts[PLACE].join(others.groupby(PLACE)[POST_FACTS].last(), on=PLACE)
    posts = posts.fillna({fact: earlier[fact] for fact in POST_FACTS})
    posts["id"] = posts["id"].fillna(-(posts["topic_id"] * _POSTS_A_TOPIC + posts["post_number"]))
    posts["accepted"] = _is_among(posts, removals.standing_marks(to_frame(facts["marks"])))

    unshown = others[~_is_among(others, posts)]
    known = unshown.groupby(PLACE)[["id", "created_at"]].transform("max")
    unshown = unshown.assign(**known).drop_duplicates(PLACE, keep="last")
    notices = unshown[~unshown["removed"] & ~unshown["post_type"].isin(SHOWN_TYPES)]
    deleted = pd.concat([unshown[unshown["removed"]], to_frame(facts["deletions"])])
    deleted = deleted[deleted["topic_id"].isin(posts["topic_id"]) & ~deleted["id"].isin(posts["id"])]
    topics = _topics(to_frame(facts["topics"]), posts["topic_id"].drop_duplicates())
    dropped = unshown.loc[unshown["removed"] & removals.dropped_from_stream(unshown, facts["streams"]), "id"]
    held = pd.concat([posts[[*PLACE, "id"]], notices[[*PLACE, "id"]]])
    topics["complete"] = _completeness(topics, facts, held, [*dropped, *facts["deletions"]["id"].to_pylist()])
    left_out = {
        "private_messages": int((removed["state"] == "private").sum()),
        "whispers": int((notices["post_type"] == WHISPER).sum()),
        "small_actions": int((notices["post_type"] != WHISPER).sum()),
        "deleted_topics": int((removed["state"] == "deleted").sum()),
        "deleted_posts": len(deleted[~_is_among(deleted, posts)].drop_duplicates(PLACE)),
    }
    return Current(topics, posts, bodies, shown.select(list(POINTERS)), left_out)


def _is_among(posts: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    places, other_places = (pd.MultiIndex.from_frame(frame[PLACE]) for frame in (posts, others))
    return pd.Series(places.isin(other_places), posts.index)


def _topics(copies: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    topics = pd.DataFrame({"id": ids.array})
    for fact in (*TOPIC_FACTS, "views", "posts_count"):
        stating = copies[list({"topic_id", "saved_at", "views", fact})].dropna(subset=fact)
        topics[fact] = lookup(newest(stating, [fact]), fact, topics["id"], key="topic_id")
    return topics


def _completeness(topics: pd.DataFrame, facts: Facts, held: pd.DataFrame, gone: list[int]) -> pd.Series:
    """Whether each topic has all the posts of its newest `stream` or, without one, its `posts_count`.

    A listed post whose id is among those that are `gone` is not missing.
    """
    streams = to_frame(facts["streams"].select(["topic_id", "saved_at", "views"]))
    streams["length"] = pc.list_value_length(facts["streams"]["post_ids"]).to_numpy()
    streams = newest(streams, ["length"])
    listed = explode(
        facts["streams"].take(streams.index.to_numpy()), "post_ids", streams["topic_id"], "topic_id"
    )
    accounted_for = listed["item"].isin(held["id"]) | listed["item"].isin(gone)
    counts = held.groupby("topic_id", as_index=False).agg(count=("id", "size"), first=("post_number", "min"))
    count, first = (lookup(counts, column, topics["id"], key="topic_id") for column in ("count", "first"))
    by_count = (count >= topics["posts_count"].fillna(0)) & (first == 1)
    by_stream = ~topics["id"].isin(listed.loc[~accounted_for, "topic_id"])
    return by_count.where(~topics["id"].isin(streams["topic_id"]), by_stream)
