"""What the whole forum says about any part of it. No filter changes these."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from graphkit.analysis.people.resolvers import answer_kinds
from graphkit.analysis.statistics.onset import onset
from graphkit.facts.now import forum_now
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


@dataclass(frozen=True)
class History:
    """A time is NaT where the forum has no such moment."""

    first_topic: pd.Timestamp
    last_post: pd.Timestamp  # Up to which a request is known to have waited.
    has_marks: bool
    marks_began: pd.Timestamp  # NaT too if they were in use from the start.
    debuts: pd.Series  # For each user id, the start of the first request that they resolved.

    @classmethod
    def of(cls, tables: Tables) -> History:
        whole = tables.whole
        topics = whole.frame("Topic", ["id", "created_at", "last_posted_at", "status", "outcome"])
        requests = topics.dropna(subset=["outcome", "created_at"]).sort_values(["created_at", "id"])
        first_marked = onset((requests["status"] == "accepted").to_numpy(bool))
        resolved = resolutions(whole)
        return cls(
            first_topic=topics["created_at"].min(),
            last_post=max(whole.now, forum_now(topics["last_posted_at"])),
            has_marks=bool((topics["status"] == "accepted").any()),
            marks_began=pd.NaT if first_marked is None else requests["created_at"].iloc[first_marked],
            debuts=lookup(topics, "created_at", resolved["topic_id"]).groupby(resolved["user_id"]).min(),
        )


def resolutions(tables: Tables) -> pd.DataFrame:
    """A `user_id` and a `topic_id` for each fix or answer that somebody gave to another person."""
    answered = tables.frame("ANSWERED", ["source", "target", "solution", "unconfirmed"])
    resolved = answered.loc[answer_kinds(answered).any(axis=1), ["source", "target"]]
    return resolved.set_axis(["user_id", "topic_id"], axis=1)
