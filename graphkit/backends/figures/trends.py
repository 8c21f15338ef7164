"""The figures of `trends`: the forum over time, groups side by side, and groups over time."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from graphkit.analysis.trends.periods import MONTHS, Calendar
from graphkit.backends.figures import parts
from graphkit.backends.figures.canvas import LINE, SMALL, TEXT_WIDTH, Plot
from graphkit.backends.figures.parts import FIRST, SECOND
from graphkit.model.tables import Tables
from graphkit.reports.fields import in_words
from graphkit.reports.trends import leading

_GROUPS, _MOST_GROUPS = 5, 12  # Over time, each has a panel.
_MARKED_POINTS = 30  # With more periods, markers would hide the lines.
_DENSE: dict[str, Any] = {"markersize": 1.3, "linewidth": 0.7, "linestyle": "-"}
_SHARES = {"resolved_share": ("solved or answered", FIRST), "solved_share": ("solved", SECOND)}
_WAITS = {
    "median_hours_to_fix": ("time to fix", FIRST),
    "median_hours_to_first_reply": ("time to first reply", SECOND),
}
_PEOPLE = {"resolvers": ("all", FIRST), "new_resolvers": ("new", SECOND)}
_HOURS = {
    1 / 60: "1 min",
    1 / 6: "10 min",
    1: "1 h",
    6: "6 h",
    24: "1 d",
    168: "7 d",
    720: "30 d",
    8760: "1 y",
}
_PARTIAL: dict[str, Any] = {"facecolor": "#ececec", "linewidth": 0, "label": "shaded: partial period"}
_MARKS: dict[str, Any] = {"color": "black", "linewidth": 0.7, "linestyle": ":", "label": "solved marks begin"}

Series = dict[str, tuple[str, dict[str, Any]]]  # For each field, its name in the legend and its look.


def trends(rows: pd.DataFrame, tables: Tables, options: Mapping[str, Any], limit: int | None) -> Plot:
    by, group = rows.attrs["by"], in_words(rows.attrs["group"] or "")
    parts.require_rows(
        rows[rows["requests"] > 0], tables, f"No request here has a {group or 'place in a row'}."
    )
    figure, rows = Plot(), parts.with_unresolved(rows)
    if not by:
        title, height = _side_by_side(figure, rows[rows["requests"] > 0], group, limit)
    else:
        calendar = Calendar(by)
        rows["place"] = rows["period"].map({name: calendar.named(name) for name in rows["period"].unique()})
        if group:
            asked = rows[rows.groupby("group_id")["requests"].transform("sum") > 0]
            shown = leading(asked, _GROUPS if limit is None else min(limit or _MOST_GROUPS, _MOST_GROUPS))
            title = (
                f"Requests by {group}{parts.part_of(shown['group_id'].unique(), asked['group_id'].unique())}"
            )
            height = _groups_over_time(figure, shown)
        else:
            shown = leading(rows, limit or 0)
            title, height = "Requests over time", _over_time(figure, shown)
        first = shown["place"].min()
        keys = parts.outcome_keys(shown) + _mark_periods(figure, rows, first, calendar)
        _time_axis(figure, calendar, first, calendar.period_of(tables.now))
        height += 0.35 + parts.legend_below(figure, keys)
    figure.head(title, tables.filters, height)
    return figure


def _side_by_side(figure: Plot, every: pd.DataFrame, group: str, limit: int | None) -> tuple[str, float]:
    rows, [axes], room = parts.first_rows(every, limit, 12), figure.panels(1), 0.15
    names, sizes = (
        rows["group"].fillna("All requests"),
        [f" (n\xa0=\xa0{count:,})" for count in rows["requests"]],
    )
    middles, height = parts.labelled_rows(figure, axes, names.tolist(), room, sizes)
    for middle in middles[:-1]:
        axes.axhline(middle + 0.75 * room, color="#999999", linewidth=0.3)
    for shift, (field, (label, look)) in zip((-0.25, 0.25), _SHARES.items(), strict=True):
        share, low, high = (rows[field + end].to_numpy(float) for end in ("", "_low", "_high"))
        reach = np.clip([share - low, high - share], 0, None)
        dots: dict[str, Any] = look | {"linestyle": ""}
        axes.errorbar(share, middles + shift * room, xerr=reach, label=label, **dots)
    axes.set(xlim=(-0.015, 1.015), xlabel="Share of requests, with 95% interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="x")
    axes.spines["left"].set_visible(False)
    title = f"Outcomes by {group}{parts.part_of(rows, every)}" if group else "Outcomes"
    return title, height + 0.4 + parts.legend_below(figure, axes.get_legend_handles_labels()[0])


def _over_time(figure: Plot, rows: pd.DataFrame) -> float:
    """A panel each for requests, shares, waits and people. Returns their height in inches."""
    has_waits, has_people = bool(rows[list(_WAITS)].count().any()), bool(rows["resolvers"].any())
    requests, shares, *more = figure.panels(2 + has_waits + has_people)
    _requests(requests, rows)
    _lines(shares, rows, _SHARES)
    shares.set(ylim=(0, 1.04), yticks=[0, 0.25, 0.5, 0.75, 1], ylabel="Share (95% CI)")
    shares.yaxis.set_major_formatter(PercentFormatter(1, 0))
    if has_waits:
        _waits(more[0], rows)
    if has_people:
        _lines(more[-1], rows, _PEOPLE)
        more[-1].set_ylim(0, 1.1 * rows["resolvers"].max())
        parts.count_axis(more[-1].yaxis, "Resolvers", 4)
    return 1.15 * len(figure.axes)


def _groups_over_time(figure: Plot, rows: pd.DataFrame) -> float:
    """A panel for each group. Returns their height in inches."""
    groups, height = rows.groupby("group_id", sort=False), 0.0
    for axes, (_, own) in zip(figure.panels(len(groups)), groups, strict=True):
        _requests(axes, own)
        words = figure.lettering.fitted(own["group"].iloc[0], TEXT_WIDTH - 32, SMALL, lines=2)
        axes.set_title(words.pop("s"), **words)
        height += 0.8 + LINE * axes.get_title("left").count("\n")
    return height


def _requests(axes: Axes, rows: pd.DataFrame) -> None:
    totals = parts.stack(axes.bar, rows["place"], rows, 0.8 if np.ptp(rows["place"]) < 60 else 1)
    axes.set_ylim(0, max(totals.max(), 1) * 1.05)
    parts.count_axis(axes.yaxis, "Requests", 4)


def _lines(axes: Axes, rows: pd.DataFrame, series: Series, ceiling: float = math.nan) -> None:
    """A line for each field, over its intervals, which stand side by side.

    An interval without an upper end reaches the `ceiling`.
    """
    is_dense = rows[list(series)].count().max() > _MARKED_POINTS
    width = min(2.5, 190 / len(rows))  # Points: with many periods, the intervals join into a band.
    for side, (field, (label, look)) in zip((-1, 1), series.items(), strict=True):
        places = rows["place"].to_numpy(float)
        if f"{field}_low" in rows:
            places = places + (0 if is_dense else side * min(len(rows) / 130, 0.2))
            low, high = rows[f"{field}_low"], rows[f"{field}_high"].fillna(ceiling)
            axes.vlines(places, low, high, color=look["color"], alpha=0.3, linewidth=width, zorder=1.8)
        values = rows[field].to_numpy(float, na_value=np.nan)
        axes.plot(places, values, label=label, clip_on=False, **look | (_DENSE if is_dense else {}))
    axes.grid(axis="y")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)


def _waits(axes: Axes, rows: pd.DataFrame) -> None:
    """On a logarithmic scale, which begins at a minute. A median that was not reached leaves a gap."""
    hours = rows.filter(regex=r"^median_hours_to_(fix|first_reply)(_low|_high)?$").clip(lower=min(_HOURS))
    medians = hours[list(_WAITS)]
    least = max((tick for tick in _HOURS if tick < 1.3 * hours.min(axis=None)), default=min(_HOURS))
    most = min((tick for tick in _HOURS if tick > medians.max(axis=None)), default=medians.max(axis=None))
    axes.set_yscale("log")
    _lines(axes, hours.assign(place=rows["place"]), _WAITS, ceiling=most * 1.3)
    ticks = {tick: name for tick, name in _HOURS.items() if least <= tick <= most}
    axes.set_yticks(list(ticks), list(ticks.values()))
    axes.set(ylim=(least / 1.3, most * 1.3), ylabel="Median (95% CI)")
    axes.minorticks_off()


def _mark_periods(figure: Plot, rows: pd.DataFrame, first: int, calendar: Calendar) -> list[Any]:
    """Shade the periods that are partial, and rule off the start of marks. Returns their legend."""
    rows, keys = rows[rows["place"] >= first], list[Any]()
    for place in rows.loc[rows["partial"], "place"].unique():
        keys = [Patch(**_PARTIAL)]
        for axes in figure.axes:
            axes.axvspan(place - 0.5, place + 0.5, zorder=0, **_PARTIAL)
    if began := rows.attrs["marks_began"]:
        moment = pd.Timestamp(began, tz="UTC")
        place = calendar.period_of(moment)
        start, end = calendar.start(place), calendar.end(place)
        if first <= place <= rows["place"].max():
            keys.append(Line2D([], [], **_MARKS))
            for axes in figure.axes:
                axes.axvline(place - 0.5 + (moment - start) / (end - start), **_MARKS)
    return keys


def _time_axis(figure: Plot, calendar: Calendar, first: int, last: int) -> None:
    """Name a few of the periods."""
    axes, in_year = figure.axes[-1], 12 // MONTHS[calendar.unit]
    steps = [step for step in (1, 2, 3, 6) if step < in_year and in_year % step == 0]
    steps += [in_year * years for years in (1, 2, 5, 10, 20, 50, 100, 1000)]
    step = next(step for step in steps if (last - first) / step < (4 if step < in_year else 6))
    ticks = [period for period in range(first, last + 1) if period % step == 0]
    axes.set_xticks(ticks, [calendar.name(period)[: 4 if step >= in_year else None] for period in ticks])
    axes.set(
        xlim=(first - 0.6, last + 0.6), xlabel=f"{calendar.unit.capitalize()} in which the request began"
    )
    figure.align_ylabels()
