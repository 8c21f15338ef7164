"""DataFrames and dicts as input. Each row goes on as a JSON object, to be read like any other record."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from graphkit.exceptions import BadArgument
from graphkit.sources.files.pieces import DICTS, FRAME, Fault, Item


class Records(NamedTuple):
    """Dicts and DataFrames, which may be readable only once, and what messages call them."""

    name: str
    values: Iterable[Any]

    def __str__(self) -> str:
        return self.name


Input = Path | str | Records


def gather(given: Any) -> list[Input]:
    """The paths and records in one input or an iterable of them. An iterator of records stays unread."""
    if _is_path(given) or _is_frame(given) or (hasattr(given, "keys") and not hasattr(given, "dtype")):
        given = [given]
    if isinstance(given, Iterator):
        first = list(islice(given, 1))
        given = chain(first, given)
        if first and not _is_path(first[0]):
            return [Records(FRAME if _is_frame(first[0]) else DICTS, given)]
    members = list(given)
    frames = [member for member in members if _is_frame(member)]
    dicts = [member for member in members if not (_is_path(member) or _is_frame(member))]
    return [
        *filter(_is_path, members),
        *(Records(FRAME + f" {n}" * (len(frames) > 1), [frame]) for n, frame in enumerate(frames, 1)),
        *([Records(DICTS, dicts)] if dicts else []),
    ]


def record_items(records: Records) -> Iterator[Item | Fault]:
    """Each dict or row, counted from 1."""
    for number, row in enumerate(chain.from_iterable(map(_rows, records.values)), 1):
        try:
            yield Item(number, _encoded(row))
        except (RecursionError, ValueError, TypeError) as error:
            yield Fault(records.name, f"cannot be written as JSON ({error})", number)


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "itertuples")


def _rows(value: Any) -> Iterator[dict[Any, Any]]:
    if _is_frame(value):
        levels = [name for name in value.index.names if name is not None and name not in value.columns]
        frame = value.reset_index(levels) if levels else value
        names = list(map(str, frame.columns))
        yield from (dict(zip(names, row, strict=True)) for row in frame.itertuples(index=False, name=None))
    elif hasattr(value, "keys"):
        yield dict(value)
    elif _is_path(value):
        raise BadArgument("An iterator must give either paths, or dicts and DataFrames. Use a list for both.")


def _encoded(row: dict[Any, Any]) -> bytes:
    try:
        return msgspec.json.encode(row, enc_hook=_plain)
    except (UnicodeError, TypeError, OverflowError):  # Half an emoji, or a key that is no text.
        return json.dumps(row, default=_plain, skipkeys=True).encode()


def _plain(value: Any) -> Any:
    """The values of pandas and NumPy. As text, their missing ones are `NaT` and `<NA>`."""
    if isinstance(value, date) or type(value).__name__ in ("NAType", "datetime64"):
        return None if str(value) in ("NaT", "<NA>") else str(value)
    if hasattr(value, "keys"):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
