"""The `evaluate` command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption
from graphkit.cli.output import document, note, print_rows, records, say
from graphkit.reports.declaration import Column

if TYPE_CHECKING:
    import pandas as pd

_LINE = "  {:33}{:>8}{:>10}{:>14}{:>10}"


@with_filters
def evaluate(
    check: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only marks, reviews, links, solvers or replies; repeatable."),
    ] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    **filters: Any,
) -> None:
    """Measure how often graphkit is right on this forum.

    It hides the forum's solved marks, links and reply targets, and counts how often they are found again.
    It also compares graphkit's uncorrected answers with the labels from `graphkit review`. The graph folder
    is not changed.

    Example: graphkit evaluate --check marks --since 2024
    """
    from graphkit.reports.view import what_exists

    view = graphkit.load(graph).where(**filters)
    scores = view.evaluate(check, progress=True)
    if format is Format.TABLE:
        _print_checks(scores)
    elif format.is_document:
        _write_checks(scores, format)
    else:
        print_rows(scores, format)
    for remark in filter(None, (what_exists(view.tables), *scores.attrs["notes"])):
        note(remark)


def _print_checks(scores: pd.DataFrame) -> None:
    from graphkit.reports.evaluation import CHECKS

    for name, rows in scores.groupby("check", sort=False):
        say(f"{CHECKS[name].heading}:")
        say(_LINE.format("", "cases", "graphkit", "95% interval", "baseline"))
        for row in records(rows):
            share, low, high, baseline = (_percent(row[key]) for key in ("share", "low", "high", "baseline"))
            say(_LINE.format(row["description"], f"{row['cases']:,}", share, f"{low} to {high}", baseline))
        say(f"  Baseline: {CHECKS[name].baseline_rule}.\n")


def _write_checks(scores: pd.DataFrame, format: Format) -> None:
    from graphkit.reports.evaluation import CHECKS

    columns = [
        Column("description", "measure"),
        Column("cases", show="{:,}".format),
        Column("share", "graphkit", _percent),
        Column("interval", "95% interval"),
        Column("baseline", show=_percent),
    ]
    for name, rows in scores.groupby("check", sort=False):
        intervals = [f"{_percent(row['low'])} to {_percent(row['high'])}" for row in records(rows)]
        document(format).heading(CHECKS[name].heading)
        print_rows(rows.assign(interval=intervals), format, 0, columns)
        document(format).paragraph(f"Baseline: {CHECKS[name].baseline_rule}.")


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
