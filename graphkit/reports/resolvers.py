"""The ranking of resolvers, for the whole forum or a part of it."""

from __future__ import annotations

from datetime import date

import pandas as pd

from graphkit.analysis.people.resolvers import rank_resolvers
from graphkit.model.store import Tables
from graphkit.text.periods import days_of

COLUMNS = [
    *("rank", "username", "score", "accepted", "inferred", "self_solved", "topics_answered", "people_helped"),
    *("solve_rate", "median_hours_to_answer", "last_active", "pagerank", "betweenness", "url"),
]


def resolvers(
    tables: Tables, topic_ids: pd.Series, since: date | str | None = None, until: date | str | None = None
) -> pd.DataFrame:
    """Rank people on these topics, by the answers they began in the period. Both ends are included.

    Last activity, PageRank and betweenness always describe the whole forum. `attrs["basis"]` says what
    the ranking rests on.
    """
    topics = tables.frame("Topic", ["id", "created_at", "asker_id", "status", "self_solved"])
    topics = topics[topics["id"].isin(topic_ids)]
    topics["self_solved"] &= _within(topics["created_at"], since, until)
    answered = tables.frame("ANSWERED")
    answered = answered[answered["target"].isin(topic_ids) & _within(answered["answered_at"], since, until)]
    users = tables.frame(
        "User", ["id", "username", "is_bot", "last_active", "pagerank", "betweenness", "url"]
    )
    ranking = rank_resolvers(answered, topics, users).merge(users.drop(columns="username"), on="id")[COLUMNS]
    ranking.attrs["basis"] = _basis(ranking, has_authors=not users.empty)
    return ranking


def _basis(ranking: pd.DataFrame, has_authors: bool) -> str:
    if not has_authors:
        return "The posts name no authors, so nobody can be ranked."
    if ranking.empty:
        return "Nobody answered anyone else here."
    if ranking["accepted"].any():
        return "Score: 1 for an accepted answer to someone else, plus the confidence of an inferred one."
    if ranking["inferred"].any():
        return "No answers are marked here, so the score rests on solutions inferred from the threads."
    return "No solutions here are marked or could be inferred, so the ranking rests on topics answered."


def _within(times: pd.Series, since: date | str | None, until: date | str | None) -> pd.Series:
    inside = pd.Series(True, index=times.index)
    if since is not None:
        inside &= times.dt.floor("D") >= pd.Timestamp(days_of(since)[0], tz="UTC")
    if until is not None:
        inside &= times.dt.floor("D") <= pd.Timestamp(days_of(until)[1], tz="UTC")
    return inside
