"""Topics counted by owner and key, such as an error's by month, or a resolver's by asker.

Every tally has the columns `owner`, `key`, `topics`, `requests`, `accepted`, `inferred` and `unconfirmed`, so
that the page draws them all alike. It counts every topic, also where the page holds only some.
"""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd

from graphkit.analysis.groups import with_shares
from graphkit.analysis.people.resolvers import rounded_score
from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.explorer.scope import Scope

KEYS_OF_AN_OWNER = 12
MOST_PERIODS = 48
UNFINISHED_SHARE = 0.1

_UNITS = {"D": "day", "W": "week", "M": "month", "Q": "quarter", "Y": "year"}
_NAMES = [
    *("forum_period", "error_period", "family_period", "cluster_period", "person_period"),
    *("family_error", "cluster_error", "cluster_family", "error_family"),
    *("error_person", "family_person", "cluster_person"),
    *("person_error", "person_family", "person_cluster", "person_asker", "asker_person"),
]


class Calendar(NamedTuple):
    """The periods of the page's charts."""

    unit: str | None
    periods: pd.PeriodIndex

    @classmethod
    def around(cls, times: pd.Series, now: pd.Timestamp) -> Calendar:
        """The shortest periods that make a readable chart of these times, up to `now`.

        >>> days = ["2024-01-15", "2024-06-01", "2025-01-20", "1970-01-01", "2031-01-01"]
        >>> times = pd.to_datetime(pd.Series(days), utc=True)
        >>> calendar = Calendar.around(times, now=times[2])
        >>> calendar.numbers(times).tolist(), calendar.unit, calendar.starts[:2]
        ([0, 5, 12, <NA>, <NA>], 'month', ['2024-01-01', '2024-02-01'])
        """
        if pd.isna(now) or (times := times[times <= now].dt.tz_localize(None)).empty:
            return cls(None, pd.PeriodIndex([], freq="D"))
        years = times.dt.year  # A stand-in date, such as the year 1, must not flatten the chart.
        times = times[abs(years - years.quantile(interpolation="higher")) < MOST_PERIODS / 2]
        first, last = times.min(), times.max()
        unit = next(u for u in _UNITS if (last.to_period(u) - first.to_period(u)).n < MOST_PERIODS)
        return cls(_UNITS[unit], pd.period_range(first, last, freq=unit))

    @property
    def starts(self) -> list[str]:
        return [start.date().isoformat() for start in self.periods.start_time]

    def is_unfinished(self, now: pd.Timestamp) -> bool:
        """Whether over `UNFINISHED_SHARE` of the last period lies after `now`."""
        if self.periods.empty:
            return False
        start, end = self.periods[-1].start_time, self.periods[-1].end_time
        return bool((end - now.tz_localize(None)) / (end - start) > UNFINISHED_SHARE)

    def numbers(self, times: pd.Series) -> pd.Series:
        """The period of each time, from 0; null outside the calendar."""
        found = self.periods.get_indexer(times.dt.tz_localize(None).dt.to_period(self.periods.freq))
        return pd.Series(found, times.index, "Int64").mask(found < 0)


def tallies(forum: ForumFrames, scope: Scope, calendar: Calendar) -> dict[str, pd.DataFrame]:
    """The page's tallies, named `owner_key`."""
    names = {"id": "topic_id", "family_id": "family", "cluster_id": "cluster", "username": "person"}
    topics = forum.topics[["id", "family_id", "cluster_id", "asker", "requests", *KINDS]].rename(
        columns=names
    )
    # For a person, the kinds say what their own post did, and the period is that of their answer.
    answers = forum.answers.rename(columns=names).merge(topics.drop(columns=KINDS), on="topic_id")
    answers["period"] = calendar.numbers(answers["answered_at"])
    topics = topics.assign(forum=0, period=calendar.numbers(forum.topics["created_at"]))
    reported, errors = _reported(forum), forum.groups["error"]
    held = {kind: rows["id"] for kind, rows in scope.groups.items()}
    held |= dict.fromkeys(("person", "asker"), scope.people["username"])
    generic, found = errors["id"][errors["generic"]], {}
    for name in _NAMES:
        owner, key = ends = name.split("_")
        rows = answers if "person" in ends else topics
        if "error" in ends:
            rows = rows.merge(reported, on="topic_id")
            if name == "error_person":  # As in `resolvers --error`.
                rows = rows[~rows["fixed_before"]]
            else:
                rows.loc[rows["fixed_before"], KINDS] = False
        if owner in held:
            rows = rows[rows[owner].isin(held[owner])]
        if key in scope.groups:  # These are shown by their labels, so they must be on the page.
            rows = rows[rows[key].isin(held[key])]
        counted = _counted(rows, owner, key)
        by_score = key == "person" and owner in scope.groups
        found[name] = counted if key == "period" else _largest(counted, generic, by_score=by_score)
    return found | {"forum_period": with_shares(found["forum_period"])}


def _reported(forum: ForumFrames) -> pd.DataFrame:
    """Each `error` and `topic_id`, and whether the topic was `fixed_before` the error came up in it."""
    first = forum.reports.drop_duplicates(["id", "topic_id"]).rename(columns={"id": "error"})
    return first[["error", "topic_id", "fixed_before"]]


def _counted(rows: pd.DataFrame, owner: str, key: str) -> pd.DataFrame:
    sums = rows.filter(["requests", *KINDS, "credit"]).assign(owner=rows[owner], key=rows[key], topics=1)
    sums = sums.groupby(["owner", "key"], as_index=False).sum()
    return sums.assign(credit=rounded_score(sums["credit"])) if "credit" in sums else sums


def _largest(counted: pd.DataFrame, generic: pd.Series, *, by_score: bool) -> pd.DataFrame:
    """Each owner's first keys: resolvers by score, a person's by what was resolved, others by topics."""
    keyed = counted.assign(resolved=counted[KINDS].sum(axis=1), has_cause=~counted["key"].isin(generic))
    order = ["topics", "resolved"]
    if "credit" in keyed:
        keyed = keyed[keyed["resolved"] > 0]
        order = ["credit", "accepted", "topics"] if by_score else ["resolved", "credit"]
    ordered = keyed.sort_values(["has_cause", *order], ascending=False, kind="stable")
    return ordered.groupby("owner").head(KEYS_OF_AN_OWNER)[counted.columns]
