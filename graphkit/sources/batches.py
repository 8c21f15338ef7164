"""Batches of questions for `ask`: files of JSON or CSV, DataFrames, and lists."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from graphkit.exceptions import BadArgument, BadInput
from graphkit.sources.files.archives import members
from graphkit.sources.files.paths import find_files
from graphkit.sources.files.pieces import Fault
from graphkit.sources.files.sheets import sheet_rows, whole_text
from graphkit.sources.files.values import is_missing, plain_key

Row = dict[str, Any]

# The names that each field may have, as plain keys. The first that holds a value counts.
_NAMES = {
    "id": ("id", "questionid"),
    "title": ("title", "subject"),
    "body": ("body", "question", "text", "raw", "cooked", "content"),
    "username": ("username", "user", "author", "asker"),
}
_WORDS = {*_NAMES["title"], *_NAMES["body"]}
_COLUMNS = {name for names in _NAMES.values() for name in names}
_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff\x1a\x1e]|(?:#|//|```)[^\n{]*(?=\n|\Z))*+")


def read_batch(path: Path) -> list[Row]:
    """The questions in a file, which may be compressed, or in a folder or archive; `-` is standard input."""
    rows: list[Row] = []
    for file in find_files([path]):
        for member in members(file, lambda size: None):
            if isinstance(member, Fault):
                raise BadInput(f"{member.file}: {member}")
            text = whole_text(member.name, member.stream)
            is_json = text.lstrip().startswith("[") or text[_skip(text, 0) :][:1] in "{"
            rows += (_json_rows if is_json else _csv_rows)(member.name, text)
    return rows


def batch_rows(given: str | Mapping[str, Any] | Iterable[Any] | pd.DataFrame) -> list[Row]:
    """The `id`, `title`, `body` and `username` of each question. A DataFrame's index stands in for ids."""
    if isinstance(given, pd.DataFrame):
        given = [
            {"questionid": at, **row} for at, row in zip(given.index, given.to_dict("records"), strict=True)
        ]
    elif isinstance(given, str | Mapping):
        given = [given]
    rows = [dict(each) if hasattr(each, "keys") else {"body": each} for each in given]
    if any(rows) and not any(map(_has_words, rows)):
        seen = ", ".join(str(key) for key in next(filter(None, rows)) if key != "questionid")
        raise BadArgument(f"A question needs a `title` or a `body`. These have: {seen or 'nothing'}.")
    return list(map(_fields, rows))


def _has_words(row: Iterable[Any]) -> bool:
    return any(plain_key(str(key)) in _WORDS for key in row)


def _fields(row: Row) -> Row:
    """An empty cell may be None, NaN, or the text that pandas or a database writes for those."""
    filled = {
        plain_key(str(key)): value
        for key, value in row.items()
        if pd.isna(value) is not True and not (isinstance(value, str) and key != "id" and is_missing(value))
    }
    return {field: next((filled[n] for n in names if n in filled), None) for field, names in _NAMES.items()}


def _skip(text: str, at: int) -> int:
    between = _BETWEEN.match(text, at)
    return between.end() if between else at


def _json_rows(name: str, text: str) -> Iterator[Row]:
    """JSON Lines, arrays and joined files are one case: values with brackets and commas between them."""
    decoder, at = json.JSONDecoder(strict=False), 0
    has_cells = re.match(r'\s*\[\s*\[\s*"', text)  # A table without column names: a string is no question.
    while (at := _skip(text, at)) < len(text):
        try:
            value, end = decoder.raw_decode(text, at)
            rows, cause = _unwrapped(value), "expected an object with a title or a body"
        except (ValueError, RecursionError) as error:
            rows, cause = [{}], f"not valid JSON ({getattr(error, 'msg', 'too deep or too large')})"
        if has_cells or not all(map(_has_words, rows)):
            line = text.count("\n", 0, at) + 1
            raise BadInput(f"{name}: line {line}: {cause}")
        yield from rows
        at = end


def _unwrapped(value: Any) -> list[Row]:
    """The questions in a value: itself, a table as `DataFrame.to_json` writes it, or its one list."""
    if not isinstance(value, dict):
        return [{"body": value} if isinstance(value, str) else {}]
    if _has_words(value):
        is_table = all(isinstance(column, dict | list) for column in value.values())
        return list(pd.DataFrame(value, dtype=object).to_dict("records")) if is_table else [value]
    lists = [inner for inner in value.values() if isinstance(inner, list)]
    return [row for inner in lists[0] for row in _unwrapped(inner)] if len(lists) == 1 else [value]


def _csv_rows(name: str, text: str) -> Iterator[Row]:
    rows = sheet_rows(name, text, _COLUMNS, least=1)
    place, header = next(rows, (name, []))
    if not _has_words(header):
        raise BadInput(f"{place}: expected JSON, or a CSV table with a title or a body column")
    for place, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise BadInput(f"{place}: more cells than columns; put quotation marks round cells with text")
        if any(cell.strip() for cell in cells):
            row = dict.fromkeys(header) | dict(zip(header, map(str.strip, cells), strict=False))
            yield {key: _id(cell) if plain_key(key) in _NAMES["id"] else cell for key, cell in row.items()}


def _id(cell: str | None) -> int | str | None:
    """A number stays one, as in JSON. pandas writes 7.0 in a column that has gaps."""
    whole = re.fullmatch(r"(0|[1-9][0-9]{0,14})(?:\.0)?", cell or "")
    return int(whole[1]) if whole else None if is_missing(cell) else cell
