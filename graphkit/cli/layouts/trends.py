"""Lays trends out for reading: one table of outcomes, one of times and people, and what they say."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING

from graphkit.cli.options import Format
from graphkit.cli.output import cell, console, document, note, print_rows, say, say_styled
from graphkit.reports.declaration import Column
from graphkit.reports.fields import duration, in_words, percent
from graphkit.reports.trends import leading
from graphkit.text.phrasing import shortened

if TYPE_CHECKING:
    import pandas as pd

# What is shown without --limit. The second pair is for a table that has both groups and periods.
_PERIODS, _GROUPS = 24, 20
_GROUPS_OVER_TIME, _PERIODS_OF_GROUPS = 3, 12
_NUMBERED = ("family", "cluster")
_SHORT_NAME = 20
_NEVER = "not reached"


def _wait(hours: float) -> str:
    return _NEVER if math.isinf(hours) else duration(hours)


_OUTCOMES = [
    Column("requests"),
    Column("requests_change", "change", lambda change: f"{change:+}" if change else "0"),
    Column("solved_share", "solved", percent),
    Column("solved_interval", "95% CI"),
    Column("resolved_share", "solved or answered", percent),
    Column("resolved_interval", "95% CI"),
    Column("unanswered_share", "no reply", percent, spare=True),
    Column("verdict"),
]
_TIMES_AND_PEOPLE = [
    Column("median_hours_to_first_reply", "time to reply", _wait),
    Column("median_hours_to_fix", "time to fix", _wait),
    Column("askers"),
    Column("resolvers"),
    Column("new_resolvers", "new"),
    Column("top_resolver_share", "top share", percent),
    Column("absence_factor", "absence factor"),
    Column("top_resolver", "top resolver", spare=True),
]


def print_trends(result: pd.DataFrame, format: Format, limit: int | None) -> None:
    rows = _first_screen(result) if limit is None else result
    shown, by, group = _for_reading(rows), result.attrs["by"], result.attrs["group"]
    period, name = [Column("period", by)] if by else [], Column("group", in_words(group or ""))
    if rows.empty or not group:
        _print_tables(shown, format, period, period)
    elif format is not Format.TABLE:
        _print_tables(shown, format, [name, *period], [name, *period])
    elif by:
        for number, (key, part) in enumerate(shown.groupby("group_id", sort=False)):
            title, known_as = part["group"].iloc[0], f" ({key})" * (group in ("error", *_NUMBERED))
            heading = "\n" * bool(number) + f"{name.heading.capitalize()}: {cell(title)}{known_as}"
            say_styled(heading, "bold")
            _print_tables(part, format, period, period)
    else:  # A long name would leave the second table no room, so a number joins the two.
        key = Column("group_id", "id") if group in _NUMBERED else Column("number", "#")
        short_name = name._replace(show=lambda text: shortened(text, _SHORT_NAME), spare=True)
        _print_tables(shown, format, [key, name], [key, short_name])
    remarks = [*_print_summary(result.attrs["summary"], _legend(rows, shown), format), *result.attrs["notes"]]
    if len(rows) < len(result):
        remarks.append(f"{len(rows):,} of {len(result):,} rows; --limit 0 prints all.")
    if len(rows) and not (by or group):
        remarks.append("--by year, quarter or month shows this over time, and --group compares its parts.")
    for remark in [""] * bool(remarks and len(rows)) + remarks:
        _wrapped(note, remark)


def _print_summary(summary: list[str], legend: list[str], format: Format) -> list[str]:
    """Print the summary. A document also gets the legend; otherwise it is returned, for standard error."""
    if format.is_document:
        for text in (*legend, *summary):
            document(format).paragraph(text)
        return []
    for sentence in summary:
        say()
        _wrapped(say, sentence)
    return legend


def _print_tables(shown: pd.DataFrame, format: Format, keys: list[Column], more_keys: list[Column]) -> None:
    """Columns without any value are left out."""
    outcomes, more = (
        [column for column in columns if shown[column.field].notna().any()]
        for columns in (_OUTCOMES, _TIMES_AND_PEOPLE)
    )
    print_rows(shown, format, 0, keys + outcomes)
    if more:
        if not format.is_document:
            say()
        print_rows(shown, format, 0, more_keys + more)


def _first_screen(result: pd.DataFrame) -> pd.DataFrame:
    if not (result.attrs["by"] and result.attrs["group"]):
        return leading(result, _GROUPS if result.attrs["group"] else _PERIODS)
    return leading(result, _GROUPS_OVER_TIME).groupby("group_id").tail(_PERIODS_OF_GROUPS)


def _for_reading(rows: pd.DataFrame) -> pd.DataFrame:
    """Each interval in one cell, signs on the periods, and infinity for a median that was not reached."""
    shown = rows.assign(number=range(1, len(rows) + 1))
    for name in ("solved", "resolved"):
        ends = zip(rows[f"{name}_share_low"], rows[f"{name}_share_high"], strict=True)
        shown[f"{name}_interval"] = [
            None if math.isnan(low) else f"{percent(low)[:-1]}–{percent(high)[:-1]}" for low, high in ends
        ]
    if rows.attrs["dated"]:
        still_waiting = {
            "first_reply": (rows["unanswered"] > 0) | (rows["replied_in_day_share"] < 1),
            "fix": rows["resolved_share"] < 1,
        }
        for event, some_wait in still_waiting.items():
            hours = rows[f"median_hours_to_{event}"]
            shown[hours.name] = hours.mask(hours.isna() & some_wait, math.inf)
    signs = zip(rows["period"].fillna(""), rows["partial"], rows["marks"] == "start", strict=True)
    return shown.assign(period=[name + "*" * partial + "†" * marks for name, partial, marks in signs])


def _legend(rows: pd.DataFrame, shown: pd.DataFrame) -> list[str]:
    medians = shown[["median_hours_to_first_reply", "median_hours_to_fix"]]
    signs = {
        "* Unfinished, or cut by a filter.": rows["partial"].any(),
        "† Solved marks begin.": (rows["marks"] == "start").any(),
        "The verdict goes by replies within a day and fixes within a week.": rows["verdict"].notna().any(),
        "Times are medians, and count the requests that still wait.": medians.notna().any(axis=None),
        f"“{_NEVER}”: over half still do.": (medians == math.inf).any(axis=None),
        "Absence factor: the fewest people who gave half of the fixes and answers.": rows["absence_factor"]
        .notna()
        .any(),
    }
    line = " ".join(sign for sign, is_used in signs.items() if is_used)
    return [line] if line else []


def _wrapped(write: Callable[[str], None], text: str) -> None:
    write(textwrap.fill(text, console().width, break_on_hyphens=False))
