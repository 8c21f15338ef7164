"""The `evaluate` command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption
from graphkit.cli.output import note, print_rows, say
from graphkit.reports.declaration import Column

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = [
    Column("description", "how often"),
    Column("cases", show="{:,}".format),
    Column("share", "graphkit", "{:.0%}".format),
    Column("interval", "95% interval"),
    Column("baseline", show="{:.0%}".format),
]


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
    else:
        print_rows(scores, format)
    for remark in filter(None, (what_exists(view.tables), *scores.attrs["notes"])):
        note(remark)


def _print_checks(scores: pd.DataFrame) -> None:
    from graphkit.reports.evaluation import CHECKS

    ends = zip(scores["low"], scores["high"], strict=True)
    scores = scores.assign(interval=[f"{low:.0%} to {high:.0%}" for low, high in ends])
    for name, rows in scores.groupby("check", sort=False):
        say(CHECKS[name].heading)
        print_rows(rows, Format.TABLE, columns=_COLUMNS)
        say(f"Baseline: {CHECKS[name].baseline_rule}.\n")
