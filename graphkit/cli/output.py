"""Prints results as a table, JSON, CSV, Markdown or LaTeX. Whatever forum text holds, it stays text."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from graphkit.cli import streams
from graphkit.cli.options import Format
from graphkit.reports.declaration import Column
from graphkit.reports.fields import in_words
from graphkit.text.safe import printable, spreadsheet_safe

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import Console

    from graphkit.cli.documents import Document

_PIPED_WIDTH = 160
_NARROWEST_TEXT = 24


def say(text: str = "") -> None:
    """A line of the result, on standard output."""
    print(printable(text))


def say_styled(text: str, style: str) -> None:
    """`say` in a style of rich's, such as `bold` or `green`."""
    console().print(printable(text), style=style, soft_wrap=True)


def note(text: str) -> None:
    """A line about the result, on standard error."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def warn(text: str) -> None:
    note(f"Warning: {text}")


def console() -> Console:
    """A rich console that reads no markup."""
    from rich.console import Console

    width = shutil.get_terminal_size((_PIPED_WIDTH, 24)).columns
    return Console(markup=False, emoji=False, highlight=False, width=width)


def document(format: Format) -> Document:
    from graphkit.cli.documents import Document

    return Document(format)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=_json_value))


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows as dicts of plain Python values. The import is late, so that `--help` needs no pandas."""
    from graphkit.model.frames import plain_records

    return plain_records(frame)


def print_rows(
    frame: pd.DataFrame, format: Format, limit: int = 0, columns: Sequence[str | Column] | None = None
) -> None:
    """Print the first `limit` rows (0: all). JSON and CSV hold every field; the table shows `columns`."""
    shown = frame.iloc[: limit or None]
    if format is Format.JSON:
        print_json(records(shown))
    elif format is Format.CSV:
        _print_csv(shown)
    elif shown.empty:
        note("No rows.")
    else:
        rows = records(shown)
        declared = [Column(c) if isinstance(c, str) else c for c in columns or frame.columns]
        if any(row.get("corrected") is True for row in rows) and Column("corrected") not in declared:
            declared.append(Column("corrected", show=lambda corrected: "yes" if corrected else ""))
        if format.is_document:
            _print_in_document(rows, declared, format)
        else:
            _print_table(rows, declared)
        if (total := frame.attrs.get("total", len(frame))) > len(shown):
            note(f"{len(shown):,} of {total:,} rows; --limit 0 prints all.")


def print_record(record: Mapping[str, Any], format: Format, columns: Sequence[Column] = ()) -> None:
    """Print one object. The table shows `columns`, a line each, or else every field."""
    if format is Format.JSON:
        print_json(record)
    elif format is Format.CSV:
        import pandas as pd

        _print_csv(pd.DataFrame([record]))
    else:
        lines = {
            c.heading or in_words(c.field): _shown(c, record[c.field]) for c in columns or map(Column, record)
        }
        _print_lines(lines, format)


def _print_lines(lines: Mapping[str, str], format: Format) -> None:
    if format.is_document:
        from graphkit.cli.documents.table import TextColumn

        unlinked = [None] * len(lines)
        names, values = (
            TextColumn("measure", [*lines], unlinked),
            TextColumn("value", [*lines.values()], unlinked, True),
        )
        document(format).table([names, values])
        return
    width = max(map(len, lines), default=0)
    for heading, value in lines.items():
        say(f"{heading:{width}}  {value}")


def cell(value: Any) -> str:
    """A value as a table shows it, on one line."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, list):
        return ", ".join(map(cell, value)) or "-"
    return " ".join(str(value).split())


def _shown(column: Column, value: Any) -> str:
    return cell(value if value is None or not column.show else column.show(value))


def _json_value(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat().replace("+00:00", "Z")
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _print_csv(frame: pd.DataFrame) -> None:
    def flat(value: Any) -> Any:
        return (
            json.dumps(value, ensure_ascii=False, default=_json_value)
            if isinstance(value, list | dict)
            else value
        )

    streams.keep_exact()
    nested = {name: column.map(flat) for name, column in frame.items() if column.dtype == object}
    sys.stdout.write(
        printable(spreadsheet_safe(frame.assign(**nested)).to_csv(index=False, lineterminator="\n"))
    )


def _print_in_document(rows: list[dict[str, Any]], columns: list[Column], format: Format) -> None:
    from graphkit.cli.documents.table import TextColumn

    as_text = [
        TextColumn(
            column.heading or in_words(str(column.field)),
            [_shown(column, row[column.field]) for row in rows],
            [row.get(column.link or "") if row[column.field] is not None else None for row in rows],
            _is_number(column, rows),
            column.spare,
        )
        for column in columns
    ]
    if dropped := document(format).table(as_text):
        note(f"A page has no room for: {', '.join(dropped)}. --format csv has every field.")


def _is_number(column: Column, rows: list[dict[str, Any]]) -> bool:
    return any(type(row[column.field]) in (int, float) for row in rows)


def _print_table(rows: list[dict[str, Any]], columns: list[Column]) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table
    from rich.text import Text

    out = console()
    cells, widths = {}, {}
    for column in columns:
        values = [row[column.field] for row in rows]
        cells[column] = [streams.as_shown(printable(_shown(column, value))) for value in values]
        words = [*(column.heading or str(column.field)).split(), *cells[column]]
        widths[column] = max(map(cell_len, words))

    def needed(some: list[Column]) -> int:
        return sum(min(widths[column], _NARROWEST_TEXT) + 2 for column in some) - 2

    dropped: list[Column] = []
    while needed(columns) > out.width and (spare := [column for column in columns if column.spare]):
        columns.remove(spare[-1])
        dropped.insert(0, spare[-1])

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for column in columns:
        table.add_column(
            Text(printable(column.heading or str(column.field))),
            justify="right" if _is_number(column, rows) else "left",
            width=widths[column] if widths[column] <= _NARROWEST_TEXT else None,
            overflow="fold",
        )
    for row in zip(*(cells[column] for column in columns), strict=True):
        table.add_row(*map(Text, row))
    out.print(table)
    if dropped:
        names = ", ".join(column.heading or column.field for column in dropped)
        note(f"A wider terminal, or --format csv, also shows: {names}.")
