"""Makes a command of each report."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import offered, with_filters
from graphkit.cli.layouts.reports import Call, print_report
from graphkit.cli.options import DEFAULT_GRAPH, ColumnsOption, Format, FormatOption, GraphOption, LimitOption
from graphkit.cli.output import note, warn
from graphkit.reports import PLOTTED, REPORTS, find_report
from graphkit.reports.filters import FILTERS

_Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw a figure: .svg, .pdf or .png.")
]
_Anonymize = Annotated[
    bool, typer.Option("--anonymize", help="Replace people's names with aliases, in the rows and the figure.")
]
_FIGURE_OPTIONS = [
    Parameter("plot", Parameter.KEYWORD_ONLY, default=None, annotation=_Plot),
    Parameter("anonymize", Parameter.KEYWORD_ONLY, default=False, annotation=_Anonymize),
]


def report_command(name: str) -> Callable[..., None]:
    """The command for a report: its own options, then those of every report, then the filters."""
    report = find_report(name)
    takes = {parameter.name for parameter in report.parameters}

    def command(
        graph: GraphOption = DEFAULT_GRAPH,
        format: FormatOption = Format.TABLE,
        columns: ColumnsOption = None,
        **options: Any,
    ) -> None:
        limit, plot = options.pop("limit", 0), options.pop("plot", None)
        if plot:
            from graphkit.backends import figures

            figures.check(name, plot, options)
        elif "limit" in takes:  # The report may then do less work. A figure needs every row.
            options["limit"] = limit
        view = graphkit.load(graph).where(**{key: options.pop(key) for key in FILTERS if key not in takes})
        if options.pop("anonymize", False):
            from graphkit.reports.anonymize import anonymized

            view = graphkit.Graph(anonymized(view.tables))
        call = Call(name, view, options, format, limit, columns)
        if plot:
            _write_figure(call, plot)
        print_report(call)
        for caveat in view.caveats:
            note(caveat)

    example = f"Example: graphkit {name} {report.example}" if report.example else None
    command.__name__ = name
    command.__doc__ = "\n\n".join(filter(None, (REPORTS[name], inspect.getdoc(report.function), example)))
    own = offered(report.parameters)
    if report.limit is not None:
        own.append(Parameter("limit", Parameter.KEYWORD_ONLY, default=report.limit, annotation=LimitOption))
    if name in PLOTTED:
        own += _FIGURE_OPTIONS
    return with_filters(command, own)


def _write_figure(call: Call, file: Path) -> None:
    from graphkit.backends import figures

    figure = figures.plot(call.name, call.result, call.view.tables, call.options, call.limit, file)
    note(f"Wrote {file}.")
    if (missing := figure.lettering.missing) and file.suffix.lower() != ".svg":
        warn(
            f"no installed font has some characters of the labels, such as {min(missing)}, so they show as "
            "boxes. An SVG file keeps them as text."
        )
