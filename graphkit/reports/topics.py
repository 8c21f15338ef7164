"""The study table: one row a topic."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lists_by, lookup
from graphkit.model.schema import TOPIC
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report
from graphkit.reports.fields import duration, properties
from graphkit.reports.lookup import fix_posts

FIELDS = {
    "topic_id": "Discourse's id.",
    **properties(TOPIC, "title", "url", "created_at", "asker", "posts", "views"),
    "category": "Its category's name or, without one, its id as text.",
    "tags": "Its tags.",
    **properties(
        TOPIC, "intent", "outcome", "outcome_basis", "outcome_confidence", "outcome_evidence", "corrected"
    ),
    **properties(TOPIC, "status", "fix_post_number"),
    "fix_username": "The author of that post.",
    "fix_url": "Its address.",
    **properties(TOPIC, "fix_kind", "pattern", "error_id", "error_line", "family_id", "cluster_id"),
    **properties(TOPIC, "hours_to_first_reply", "hours_to_fix", "complete", "system", "versions"),
}


@report(
    fields=FIELDS,
    columns=[
        Column("topic_id", "topic"),
        Column("title", link="url"),
        Column("intent"),
        Column("outcome"),
        Column("outcome_basis", "how known"),
        Column("fix_post_number", "fix", "#{}".format, link="fix_url"),
        Column("outcome_confidence", "confidence", spare=True),
        Column("created_at", "begun", spare=True),
        Column("hours_to_fix", "time to fix", duration, spare=True),
        Column("category", spare=True),
        Column("system", spare=True),
        Column("versions", spare=True),
        Column("error_line", "error", lambda line: line[:60], spare=True),
    ],
    example="--since 2024 --intent problem --format csv --limit 0",
)
def topics(tables: Tables) -> pd.DataFrame:
    """The newest topic comes first."""
    tables.require_current("`topics`")
    found = tables.frame("Topic").rename(columns={"id": "topic_id"})
    found = found[found["in_dump"]].sort_values(
        ["created_at", "topic_id"], ascending=False, ignore_index=True
    )
    categories, tagged = tables.frame("Category"), tables.frame("TAGGED")
    categories["name"] = categories["name"].fillna(categories["id"].astype("str"))
    category_ids = lookup(tables.frame("IN_CATEGORY"), "target", found["topic_id"], key="source")
    tagged["name"] = lookup(tables.frame("Tag"), "name", tagged["target"])
    return found.join(fix_posts(tables, found, ["username", "url"]).add_prefix("fix_")).assign(
        category=lookup(categories, "name", category_ids),
        tags=lists_by(tagged, "source", "name", found["topic_id"]),
    )[list(FIELDS)]
