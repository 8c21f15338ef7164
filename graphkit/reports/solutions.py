"""The posts that solved topics."""

from __future__ import annotations

from typing import Annotated

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.model.schema import TOPIC
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import properties

FIELDS = {
    "topic_id": "The topic.",
    "title": "Its title.",
    "post_number": "The solving post.",
    "username": "That post's author.",
    "basis": "`accepted` if it is marked, else `inferred`.",
    "confidence": "The chance that the topic is solved; 1 if it is marked or corrected.",
    "evidence": "Why, in words.",
    "self_solved": "The asker wrote it.",
    "url": "The post's address.",
    **properties(TOPIC, "outcome", "outcome_basis", "corrected"),
}
_LEAST = Option(
    "List the best candidate of each unmarked topic that is solved with this chance; at 0, of every topic.",
    float,
    "X",
    least=0,
    most=1,
    shown_default="the solved topics",
)


@report(
    fields=FIELDS,
    columns=[
        Column("topic_id", "topic"),
        Column("title", spare=True, link="url"),
        Column("post_number", "post", link="url"),
        Column("username"),
        Column("outcome_basis", "how known"),
        Column("confidence"),
        Column("evidence"),
    ],
)
def solutions(tables: Tables, min_confidence: Annotated[float | None, _LEAST] = None) -> pd.DataFrame:
    """The newest topic comes first. Answers that nobody confirmed are in `topics --outcome answered`."""
    wanted = [
        "id",
        "topic_id",
        "post_number",
        "author_id",
        "username",
        "url",
        "fix_confidence",
        "fix_evidence",
    ]
    posts, solved_by = tables.frame("Post", wanted), tables.frame("SOLVED_BY")
    is_candidate = posts["fix_confidence"].notna() & ~posts["topic_id"].isin(solved_by["source"])
    for column in ("confidence", "evidence"):
        candidates = posts[f"fix_{column}"].where(is_candidate)
        posts[column] = lookup(solved_by, column, posts["id"], key="target").fillna(candidates)
    posts["basis"] = lookup(solved_by, "basis", posts["id"], key="target")
    found = posts[posts["basis"].notna() if min_confidence is None else posts["confidence"] >= min_confidence]
    topics = tables.frame("Topic", ["id", "title", "asker_id", "outcome", "outcome_basis", "corrected"])
    found = found.fillna({"basis": "inferred"}).join(topics.set_index("id"), on="topic_id")
    found["self_solved"] = found["author_id"] == found["asker_id"]
    return found.sort_values(["topic_id", "post_number"], ascending=[False, True], ignore_index=True)[
        list(FIELDS)
    ]
