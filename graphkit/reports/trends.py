"""Outcomes, waits and people, over time or group by group."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated

import pandas as pd

from graphkit.analysis.trends.history import History
from graphkit.analysis.trends.members import GROUPINGS
from graphkit.analysis.trends.periods import MONTHS, Calendar
from graphkit.analysis.trends.table import trend_table
from graphkit.exceptions import BadOption, NotFound
from graphkit.model.schema import FAMILY
from graphkit.model.tables import Tables
from graphkit.reports import trend_words
from graphkit.reports.declaration import Option, report
from graphkit.reports.fields import properties
from graphkit.text.periods import days_of


def _with_interval(name: str, meaning: str) -> dict[str, str]:
    return {name: meaning, f"{name}_low": "The start of its 95% interval.", f"{name}_high": "Its end."}


FIELDS = {
    "period": "Such as `2024`, `2024-Q3` or `2024-07`, in UTC. Null without `--by`.",
    "group": "The group's name. Null without `--group`.",
    "group_id": "Its id, as text, as a filter takes it.",
    "partial": "The period is unfinished, or `--since` or `--until` cuts it.",
    "marks": "The forum's solved marks in this period: `unused`, `start` or `used`.",
    "topics": "Topics begun in the period.",
    **properties(FAMILY, "requests", "accepted", "inferred", "unconfirmed"),
    "waiting": "Requests that wait for their asker.",
    "open": "Requests with replies, but no fix or answer.",
    "unanswered": "Requests to which nobody else replied.",
    **_with_interval("solved_share", properties(FAMILY)["solved_share"]),
    **_with_interval("resolved_share", properties(FAMILY)["resolved_share"]),
    **_with_interval("waiting_share", "`waiting / requests`."),
    **_with_interval("open_share", "`open / requests`."),
    **_with_interval("unanswered_share", "`unanswered / requests`."),
    **_with_interval(
        "median_hours_to_first_reply",
        "Until half of the requests had a reply by another person (Kaplan-Meier). Null if half never had.",
    ),
    **_with_interval("median_hours_to_fix", "The same for a fix or answer, confirmed or not."),
    **_with_interval(
        "replied_in_day_share", "Of the requests at least a day old, those replied to in a day."
    ),
    **_with_interval(
        "resolved_in_week_share", "Of those at least a week old, those with a fix or answer in a week."
    ),
    "askers": "People who made these requests.",
    "resolvers": "People who gave the fix or answer to another person's.",
    "new_resolvers": "Of those, people who resolved no request of an earlier period, in the whole forum.",
    "top_resolver": "Who gave most of these fixes and answers.",
    "top_resolver_share": "Their share of them.",
    "absence_factor": "The fewest people who gave half of them (CHAOSS).",
    **{
        f"{name}_change": f"`{name}` less that of the period before. Null unless both periods are whole."
        for name in ("requests", "askers", "resolvers")
    },
    **{
        f"{name}_change": f"`{name}` less that of the period before."
        for name in (
            *("solved_share", "resolved_share", "unanswered_share"),
            *("median_hours_to_first_reply", "median_hours_to_fix"),
        )
    },
    "verdict": "Against the period before: `better`, `worse`, `mixed` or `unclear`. Null if not judged.",
}


@report(fields=FIELDS, example="--by quarter --since 2024 --group category", limit=None)
def trends(
    tables: Tables,
    by: Annotated[str | None, Option(f"{', '.join(MONTHS)}.", metavar="PERIOD")] = None,
    group: Annotated[str | None, Option(f"{', '.join(GROUPINGS)}.", metavar="KIND")] = None,
    *,
    limit: Annotated[
        int | None,
        Option(
            "So many of the largest groups or, without groups, the latest periods; 0: all.", int, "N", least=0
        ),
    ] = None,
) -> pd.DataFrame:
    """A topic counts in the period in which it began, with all that came of it later.

    Without `--by`, the groups are compared over the whole view. Times count the requests that still wait.
    The verdict rests on replies within a day and fixes within a week, for which all periods had equal time.
    """
    tables.require_current("`trends`")
    by, group = _choice("period", by, MONTHS), _choice("grouping", group, GROUPINGS)
    if by and pd.isna(tables.whole.now):
        raise NotFound(f"The topics have no dates, so they cannot be counted by {by}. Leave out --by.")
    calendar, history = Calendar(by) if by else None, History.of(tables)
    members = GROUPINGS[group](tables) if group else None
    since = (
        pd.Timestamp(days_of(tables.filters["since"])[0], tz="UTC") if "since" in tables.filters else pd.NaT
    )
    rows = trend_table(tables, history, members, calendar, since)
    names = {period: calendar.name(period) for period in rows["period"].unique()} if calendar else {}
    rows["name"] = rows["period"].map(names).astype("str")
    if trend_words.selects_by_outcome(tables, group):
        rows["verdict"] = None
    summary = (
        trend_words.summary(rows) if by and not group and not trend_words.selects_by_outcome(tables) else []
    )
    found = rows.assign(period=rows["name"], group_id=rows["group_id"] if group else None)[list(FIELDS)]
    found = found.astype(dict.fromkeys(("group", "group_id", "marks", "top_resolver", "verdict"), "str"))
    found = leading(found, limit or 0)
    notes = trend_words.notes(tables, history, members, by, group)
    found.attrs = {
        "by": by,
        "group": group,
        "summary": summary,
        "notes": notes,
        "dated": pd.notna(tables.now),
    }
    found.attrs["marks_began"] = None if pd.isna(history.marks_began) else f"{history.marks_began:%Y-%m-%d}"
    found.attrs["basis"] = "\n".join([*summary, *notes])
    return found


def leading(rows: pd.DataFrame, limit: int) -> pd.DataFrame:
    """The rows of the largest groups or, without groups, of the latest periods. A limit of 0 keeps all."""
    if not limit:
        return rows
    if rows["group_id"].isna().all():
        return rows.tail(limit).reset_index(drop=True)
    return rows[rows["group_id"].isin(rows["group_id"].unique()[:limit])]


def _choice(kind: str, given: str | None, known: Collection[str]) -> str | None:
    word = given and "_".join(given.lower().replace("-", " ").split())
    if word is None or word in known:
        return word
    hint = (
        " It is a grouping, for --group."
        if word in GROUPINGS
        else " It is a period, for --by." * (word in MONTHS)
    )
    raise BadOption(f"There is no {kind} “{given}”.{hint} Choose from: {', '.join(known)}.")
