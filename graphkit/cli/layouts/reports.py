"""Chooses the layout of a report's result. It is a table, unless `_LAYOUTS` names another.

Each layout imports what it draws with, so that a command loads only its own.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graphkit.cli.options import Format
from graphkit.cli.output import document, note, print_record, print_rows, say
from graphkit.reports import find_report
from graphkit.reports.declaration import Report

if TYPE_CHECKING:
    import pandas as pd

    from graphkit.graph import Graph


@dataclass(frozen=True)
class Call:
    """One use of a report's command: what to work out, and how the user wants it printed."""

    name: str
    view: Graph
    options: dict[str, Any]  # The arguments of the report's function.
    format: Format
    limit: int | None  # 0 prints all. None leaves the choice to the layout.
    columns: str | None  # As given with --columns.

    @cached_property
    def result(self) -> Any:
        """It is worked out once, for both the figure and the table."""
        return find_report(self.name)(self.view.tables, **self.options)

    @property
    def for_terminal(self) -> bool:
        """Whether it is read in the terminal, and the user chose no columns."""
        return self.format is Format.TABLE and self.columns is None

    @property
    def for_document(self) -> bool:
        """Whether it goes into a document, and the user chose no columns."""
        return self.format.is_document and self.columns is None


def print_report(call: Call) -> None:
    _LAYOUTS.get(call.name, _table)(call)


def _table(call: Call) -> None:
    _print_table(call, call.result, call.limit or 0)


def _chains(call: Call) -> None:
    topic = call.options["topic"]
    if call.options["patterns"]:
        _table(call)
    elif topic is None and not call.format.is_data:  # Otherwise one thread would fill the table.
        _table(replace(call, options=call.options | {"one_per_topic": True}))
    elif call.for_terminal and not call.options["to_solution"]:
        from graphkit.cli.layouts.threads import print_tree

        print_tree(call.view.thread(topic))
    else:
        _table(call)


def _families(call: Call) -> None:
    if call.for_terminal and "family" in call.view.tables.filters:
        from graphkit.cli.layouts.families import print_families

        print_families(call.result, call.view, call.limit or 0)
    else:
        _table(call)


def _fixes(call: Call) -> None:
    from graphkit.cli.layouts.fixes import print_fixes

    if call.for_terminal:
        print_fixes(call.result, call.limit or 0)
    else:
        _table(call)


def _thread(call: Call) -> None:
    from graphkit.cli.layouts.threads import print_thread, write_thread

    if call.for_terminal:
        print_thread(call.result)
    elif call.for_document:
        write_thread(call.result, document(call.format), call.view.base_url)
    else:
        _table(call)


def _trends(call: Call) -> None:
    """Here the limit counts groups or periods, not rows."""
    from graphkit.cli.layouts.trends import print_trends
    from graphkit.reports.trends import leading

    rows = leading(call.result, call.limit or 0)
    if call.for_terminal or call.for_document:
        print_trends(rows, call.format, call.limit)
    else:
        _print_table(call, rows, limit=0)


_LAYOUTS = {"chains": _chains, "families": _families, "fixes": _fixes, "thread": _thread, "trends": _trends}


def _print_table(call: Call, result: pd.DataFrame | dict[str, Any], limit: int) -> None:
    """Print the columns or sections that the report declares, and then what its result rests on."""
    report, format = find_report(call.name), call.format
    if call.columns is not None:
        from graphkit.cli.layouts.columns import print_columns

        print_columns(result, call.columns, report.columns, format, limit)
    elif isinstance(result, dict):
        print_record(result, format, report.columns)
    elif report.sections:
        _print_sections(result, report, format, limit)
    else:
        print_rows(result, format, limit, [column for column in report.columns if column.field in result])
    if not isinstance(result, dict) and (basis := result.attrs.get("basis")):
        note(basis)


def _print_sections(result: pd.DataFrame, report: Report, format: Format, limit: int) -> None:
    """The limit is for each `kind` of row."""
    if format.is_data:
        print_rows(result.groupby("kind").head(limit) if limit else result, format)
        return
    for kind, (heading, columns) in report.sections.items():
        rows = result[result["kind"] == kind]
        (document(format).heading if format.is_document else say)(f"{heading}: {len(rows) or 'none'}")
        if len(rows):
            print_rows(rows, format, limit, columns)
        if not format.is_document:
            say()
