"""From inputs to pieces of work: each file is recognised by its content and cut into records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from graphkit.progress import Advance
from graphkit.sources.archives import members
from graphkit.sources.files import find_files
from graphkit.sources.json_items import json_items
from graphkit.sources.limits import MB
from graphkit.sources.notes import Fault
from graphkit.sources.parts import Part, Piece
from graphkit.sources.streams import as_utf8

PIECE_BYTES = 2 * MB


def pieces(inputs: Sequence[Path | str], advance: Advance) -> Iterator[Piece]:
    """Stream files, folders, archives and `-` as pieces of a few megabytes."""
    for file in find_files(inputs):
        for member in members(file, advance):
            if isinstance(member, Fault):
                yield [Part(member.file, faults=[member])]
                continue
            part, size = Part(member.name), 0
            for item in json_items(member.name, as_utf8(member.stream)):
                if isinstance(item, Fault):
                    part.faults.append(item)
                    continue
                part.items.append(item)
                size += len(item.data)
                if size > PIECE_BYTES:
                    yield [part]
                    part, size = Part(member.name), 0
            yield [part]
