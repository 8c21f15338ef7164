"""The looks of outcomes, and the rows of a ranking.

Outcomes differ in lightness and hatching, and lines in their markers, so no meaning rests on hue alone.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from graphkit.backends.figures.canvas import LINE, SMALL, TEXT_WIDTH, Plot
from graphkit.exceptions import NotFound
from graphkit.model.tables import Tables
from graphkit.reports.view import what_exists

DARK, ORANGE = "#0b3c78", "#d55e00"
MOST_ROWS = 50  # More would not fit on a page.
FIRST: dict[str, Any] = {"color": DARK, "marker": "o"}
SECOND: dict[str, Any] = {"color": ORANGE, "marker": "s", "linestyle": "--"}

_FILLS: dict[str, dict[str, Any]] = {
    "accepted": {"label": "solved, marked", "facecolor": DARK},
    "inferred": {"label": "solved, confirmed", "facecolor": "#3f8fc9"},
    "unconfirmed": {"label": "answered, unconfirmed", "facecolor": "#a9d1ea"},
    "unresolved": {
        "label": "no fix or answer",
        "facecolor": "#fdebdc",
        "edgecolor": ORANGE,
        "hatch": "//////",
    },
    "other": {"label": "not a request", "facecolor": "white", "edgecolor": "#777777"},
}
_BAR, _GAP = 0.095, 0.07  # Inches.


def require_rows(rows: pd.DataFrame, tables: Tables, otherwise: str) -> None:
    if rows.empty:
        raise NotFound(f"Nothing to draw. {what_exists(tables) or otherwise}")


def first_rows(rows: pd.DataFrame, limit: int | None, default: int = 20) -> pd.DataFrame:
    return rows.head(default if limit is None else min(limit or MOST_ROWS, MOST_ROWS))


def part_of(shown: Sized, every: Sized) -> str:
    """What a title adds when some are left out."""
    return f": the first {len(shown)} of {len(every):,}" if len(shown) < len(every) else ""


def with_unresolved(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(
        unresolved=rows["requests"] - rows[["accepted", "inferred", "unconfirmed"]].sum(axis=1)
    )


def stack(bar: Callable[..., Any], places: Any, rows: pd.DataFrame, thickness: float) -> np.ndarray:
    """Stack the outcomes that the rows have with `Axes.bar` or `Axes.barh`, and return the totals."""
    totals = np.zeros(len(rows))
    for name, fill in _fills(rows).items():
        counts = rows[name].to_numpy(float)
        some = counts > 0
        bar(np.asarray(places)[some], counts[some], thickness, totals[some], **fill)
        totals += counts
    return totals


def outcome_keys(rows: pd.DataFrame) -> list[Patch]:
    return [Patch(**fill) for fill in _fills(rows).values()]


def _fills(rows: pd.DataFrame) -> dict[str, dict[str, Any]]:
    return {
        name: {"linewidth": 0.4 * (name == "other"), **fill}
        for name, fill in _FILLS.items()
        if name in rows and rows[name].any()
    }


def count_axis(axis: Any, label: str, ticks: int = 5) -> None:
    axis.set_label_text(label)
    axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def labelled_rows(
    figure: Plot, axes: Axes, labels: Sequence[str], bar: float = _BAR, tails: Sequence[str] = ()
) -> tuple[np.ndarray, float]:
    """Write each label above the room for its bar. Returns the bars' middles, and the height of all.

    A label has the figure's whole width, which an error message needs. The vertical unit is the inch.
    """
    middles, depth = [], 0.0
    for label, tail in zip_longest(labels, tails, fillvalue=""):
        words = figure.lettering.fitted(label, TEXT_WIDTH - 6, SMALL, lines=2, tail=tail)
        depth += _GAP + LINE * (1 + words["s"].count("\n"))
        axes.text(
            0.008, depth - 0.01, **words, va="bottom", transform=axes.get_yaxis_transform(), in_layout=False
        )
        middles.append(depth + bar / 2)
        depth += bar
    axes.set(ylim=(depth + _GAP, 0), yticks=[])
    return np.array(middles), depth + _GAP


def bar_rows(figure: Plot, axes: Axes, labels: Sequence[str], rows: pd.DataFrame, unit: str) -> float:
    """A stacked bar with its total for each row, and a legend. Returns the inches that they need."""
    middles, height = labelled_rows(figure, axes, labels)
    totals = stack(axes.barh, middles, rows, _BAR)
    for middle, total in zip(middles, totals, strict=True):
        axes.annotate(f"{total:,.0f}", (total, middle), (2, -0.5), textcoords="offset points", va="center")
    axes.set_xlim(0, totals.max() * 1.15)
    count_axis(axes.xaxis, unit)
    return height + 0.4 + legend_below(figure, outcome_keys(rows))


def legend_below(figure: Plot, keys: Sequence[Any]) -> float:
    """Put a legend of two columns under the figure, and return its height in inches."""
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return 0.1 + 1.1 * LINE * ((len(keys) + 1) // 2)
