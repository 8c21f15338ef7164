"""Small files that people write or save from a spreadsheet. Any damage in one is an error."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Set

from graphkit.exceptions import BadInput
from graphkit.sources.files.csv_items import DELIMITERS, TITLE_LINES
from graphkit.sources.files.streams import Stream, as_text, as_utf8
from graphkit.sources.files.values import plain_key

MAX_BYTES = 500_000_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def whole_text(name: str, stream: Stream) -> str:
    """All of a stream, in any of the encodings that a dump may have."""
    data = as_utf8(stream).read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: it may hold at most {MAX_BYTES:,} bytes")
    if stream.fault:
        raise BadInput(f"{name}: {stream.fault}")
    if data.startswith(_WORKBOOKS):
        raise BadInput(f"{name} is a workbook or an archive. Save the sheet as CSV.")
    return as_text(data)


def sheet_rows(name: str, text: str, columns: Set[str], least: int) -> Iterator[tuple[str, list[str]]]:
    """The place and cells of the header, and then of each row. There are none if no line is a header.

    The header is the line that names most of the `columns`, which are plain keys. It must name `least`.
    A cell may hold many lines, so a place names both the file's line and the spreadsheet's row.
    """
    lines = list(io.StringIO(text, newline=""))
    known = {
        (above, delimiter): len(columns & set(map(plain_key, line.split(delimiter))))
        for above, line in enumerate(lines[:TITLE_LINES])
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True)
    }
    if max(known.values(), default=0) < least:
        return
    above, delimiter = max(known, key=known.__getitem__)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    rows = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    place, header = f"{name}: line {above + 1}", None
    try:
        for number, cells in enumerate(rows, above + 2):
            if cells != header:
                yield place, cells
            header, line = header or cells, above + rows.line_num + 1
            place = f"{name}: line {line}" + f" (row {number})" * (line != number)
    except csv.Error:
        raise BadInput(f"{place}: a quotation mark is out of place, or the file is cut off") from None
