"""From a piece of input to topic records. Pure, so that workers can run it."""

from __future__ import annotations

import json

import msgspec
from msgspec import Struct

from graphkit.sources.discourse import served_topic
from graphkit.sources.notes import Fault, Notes
from graphkit.sources.parts import Item, Part, Piece
from graphkit.sources.records import TopicRecord
from graphkit.sources.shapes import Finder
from graphkit.sources.streams import as_text


class Decoded(Struct):
    """A piece's topics, which may be partial or repeated, and whatever else it held."""

    topics: list[TopicRecord]
    notes: Notes


def decode(piece: Piece) -> Decoded:
    """Read every record of a piece. Damage goes into the notes; nothing is raised."""
    topics, notes = [], Notes()
    for part in piece:
        found = Finder(part.day_first)
        notes.faults += part.faults
        for item in part.items:
            _read(part, item, found)
            notes.faults += [Fault(part.file, cause, item.line) for cause in found.complaints[:1]]
            found.complaints.clear()
        for topic in found.topics:
            topic.origin = part.file
        topics += found.topics
        notes.categories |= found.categories
        if found.site:
            notes.sites[part.file] = found.site
        if any(topic.posts for topic in found.topics) or found.categories or found.site:
            notes.used.add(part.file)
        else:
            notes.unused[part.file] = found.other if found.topics else part.other or found.other
    return Decoded(topics, notes)


def _read(part: Part, item: Item, found: Finder) -> None:
    try:
        if part.is_page:
            from graphkit.sources.pages import page_values

            found.search(page_values(part.file, item.data, found.complaints.append))
        elif topic := served_topic(item.data):
            found.topics.append(topic)
        else:
            found.search(_parse(item.data))
    except RecursionError:
        found.complaints.append("nested many hundreds of levels deep, which is past the limit")
    except json.JSONDecodeError as error:  # In the keys of an opened wrapper, which nothing has checked yet.
        found.complaints.append(f"invalid JSON ({error.msg.removesuffix(' at').lower()})")


def _parse(data: bytes) -> object:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):  # NaN, half a surrogate pair, or Windows-1252.
        return json.loads(as_text(data), parse_int=float)
