"""The figures of the reports that rank things: a stacked bar for each of the first rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from graphkit.backends.figures.canvas import Plot
from graphkit.backends.figures.parts import bar_rows, first_rows, part_of, require_rows, with_unresolved
from graphkit.model.tables import Tables
from graphkit.reports.chains import PATTERNS
from graphkit.reports.fields import duration


def resolvers(every: pd.DataFrame, tables: Tables, options: Mapping[str, Any], limit: int | None) -> Plot:
    require_rows(every, tables, every.attrs["basis"])
    rows = first_rows(every, limit)
    labels = [f"{row.rank}. {row.username} (score {row.score:,.1f})" for row in rows.itertuples()]
    period = {f"answers {name}": str(when) for name, when in options.items() if when is not None}
    title = f"Resolvers by score{part_of(rows, every)}"
    return _ranking(title, {**tables.filters, **period}, labels, rows, "Requests resolved for others")


def errors(every: pd.DataFrame, tables: Tables, options: Mapping[str, Any], limit: int | None) -> Plot:
    require_rows(every, tables, "No topic here reports an error.")
    rows = first_rows(every, limit)
    labels = [f"(generic) {row.signature}" if row.generic else row.signature for row in rows.itertuples()]
    return _ranking(
        f"Errors{part_of(rows, every)}", tables.filters, labels, _of_topics(rows), "Topics that report it"
    )


def families(every: pd.DataFrame, tables: Tables, options: Mapping[str, Any], limit: int | None) -> Plot:
    require_rows(every, tables, "No topic here is in a family.")
    rows = first_rows(every, limit)
    title = f"Error families{part_of(rows, every)}"
    return _ranking(title, tables.filters, rows["label"].tolist(), _of_topics(rows), "Topics")


def chains(every: pd.DataFrame, tables: Tables, options: Mapping[str, Any], limit: int | None) -> Plot:
    require_rows(every, tables, "No request here has a fix or answer.")
    rows = first_rows(every, limit)
    labels = [
        f"{PATTERNS[row.pattern].capitalize()}: {row.share:.0%}"
        + (f", median {duration(row.median_hours_to_fix)}" if pd.notna(row.median_hours_to_fix) else "")
        for row in rows.itertuples()
    ]
    scope = {**tables.filters, **({"topic": str(options["topic"])} if options.get("topic") else {})}
    return _ranking("How the fix or answer came", scope, labels, rows, "Solved or answered requests")


def _of_topics(rows: pd.DataFrame) -> pd.DataFrame:
    return with_unresolved(rows).assign(other=rows["topics"] - rows["requests"])


def _ranking(
    title: str, scope: Mapping[str, str], labels: Sequence[str], rows: pd.DataFrame, unit: str
) -> Plot:
    figure = Plot()
    figure.head(title, scope, bar_rows(figure, figure.panels(1)[0], labels, rows, unit))
    return figure
