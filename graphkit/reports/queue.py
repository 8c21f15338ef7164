"""The maintainer's morning list."""

from __future__ import annotations

from typing import Annotated

import pandas as pd

from graphkit.analysis.search.advice import TOPIC_COLUMNS, advise
from graphkit.analysis.search.questions import stored_questions
from graphkit.analysis.search.stored_likely_fixes import likely_fix_of
from graphkit.analysis.waiting import RECENT_DAYS, waiting_requests
from graphkit.model.schema import TOPIC
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import properties

PEOPLE = 3

FIELDS = {
    "topic_id": "The request.",
    **properties(TOPIC, "title", "url", "asker", "created_at", "intent"),
    "outcome": "`open` or `unanswered`.",
    **properties(TOPIC, "outcome_confidence", "outcome_evidence", "corrected"),
    "days_waiting": "From the asker's last post to the forum's now.",
    "likely_fix_topic_id": "Another topic whose fix or answer is likely to help.",
    "likely_fix_title": "Its title.",
    "likely_fix_basis": "How its fix is known: `marked`, `confirmed`, `unconfirmed` or `corrected`.",
    "likely_fix_url": "The address of its fix or answer.",
    "likely_fix_chance": "The chance that it helps.",
    "people": "Up to three active people to ask.",
}
_DAYS = Option(
    "Leave out requests that have waited longer; 0 keeps all.",
    int,
    "N",
    least=0,
    shown_default=f"{RECENT_DAYS}, or 0 with --since",
)


@report(
    fields=FIELDS,
    columns=[
        Column("topic_id", "topic"),
        Column("title", link="url"),
        Column("outcome"),
        Column("days_waiting", "days"),
        Column("likely_fix_topic_id", "likely fix", link="likely_fix_url"),
        Column("likely_fix_basis", "how known"),
        Column("likely_fix_title", "its title", spare=True),
        Column("people", "ask"),
    ],
    example="--category vision",
)
def queue(tables: Tables, *, days: Annotated[int | None, _DAYS] = None, limit: int = 0) -> pd.DataFrame:
    """The newest comes first. A topic that waits for its asker is not listed, nor is a closed one.

    Filters choose the requests. Likely fixes and people to ask come from the whole forum.
    `ask --topic ID` shows a request's likely fix whole, and the topics that come next.
    """
    tables.require_current("`queue`")
    days = days if days is not None else 0 if "since" in tables.filters else RECENT_DAYS
    waiting = waiting_requests(tables, days).rename(columns={"id": "topic_id"})
    found, whole = waiting.iloc[: limit or None], tables.whole
    topics = whole.frame("Topic", TOPIC_COLUMNS)
    advice = advise(whole, topics, stored_questions(whole, found["topic_id"].tolist()), PEOPLE)
    people = pd.Series([each.experts["username"].tolist() for each in advice], dtype=object)
    fixes = likely_fix_of(whole, found["topic_id"]).add_prefix("likely_fix_")
    found = found.join(fixes).assign(people=people)[list(FIELDS)]
    found.attrs = {"total": len(waiting), "basis": _basis(tables.now, days)}
    return found


def _basis(now: pd.Timestamp, days: int) -> str:
    if pd.isna(now):
        return "The posts have no dates, so every request that needs help is listed."
    longer = f" Those that have waited over {days} days are left out; --days 0 keeps them." if days else ""
    return f"Requests that wait for a helper, as of {now:%Y-%m-%d}.{longer}"
