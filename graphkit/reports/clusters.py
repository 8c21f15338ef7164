"""Clusters, each with its topics."""

from __future__ import annotations

from typing import Annotated

import pandas as pd

from graphkit.model.frames import lists_by, lookup
from graphkit.model.schema import CLUSTER
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import GROUP_DETAILS, GROUP_FIGURES, properties


@report(
    fields={
        **properties(CLUSTER),
        "cited_fix_title": "The title of the topic that its replies link to most.",
        "cited_fix_url": "That topic's address.",
        "topic_ids": "Its topics.",
    },
    columns=[
        Column("id"),
        Column("label"),
        *GROUP_FIGURES,
        Column("error_topics", "with errors", spare=True),
        Column("main_errors", "main error", lambda errors: errors[0] if errors else "-", spare=True),
        *GROUP_DETAILS,
        Column("cited_fix_topic_id", "cited fix", spare=True),
    ],
)
def clusters(
    tables: Tables, all: Annotated[bool, Option("Also those that are not mostly about errors.", bool)] = False
) -> pd.DataFrame:
    """They are ordered by how many of their topics report an error or, with `all`, by size."""
    every = tables.frame("Cluster")
    found = every if all else every[every["about_errors"]]
    found = found.sort_values("topics" if all else "error_topics", ascending=False, kind="stable")
    topics = tables.frame("Topic", ["id", "title", "url"])
    found = found.assign(
        cited_fix_title=lookup(topics, "title", found["cited_fix_topic_id"]),
        cited_fix_url=lookup(topics, "url", found["cited_fix_topic_id"]),
        topic_ids=lists_by(tables.frame("IN_CLUSTER", ["source", "target"]), "target", "source", found["id"]),
    ).reset_index(drop=True)
    if len(found) < len(every):
        found.attrs["basis"] = (
            f"{len(found):,} of {len(every):,} clusters are mostly about errors; --all lists every one."
        )
    return found
