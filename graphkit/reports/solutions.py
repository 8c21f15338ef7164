"""The posts that solved topics."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.model.store import Tables

COLUMNS = [
    "topic_id",
    "title",
    "post_number",
    "username",
    "basis",
    "confidence",
    "evidence",
    "self_solved",
    "url",
]


def solutions(tables: Tables, min_confidence: float | None = None) -> pd.DataFrame:
    """Accepted posts and inferred solutions, newest topic first.

    By default these are the `SOLVED_BY` relationships. With `min_confidence`, the best candidate of each
    unmarked topic is listed if it reaches that; at 0, every topic that has a reply is there.
    """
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
    for column, candidate in (("confidence", "fix_confidence"), ("evidence", "fix_evidence")):
        posts[column] = lookup(solved_by, column, posts["id"], key="target").fillna(posts[candidate])
    posts["basis"] = lookup(solved_by, "basis", posts["id"], key="target")
    found = posts[posts["basis"].notna() if min_confidence is None else posts["confidence"] >= min_confidence]
    topics = tables.frame("Topic", ["id", "title", "asker_id"])
    found = found.fillna({"basis": "inferred"}).assign(
        title=lookup(topics, "title", found["topic_id"]),
        self_solved=found["author_id"] == lookup(topics, "asker_id", found["topic_id"]),
    )
    return found.sort_values(["topic_id", "post_number"], ascending=[False, True], ignore_index=True)[COLUMNS]
