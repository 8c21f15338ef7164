"""From inputs to pieces of work of about the same size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from graphkit.progress import Advance
from graphkit.sources.archives import Member, members
from graphkit.sources.dates import date_order, has_two_way_dates
from graphkit.sources.files import find_files
from graphkit.sources.formats import content
from graphkit.sources.limits import MB
from graphkit.sources.notes import Fault
from graphkit.sources.parts import Part, Piece

PIECE_BYTES = 2 * MB
_PAGE_WEIGHT = 4  # A byte of HTML is far more work than a byte of JSON.


def pieces(inputs: Sequence[Path | str], advance: Advance) -> Iterator[Piece]:
    """Stream files, folders, archives and `-` as pieces of a few megabytes, in bounded memory.

    `advance` is told of the bytes read from disk. Raises BadInput for a path that is not there.
    """
    piece: Piece = []
    size = 0
    for file in find_files(inputs):
        for member in members(file, advance):
            for part in [Part(member.file, faults=[member])] if isinstance(member, Fault) else _parts(member):
                piece.append(part)
                size += sum(len(item.data) for item in part.items) * (_PAGE_WEIGHT if part.is_page else 1)
                if size >= PIECE_BYTES:
                    yield piece
                    piece, size = [], 0
    if piece:
        yield piece


def _parts(member: Member) -> Iterator[Part]:
    """A file's parts. Those with dates like 01/02/2024 wait until some date shows which is the day."""
    waiting: list[Part] = []
    day_first = None
    for part in _cut(member):
        waiting.append(part)
        if day_first is None and part.items and (len(waiting) > 1 or has_two_way_dates(part.items[0].data)):
            day_first = date_order(item.data for item in part.items)
            if day_first is None:
                continue
        for ready in waiting:
            ready.day_first = day_first
            yield ready
        waiting = []
    yield from waiting


def _cut(member: Member) -> Iterator[Part]:
    items, is_page, other = content(*member)
    part, size = Part(member.name, is_page=is_page, other=other), 0
    for item in items:
        if isinstance(item, Fault):
            part.faults.append(item)
            continue
        if size >= PIECE_BYTES:
            yield part
            part, size = Part(member.name), 0
        part.items.append(item)
        size += len(item.data)
    yield part
