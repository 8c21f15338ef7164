"""The requests that wait for a helper."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.model.schema import NEEDS_HELP
from graphkit.model.tables import Tables

RECENT_DAYS = 30


def waiting_requests(tables: Tables, days: int) -> pd.DataFrame:
    """The open and unanswered topics that take replies, with their `days_waiting`, the shortest wait first.

    A request waits from its asker's last post. It is left out after so many `days` (0: never).
    """
    topics = tables.frame("Topic")
    topics = topics[topics["outcome"].isin(NEEDS_HELP) & ~topics["closed"].fillna(False)]
    posts = tables.rows_with("Post", "topic_id", topics["id"], ["topic_id", "author_id", "created_at"])
    own = posts[posts["author_id"] == lookup(topics, "asker_id", posts["topic_id"])]
    since = lookup(own.drop_duplicates("topic_id", keep="last"), "created_at", topics["id"], key="topic_id")
    topics["waiting_since"] = since.fillna(topics["created_at"])
    if pd.isna(tables.now):
        return topics.assign(days_waiting=pd.array([None] * len(topics), "Int64"))[::-1].reset_index(
            drop=True
        )
    topics["days_waiting"] = (tables.now - topics["waiting_since"]).dt.days.clip(lower=0).astype("Int64")
    recent = topics[topics["days_waiting"].le(days).fillna(False)] if days else topics
    return recent.sort_values(["waiting_since", "id"], ascending=False, ignore_index=True)
