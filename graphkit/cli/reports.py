"""Makes a command of each report."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import TYPE_CHECKING, Any

import graphkit
from graphkit.backends import figures
from graphkit.cli.columns import ColumnsOption, print_columns
from graphkit.cli.declared import offered, with_filters
from graphkit.cli.families import print_families
from graphkit.cli.figures import FIGURE_OPTIONS, without_names, write_figure
from graphkit.cli.fixes import print_fixes
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption, LimitOption
from graphkit.cli.output import document, note, print_record, print_rows, say
from graphkit.cli.threads import print_thread, print_tree, write_thread
from graphkit.cli.trends import print_trends
from graphkit.reports import REPORTS, find_report
from graphkit.reports.declaration import Report
from graphkit.reports.filters import FILTERS

if TYPE_CHECKING:
    import pandas as pd

    from graphkit.graph import Graph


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
        limit = options.get("limit", 0) if "limit" in takes else options.pop("limit", 0)
        if plot := options.pop("plot", None):
            figures.check(name, plot)
        view = graphkit.load(graph).where(**{key: options.pop(key) for key in FILTERS if key not in takes})
        if options.pop("anonymize", False):
            view = without_names(view)
        if plot:
            write_figure(view, name, plot, limit, options)
        if name == "chains" and options["topic"] is None and format not in (Format.JSON, Format.CSV):
            options["one_per_topic"] = True  # Otherwise one thread would fill the table.
        if columns is not None or not _drawn(name, view, options, format, limit):
            # `trends` has applied its limit, which counts groups or periods.
            _print(report, report(view.tables, **options), format, 0 if name == "trends" else limit, columns)
        for caveat in view.caveats:
            note(caveat)

    example = f"Example: graphkit {name} {report.example}" if report.example else None
    command.__name__ = name
    command.__doc__ = "\n\n".join(filter(None, (REPORTS[name], inspect.getdoc(report.function), example)))
    limit = Parameter("limit", Parameter.KEYWORD_ONLY, default=report.limit, annotation=LimitOption)
    own = [*offered(report.parameters), *[limit] * (report.limit is not None)]
    return with_filters(command, own + FIGURE_OPTIONS * (name in figures.PLOTTED))


def _drawn(name: str, view: Graph, options: dict[str, Any], format: Format, limit: int) -> bool:
    """Draw what a table would cut short, if this report has such a layout."""
    if name == "trends" and format not in (Format.JSON, Format.CSV):
        print_trends(view.trends(**options), format, limit)
    elif name == "thread" and format.is_document:
        write_thread(view.thread(options["topic"]), document(format), view.base_url)
    elif format is not Format.TABLE:
        return False
    elif name == "fixes":
        print_fixes(view.fixes(**options), limit)
    elif name == "families" and "family" in view.tables.filters:
        print_families(view, limit)
    elif name == "thread":
        print_thread(view.thread(options["topic"]))
    elif name == "chains" and not (options["topic"] is None or options["to_solution"] or options["patterns"]):
        print_tree(view.thread(options["topic"]))
    else:
        return False
    return True


def _print(
    report: Report, result: pd.DataFrame | dict[str, Any], format: Format, limit: int, names: str | None
) -> None:
    if names is not None:
        print_columns(result, names, report.columns, format, limit)
    elif isinstance(result, dict):
        print_record(result, format, report.columns)
    elif not report.sections:
        print_rows(result, format, limit, [column for column in report.columns if column.field in result])
    elif format in (Format.JSON, Format.CSV):
        print_rows(result.groupby("kind").head(limit) if limit else result, format)
    else:
        for kind, (heading, columns) in report.sections.items():
            rows = result[result["kind"] == kind]
            (document(format).heading if format.is_document else say)(f"{heading}: {len(rows) or 'none'}")
            if len(rows):
                print_rows(rows, format, limit, columns)
            if not format.is_document:
                say()
    if not isinstance(result, dict) and (basis := result.attrs.get("basis")):
        note(basis)
