"""The rows of a labelled sheet, as spreadsheets and people save it."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from graphkit.exceptions import BadInput
from graphkit.sources.files.streams import Stream, as_text, as_utf8
from graphkit.sources.files.values import plain_key

MAX_BYTES = 500_000_000

_TITLE_LINES = 50
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NEEDED = ("topic_id", "intent", "outcome", "fix_post")
_COLUMNS = {plain_key(name): name for name in (*_NEEDED, "last_post", "forum")} | {
    **dict.fromkeys(("topic", "id"), "topic_id"),
    **dict.fromkeys(("fix", "fixposts", "fixpostnumber"), "fix_post"),
}


class Row(NamedTuple):
    """The cells of the known columns, and where they stand."""

    place: str
    cells: dict[str, Any]


def frame_rows(frame: pd.DataFrame) -> Iterator[Row]:
    columns = _columns(map(str, frame.columns), "the DataFrame")
    values = frame.astype(object).where(frame.notna(), None).to_numpy()
    for index, cells in zip(frame.index, values, strict=True):
        yield Row(f"row {index}", {name: cells[at] for name, at in columns.items()})


def file_rows(file: Path) -> Iterator[Row]:
    """A cell may hold many lines, so a place names both the file's line and the spreadsheet's row."""
    lines = list(io.StringIO(_read(file), newline=""))
    above, delimiter = _find_header(file, lines)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    rows = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"{file}: line {above + 1}"
    try:
        for number, cells in enumerate(rows, above + 1):
            if number == above + 1:
                header, columns = cells, _columns(cells, place)
            elif cells != header:
                yield Row(place, {name: cells[at] for name, at in columns.items() if at < len(cells)})
            line = above + rows.line_num + 1
            place = f"{file}: line {line}" + f" (row {number + 1})" * (line != number + 1)
    except csv.Error:
        raise BadInput(f"{place}: a quotation mark is out of place, or the file is cut off") from None


def _read(file: Path) -> str:
    with file.open("rb") as opened:
        data = as_utf8(Stream(opened.read)).read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"{file}: a file of labels may hold at most {MAX_BYTES:,} bytes")
    if data.startswith(_WORKBOOKS):
        raise BadInput(f"{file} is a workbook or an archive. Save the sheet as CSV.")
    return as_text(data)


def _find_header(file: Path, lines: list[str]) -> tuple[int, str]:
    """How many lines stand above the first that names two of the columns, and its delimiter."""
    for number, line in enumerate(lines[:_TITLE_LINES]):
        for delimiter in ",;\t|":
            if len({_COLUMNS.get(plain_key(name)) for name in line.split(delimiter)} & {*_NEEDED}) > 1:
                return number, delimiter
    raise BadInput(f"{file}: no line names the columns {', '.join(_NEEDED)}, as `review --write` does")


def _columns(header: Iterable[str], place: str) -> dict[str, int]:
    """Where each known column stands."""
    names = [_COLUMNS.get(plain_key(name)) for name in header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise BadInput(f"{place}: two columns stand for {twice[0]}; rename or remove one")
    if lacking := [name for name in _NEEDED if name not in names]:
        raise BadInput(f"{place}: there is no column {lacking[0]}")
    return {name: at for at, name in enumerate(names) if name}
