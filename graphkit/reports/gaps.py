"""What needs a maintainer's attention."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.gaps import find_gaps
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report

_FINDING = Column("detail", "finding")
_OF_ERROR = [
    Column("error_id", "id", spare=True),
    Column("subject", "error"),
    _FINDING,
    Column("people", "ask"),
]
_OF_TOPIC = [
    Column("topic_id", "topic"),
    Column("subject", "title", link="url"),
    _FINDING,
    Column("people", "fix by", link="fix_url"),
]
_OF_CLUSTER = [Column("cluster_id", "id"), Column("subject", "cluster"), _FINDING, Column("people", "who")]


@report(
    fields={
        "kind": "`unsolved_error`, `solved_elsewhere`, `one_person`, `resolvers_left` or `rising_error`.",
        "subject": "The error's signature, the topic's title or the cluster's label.",
        "detail": "The finding, in words.",
        "topics": "Topics of the error or cluster.",
        "people": "Who could fix it, who wrote the likely fix, or on whom the cluster rests.",
        "error_id": "The error, if any.",
        "cluster_id": "The cluster, if any.",
        "topic_id": "The topic that needs help.",
        "fix_topic_id": "The topic whose fix or answer is likely to help it.",
        "url": "The address of the first.",
        "fix_url": "The address of the fix.",
        "fix_basis": "How the fix is known there: `marked`, `confirmed`, `unconfirmed` or `corrected`.",
        "chance": "That it helps here.",
        "corrected": "A correction concerns its error, or one of its two topics.",
    },
    sections={
        "unsolved_error": ("Recurring errors with no fix or answer", _OF_ERROR),
        "solved_elsewhere": ("Waiting topics that another topic's fix is likely to help", _OF_TOPIC),
        "one_person": ("Clusters that rest on one person", _OF_CLUSTER),
        "resolvers_left": ("Clusters that rest on people who have left", _OF_CLUSTER),
        "rising_error": ("Errors on the rise", _OF_ERROR),
    },
    limit=10,
)
def gaps(tables: Tables) -> pd.DataFrame:
    """Recurring errors with no fix or answer, topics that another's fix is likely to help, clusters that
    rest on one person or on people who have left, and errors on the rise. The limit is for each kind.
    """
    found = find_gaps(tables)
    errors, topics = (
        tables.whole.rows_with(name, "corrected", [True], ["id"])["id"] for name in ("Error", "Topic")
    )
    about_topic = found["topic_id"].isin(topics) | found["fix_topic_id"].isin(topics)
    return found.assign(corrected=found["error_id"].isin(errors) | about_topic)
