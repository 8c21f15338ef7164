"""The options of the reports that can be drawn."""

from __future__ import annotations

from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.backends import figures
from graphkit.cli.output import note, warn

if TYPE_CHECKING:
    from graphkit.graph import Graph

_Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw a figure: .svg, .pdf or .png.")
]
_Anonymize = Annotated[
    bool, typer.Option("--anonymize", help="Replace people's names with aliases, in the rows and the figure.")
]
FIGURE_OPTIONS = [
    Parameter("plot", Parameter.KEYWORD_ONLY, default=None, annotation=_Plot),
    Parameter("anonymize", Parameter.KEYWORD_ONLY, default=False, annotation=_Anonymize),
]


def without_names(view: Graph) -> Graph:
    from graphkit.reports.anonymize import anonymized

    return graphkit.Graph(anonymized(view.tables))


def write_figure(view: Graph, report: str, file: Path, limit: int | None, options: dict[str, Any]) -> None:
    own = {name: value for name, value in options.items() if name != "limit"}
    missing = figures.plot(view.tables, report, file, limit, own).lettering.missing
    note(f"Wrote {file}.")
    if missing and file.suffix.lower() != ".svg":
        warn(
            f"no installed font has some characters of the labels, such as {min(missing)}, so they show as "
            "boxes. An SVG file keeps them as text."
        )
