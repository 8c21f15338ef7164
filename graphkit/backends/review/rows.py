"""The rows of a labelled sheet, as spreadsheets and people save it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from graphkit.exceptions import BadInput
from graphkit.sources.files.sheets import sheet_rows, whole_text
from graphkit.sources.files.streams import Stream
from graphkit.sources.files.values import plain_key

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
    with file.open("rb") as opened:
        rows = sheet_rows(str(file), whole_text(str(file), Stream(opened.read)), _COLUMNS.keys(), least=2)
    place, header = next(rows, ("", []))
    if not header:
        raise BadInput(f"{file}: no line names the columns {', '.join(_NEEDED)}, as `review --write` does")
    columns = _columns(header, place)
    for place, cells in rows:
        yield Row(place, {name: cells[at] for name, at in columns.items() if at < len(cells)})


def _columns(header: Iterable[str], place: str) -> dict[str, int]:
    """Where each known column stands."""
    names = [_COLUMNS.get(plain_key(name)) for name in header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise BadInput(f"{place}: two columns stand for {twice[0]}; rename or remove one")
    if lacking := [name for name in _NEEDED if name not in names]:
        raise BadInput(f"{place}: there is no column {lacking[0]}")
    return {name: at for at, name in enumerate(names) if name}
