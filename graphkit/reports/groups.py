"""Errors and clusters, each with its topics."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lists_by, lookup
from graphkit.model.store import Tables
from graphkit.reports.lookup import error_topics


def errors(tables: Tables) -> pd.DataFrame:
    """Every signature, the one in most topics first."""
    found = tables.frame("Error").sort_values(
        ["topics", "reports", "signature", "id"], ascending=[False, False, True, True], ignore_index=True
    )
    return found.assign(topic_ids=lists_by(error_topics(tables), "id", "topic_id", found["id"]))


def clusters(tables: Tables, all: bool = False) -> pd.DataFrame:
    """The clusters that hold errors, by how many of their topics do; or `all` clusters, largest first."""
    found = tables.frame("Cluster")
    if not all:
        found = found[found["error_topics"] > 0].sort_values("error_topics", ascending=False, kind="stable")
    topics = tables.frame("Topic", ["id", "title", "url"])
    return found.assign(
        cited_fix_title=lookup(topics, "title", found["cited_fix_topic_id"]),
        cited_fix_url=lookup(topics, "url", found["cited_fix_topic_id"]),
        topic_ids=lists_by(tables.frame("IN_CLUSTER", ["source", "target"]), "target", "source", found["id"]),
    ).reset_index(drop=True)
