"""Cutting a CSV table into rows. Each row goes on as a JSON object, to be read like any other record."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from graphkit.sources.files import limits
from graphkit.sources.files.limits import MB
from graphkit.sources.files.pieces import Fault, Item
from graphkit.sources.files.signs import Signs
from graphkit.sources.files.streams import Stream, as_text
from graphkit.sources.files.values import plain_key

DELIMITERS = ",;\t|"
TITLE_LINES = 50  # A header is looked for in so many lines.

_TOTAL = re.compile(r"(?i)\W*(?:grand |sub)?(?:totals?|sum)\W*")
_REMARK = re.compile(r"(?i)\W*(?:grand |sub)?(?:total|sum|source|note|export)|\(?\d+ rows|#")


class Header(NamedTuple):
    """The row of column names."""

    line: int
    delimiter: str
    names: list[str]


def find_header(head: bytes, signs: Signs) -> Header | None:
    """The first row that names two of the wanted columns. Titles and empty rows may stand above it."""
    for number, line in enumerate(head.splitlines()[:TITLE_LINES], 1):
        for delimiter in DELIMITERS:
            names = next(csv.reader([as_text(line)], delimiter=delimiter, skipinitialspace=True), [])
            named = {plain_key(name) for name in names if re.fullmatch(r"[\ufeff#\w\s.*:-]+", name)}
            if len(named & signs.columns) > 1:
                return Header(number, delimiter, names)
    return None


def first_row(head: bytes) -> list[str]:
    """The cells of the first line, if they all look like the names of columns."""
    line = as_text(head.partition(b"\n")[0])
    names = [name.strip('" \r') for name in line.split(max(DELIMITERS, key=line.count))]
    return names if all(re.fullmatch(r"[\w .:-]{0,40}", name) for name in names) else []


def csv_items(file: str, stream: Stream, header: Header, signs: Signs) -> Iterator[Item | Fault]:
    """Each whole row under the header, and a fault for each damaged one."""
    keys = [key for key in map(plain_key, header.names) if key in signs.columns]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        name = next(name for name in header.names if plain_key(name) == twice)
        yield Fault(file, f"two columns are called {name}; rename or remove one", header.line)
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    lines = _Lines(stream, header.line)
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    damaged = 0
    while damaged < limits.DAMAGED_PLACES:
        line = header.line + rows.line_num + 1
        try:
            if (row := next(rows, None)) is None:
                return
            if _is_data(row, header, closed=lines.closed):
                yield Item(line, msgspec.json.encode(dict(zip(header.names, row, strict=False))))
        except csv.Error as error:
            damaged += 1
            cause = "cut off, or a quotation mark is never closed" if "end of data" in str(error) else error
            yield Fault(file, f"bad row: {cause}", line)
    yield Fault(file, f"given up at line {line}, after {damaged:,} damaged rows")


def _is_data(row: list[str], header: Header, *, closed: bool) -> bool:
    """False for an empty row, a repeated header, units, totals or remarks. Raises csv.Error for a bad row."""
    width, filled = len(header.names), [cell for cell in row if cell.strip()]
    if not filled or list(map(plain_key, row[:2])) == list(map(plain_key, header.names[:2])):
        return False
    said = " ".join(filled)
    is_remark = _TOTAL.fullmatch(filled[0]) or (len(filled) < min(3, width) and _REMARK.match(said))
    if "<" not in said and (is_remark or not re.search(r"\d", said)):
        return False
    if len(row) < width and not closed:
        raise csv.Error(f"cut off after {len(row)} of {width} cells")
    if any(cell.strip() for cell in row[width:]):
        raise csv.Error(f"{len(row)} cells under {width} columns; put quotation marks round cells with text")
    return True


class _Lines:
    """The lines after the header. `closed` says whether the last one given ended with a line break."""

    def __init__(self, stream: Stream, skipped: int) -> None:
        self.closed = True
        self._stream = stream
        self._skipped = skipped

    def __iter__(self) -> Iterator[str]:
        rest, number = b"", 0
        while rest or self._stream.peek(1):
            more = self._stream.read(max(MB, len(rest)))
            lines = (rest + more).splitlines(keepends=True)
            rest = lines.pop() if more else b""
            for line in lines:
                number += 1
                self.closed = line.endswith((b"\n", b"\r"))
                if number > self._skipped:
                    yield as_text(line)
            if len(rest) > limits.RECORD_BYTES:
                raise csv.Error(f"over {limits.RECORD_BYTES // MB} MB, which is the limit")
