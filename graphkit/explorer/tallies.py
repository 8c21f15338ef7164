"""Topics counted by owner and key, such as an error's by month, or a resolver's by asker.

Every tally has the columns `owner`, `key`, `topics`, `accepted` and `inferred`, so that the page draws them
all alike. A tally counts the whole forum, also where the page holds only some of the topics.
"""

from __future__ import annotations

import pandas as pd

from graphkit.explorer.material import Material
from graphkit.explorer.scope import Scope

KEYS_OF_AN_OWNER = 12

_MOST_PERIODS = 48
_UNITS = {"D": "day", "W": "week", "M": "month", "Q": "quarter", "Y": "year"}


def periods(created_at: pd.Series) -> tuple[pd.Series, dict[str, object]]:
    """Number each time by its period, and describe the periods: the shortest that make a readable chart.

    >>> times = pd.to_datetime(pd.Series(["2024-01-15", "2025-01-20", "1970-01-01"]), utc=True)
    >>> numbers, calendar = periods(times)
    >>> numbers.tolist(), calendar["unit"], calendar["starts"][:2]
    ([0, 12, <NA>], 'month', ['2024-01-01', '2024-02-01'])
    """
    times = created_at.dropna().dt.tz_localize(None)
    if times.empty:
        return pd.Series(pd.NA, created_at.index, "Int64"), {"unit": None, "starts": []}
    years = times.dt.year  # A stand-in date, such as the year 1, must not flatten the chart.
    times = times[abs(years - years.quantile(interpolation="higher")) < _MOST_PERIODS / 2]
    first, last = times.min(), times.max()
    unit = next(u for u in _UNITS if (last.to_period(u) - first.to_period(u)).n < _MOST_PERIODS)
    span = pd.period_range(first, last, freq=unit)
    numbers = pd.Series(span.get_indexer(times.dt.to_period(unit)), times.index, "Int64")
    starts = [start.date().isoformat() for start in span.start_time]
    return numbers.reindex(created_at.index), {"unit": _UNITS[unit], "starts": starts}


def tallies(forum: Material, scope: Scope, period: pd.Series) -> dict[str, pd.DataFrame]:
    """The page's tallies, named `owner_key`. `period` numbers the forum's topics."""
    topics = forum.topics[["id", "status", "cluster_id", "asker"]].assign(period=period, forum=0)
    topics.columns = ["topic_id", "outcome", "cluster", "asker", "period", "forum"]
    reported = forum.error_topics.rename(columns={"error_id": "error"})
    # For a person, the outcome is whether their own post solved the topic.
    answers = forum.answers.rename(columns={"username": "person"})
    answers = answers.merge(topics.drop(columns="outcome"), on="topic_id")
    reports, answered_reports = (rows.merge(reported, on="topic_id") for rows in (topics, answers))
    held = {"error": scope.errors["id"], "cluster": scope.clusters["id"], "person": scope.people["username"]}
    sources = {
        "forum_period": topics,
        "error_period": reports,
        "error_person": answered_reports,
        "cluster_period": topics,
        "cluster_error": reports,
        "cluster_person": answers,
        "person_period": answers,
        "person_error": answered_reports,
        "person_cluster": answers,
        "person_asker": answers,
    }
    return {name: _tally(rows, *name.split("_"), held=held) for name, rows in sources.items()}


def _tally(rows: pd.DataFrame, owner: str, key: str, *, held: dict[str, pd.Series]) -> pd.DataFrame:
    outcome = rows["outcome"]
    columns = {"topics": 1, "accepted": outcome == "accepted", "inferred": outcome == "inferred"}
    counted = pd.DataFrame({"owner": rows[owner], "key": rows[key], **columns})
    if owner in held:
        counted = counted[counted["owner"].isin(held[owner])]
    if key in ("error", "cluster"):  # These are shown by their labels, so they must be on the page.
        counted = counted[counted["key"].isin(held[key])]
    counted = counted.groupby(["owner", "key"], as_index=False).sum()
    if key == "period":
        return counted
    counted["solved"] = counted["accepted"] + counted["inferred"]
    order = ["solved", "topics"] if "person" in (owner, key) else ["topics", "solved"]
    largest = counted.sort_values(order, ascending=False, kind="stable").drop(columns="solved")
    return largest.groupby("owner").head(KEYS_OF_AN_OWNER)
