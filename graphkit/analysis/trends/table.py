"""Puts the measures together: a row for each period and group."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.trends import changes, measures
from graphkit.analysis.trends.history import History, resolutions
from graphkit.analysis.trends.periods import Calendar
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables

_COUNTS = ["topics", "requests", "accepted", "inferred", "unconfirmed", *measures.UNRESOLVED]
_PEOPLE = ["askers", "resolvers", "new_resolvers"]
_LATE_START = 0.1  # Of a period. If the forum's first topic comes later, the period's counts are not whole.


def trend_table(
    tables: Tables,
    history: History,
    members: pd.DataFrame | None,
    calendar: Calendar | None,
    since: pd.Timestamp,
) -> pd.DataFrame:
    """The largest group first, each in order of time. `period` is a number of the `calendar`.

    Without `members`, all topics are one group, which also has rows for its periods without topics.
    `since` is where a filter begins the view, or NaT.
    """
    everything = tables.rows_with("Topic", "in_dump", [True], ["id"]).set_axis(["topic_id"], axis=1)
    cases = measures.topic_cases(
        tables, everything.assign(group_id=0, group=None) if members is None else members, history.last_post
    )
    cases["period"] = 0
    if calendar:
        cases = cases[is_placed(cases["created_at"], tables)]
        cases["period"] = calendar.periods_of(cases["created_at"])
    rows = _cells(cases)
    if calendar and members is None and len(rows):
        every = range(rows["period"].min(), calendar.period_of(tables.now) + 1)
        rows = pd.DataFrame({"group_id": 0, "group": None, "period": every})
    cases = cases.merge(rows[["group_id", "period"]].reset_index(names="cell"), on=["group_id", "period"])
    rows = rows.join(_measured(tables, history, cases, calendar)).join(
        _periods(rows["period"].unique(), tables.now, since, history, calendar), on="period"
    )
    rows[_COUNTS + _PEOPLE] = rows[_COUNTS + _PEOPLE].fillna(0)
    rows = rows.astype(dict.fromkeys([*_COUNTS, *_PEOPLE, "absence_factor"], "Int64"))
    if not tables.whole.count("User"):
        rows[_PEOPLE] = rows[_PEOPLE].mask(np.ones((len(rows), len(_PEOPLE)), bool))
    rows["new_resolvers"] = rows["new_resolvers"].where(np.full(len(rows), calendar is not None))
    before = changes.rows_before(rows)
    moved = changes.directions(rows, before)
    return rows.join([changes.changes(rows, before), moved.add_suffix("_direction")]).assign(
        verdict=changes.verdicts(moved)
    )


def is_placed(begun: pd.Series, tables: Tables) -> pd.Series:
    """Whether each topic has a period: it has a date, and not one absurdly long after all others."""
    return begun <= tables.now if pd.notna(tables.now) else pd.Series(False, begun.index)


def _cells(cases: pd.DataFrame) -> pd.DataFrame:
    """Generic errors, which name no cause, come after all others."""
    sizes = cases.groupby("group_id")["outcome"]
    ranked = cases.assign(
        generic=cases.get("generic", False), requests=sizes.transform("count"), topics=sizes.transform("size")
    )
    order = {"generic": True, "requests": False, "topics": False, "group_id": True, "period": True}
    ranked = ranked.drop_duplicates(["group_id", "period"]).sort_values(
        list(order), ascending=[*order.values()]
    )
    return ranked[["group_id", "group", "period"]].reset_index(drop=True)


def _measured(
    tables: Tables, history: History, cases: pd.DataFrame, calendar: Calendar | None
) -> pd.DataFrame:
    resolved = resolutions(tables)
    resolved["username"] = lookup(
        tables.whole.frame("User", ["id", "username"]), "username", resolved["user_id"]
    )
    debuts = calendar.periods_of(history.debuts) if calendar else pd.Series(0, history.debuts.index)
    resolved["debut"] = resolved["user_id"].map(debuts)
    waits = [measures.waits(cases, event) for event in measures.DEADLINES]
    return measures.outcomes(cases).join([*waits, measures.people(cases, resolved)])


def _periods(
    periods: np.ndarray, now: pd.Timestamp, since: pd.Timestamp, history: History, calendar: Calendar | None
) -> pd.DataFrame:
    """Whether each is `partial`, whether its counts are `comparable` with the last one's, and its `marks`."""
    if calendar is None:
        return pd.DataFrame({"partial": False, "comparable": False, "marks": None}, periods)

    def is_partial(period: int) -> bool:
        return bool(calendar.end(period) > now or calendar.start(period) < since)

    def is_whole(period: int) -> bool:
        start, end = calendar.start(period), calendar.end(period)
        return not is_partial(period) and history.first_topic - start <= _LATE_START * (end - start)

    def marks(period: int) -> str:
        if not history.has_marks or calendar.end(period) < history.marks_began:
            return "unused"
        return "start" if calendar.start(period) <= history.marks_began else "used"

    facts = [(is_partial(each), is_whole(each) and is_whole(each - 1), marks(each)) for each in periods]
    types = {"partial": bool, "comparable": bool, "marks": "str"}
    return pd.DataFrame(facts, periods, list(types)).astype(types)
