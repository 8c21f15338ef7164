"""The ranking of resolvers."""

from __future__ import annotations

from typing import Annotated

import pandas as pd

from graphkit.analysis.people.resolvers import TOPIC_COLUMNS, records
from graphkit.analysis.search.own_errors import own_errors
from graphkit.model.schema import USER
from graphkit.model.tables import Tables
from graphkit.reports import lookup
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import ANSWER_KINDS, duration, percent, properties
from graphkit.reports.filters import When
from graphkit.reports.selection import within

FIELDS = {
    **properties(USER, "rank", "username", "score", "accepted", "inferred", "unconfirmed", "self_solved"),
    **properties(USER, "topics_answered", "requests_answered", "people_helped", "solve_rate"),
    **properties(USER, "median_hours_to_answer", "last_active", "pagerank", "betweenness", "url"),
    "corrected": "A correction joins accounts to this person, or concerns a topic that they resolved.",
}


@report(
    fields=FIELDS,
    columns=[
        Column("rank", "#"),
        Column("username", link="url"),
        Column("score", show="{:.1f}".format),
        *ANSWER_KINDS,
        Column("topics_answered", "replied in"),
        Column("solve_rate", "solve rate", percent, spare=True),
        Column("last_active", "last active", spare=True),
        Column("self_solved", "self solved", spare=True),
        Column("people_helped", "people helped", spare=True),
        Column("median_hours_to_answer", "time to answer", duration, spare=True),
        Column("pagerank", "PageRank", "{:.4f}".format, spare=True),
        Column("betweenness", show="{:.4f}".format, spare=True),
    ],
    example='--error "out of memory" --since 2024',
)
def resolvers(
    tables: Tables,
    *,
    since: Annotated[
        When, Option("Answers given in this year, month or day, or later.", metavar="DATE")
    ] = None,
    until: Annotated[When, Option("Answers given by the end of this one.", metavar="DATE")] = None,
) -> pd.DataFrame:
    """Here a period goes by the time of each answer, not by the start of its topic.

    Under `--error`, a topic whose fix was written before that error came up in it counts for nobody.
    Last activity, PageRank and betweenness always describe the whole forum.
    """
    topics = tables.frame("Topic", [*TOPIC_COLUMNS, "created_at", "corrected"])
    topics["self_solved"] &= within(topics["created_at"], since, until)
    answered = tables.frame("ANSWERED")
    answered = answered[within(answered["answered_at"], since, until)]
    if (error := tables.filters.get("error")) is not None:
        own = own_errors(tables)
        about_it = own.loc[own["id"].isin(lookup.error_ids(tables.whole, error)), "topic_id"]
        answered = answered[answered["target"].isin(about_it)]
    wanted = ["id", "username", "is_bot", "last_active", "pagerank", "betweenness", "url", "corrected"]
    users = tables.whole.frame("User", wanted)
    ranking = records(answered, topics, users).dropna(subset="rank").merge(users, on="id")
    by_correction = answered["target"].isin(topics.loc[topics["corrected"].fillna(False), "id"]) & (
        answered["credit"] > 0
    )
    ranking["corrected"] |= ranking["id"].isin(answered.loc[by_correction, "source"])
    ranking = ranking[list(FIELDS)]
    ranking.attrs["basis"] = _basis(ranking, has_authors=not users.empty)
    return ranking


def _basis(ranking: pd.DataFrame, has_authors: bool) -> str:
    if not has_authors:
        return "The posts name no authors, so nobody can be ranked."
    if ranking.empty:
        return "Nobody resolved another person's request here."
    unmarked = "a confirmed fix counts its confidence, and an unconfirmed answer half of that."
    if ranking["accepted"].any():
        return f"Score: an accepted answer counts 1, {unmarked}"
    return f"No answers are marked here, so the score is inferred from the threads: {unmarked}"
