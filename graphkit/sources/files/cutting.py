"""From inputs to pieces of work of about the same size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from graphkit.progress import Advance
from graphkit.sources.files.archives import members
from graphkit.sources.files.dates import date_order, has_two_way_dates
from graphkit.sources.files.formats import Content, content
from graphkit.sources.files.in_memory import Input, Records, record_items
from graphkit.sources.files.limits import MB
from graphkit.sources.files.paths import find_files
from graphkit.sources.files.pieces import Fault, Piece, Section
from graphkit.sources.files.signs import Signs

PIECE_BYTES = 2 * MB
_PAGE_WEIGHT = 4  # A byte of HTML is far more work than a byte of JSON.


def pieces(inputs: Sequence[Input], advance: Advance, signs: Signs) -> Iterator[Piece]:
    """Stream files, folders, archives, `-` and records as pieces of a few megabytes, in bounded memory.

    `advance` is told of the bytes read from disk. Raises BadInput for a path that is not there.
    """
    piece: Piece = []
    size = 0
    for name, found in _contents(inputs, advance, signs):
        for section in _sections(name, found):
            piece.append(section)
            size += sum(len(item.data) for item in section.items) * (_PAGE_WEIGHT if section.is_page else 1)
            if size >= PIECE_BYTES:
                yield piece
                piece, size = [], 0
    if piece:
        yield piece


def _contents(inputs: Sequence[Input], advance: Advance, signs: Signs) -> Iterator[tuple[str, Content]]:
    for file in find_files([given for given in inputs if not isinstance(given, Records)]):
        for member in members(file, advance):
            if isinstance(member, Fault):
                yield member.file, Content(iter([member]))
            else:
                yield member.name, content(*member, signs)
    for given in inputs:
        if isinstance(given, Records):
            yield given.name, Content(record_items(given))


def _sections(name: str, found: Content) -> Iterator[Section]:
    """A file's sections. Those with dates like 01/02/2024 wait until some date shows which is the day."""
    waiting: list[Section] = []
    day_first = None
    for section in _cut(name, found):
        waiting.append(section)
        if (
            day_first is None
            and section.items
            and (len(waiting) > 1 or has_two_way_dates(section.items[0].data))
        ):
            day_first = date_order(item.data for item in section.items)
            if day_first is None:
                continue
        for ready in waiting:
            ready.day_first = day_first
            yield ready
        waiting = []
    yield from waiting


def _cut(name: str, found: Content) -> Iterator[Section]:
    items, is_page, other = found
    section, size = Section(name, is_page=is_page, other=other), 0
    for item in items:
        if isinstance(item, Fault):
            section.faults.append(item)
            continue
        if size >= PIECE_BYTES:
            yield section
            section, size = Section(name), 0
        section.items.append(item)
        size += len(item.data)
    yield section
