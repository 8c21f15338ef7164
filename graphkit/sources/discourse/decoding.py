"""From a piece of input to topic records. Pure, so that workers can run it."""

from __future__ import annotations

import json

import msgspec
from msgspec import Struct

from graphkit.sources.discourse.any_json import RecordFinder
from graphkit.sources.discourse.api_json import served_topic
from graphkit.sources.discourse.input_log import InputLog, PageMark
from graphkit.sources.discourse.records import TopicRecord
from graphkit.sources.files.json_window import invalid_json
from graphkit.sources.files.pieces import Fault, Item, Piece, Section
from graphkit.sources.files.streams import as_text


class Decoded(Struct):
    """A piece's topics, which may be partial or repeated, and whatever else it held."""

    topics: list[TopicRecord]
    log: InputLog


def decode(piece: Piece) -> Decoded:
    """Read every record of a piece. Damage goes into the log; nothing is raised."""
    topics, log = [], InputLog()
    for section in piece:
        found = RecordFinder(section.day_first)
        log.faults += section.faults
        doubts = []
        for item in section.items:
            _read(section, item, found)
            log.faults += [Fault(section.file, cause, item.line) for cause in found.complaints[:1]]
            doubts += [Fault(section.file, cause, item.line) for cause in found.doubts[:1]]
            found.complaints.clear()
            found.doubts.clear()
        for topic in found.topics:
            topic.origin = section.file
            if section.is_page and not (topic.private or topic.deleted_at):
                log.marks |= {PageMark(section.file, topic.id, n) for n in topic.accepted_post_numbers or ()}
        topics += found.topics
        log.categories |= found.categories
        if found.site:
            log.sites[section.file] = found.site
        if any(topic.posts or topic.deleted_at for topic in found.topics) or found.categories or found.site:
            log.used.add(section.file)
            log.faults += doubts
        else:
            other = found.other if found.topics else section.other or found.other
            log.unused[section.file] = found.unread or other
    return Decoded(topics, log)


def _read(section: Section, item: Item, found: RecordFinder) -> None:
    try:
        if section.is_page:
            from graphkit.sources.discourse.pages import page_values

            found.search(page_values(section.file, item.data, found.complaints.append))
        elif topic := served_topic(item.data):
            found.topics.append(topic)
        else:
            found.search(_parse(item.data))
    except RecursionError:
        found.complaints.append("nested many hundreds of levels deep, which is past the limit")
    except json.JSONDecodeError as error:  # In the keys of an opened wrapper, which nothing has checked yet.
        found.complaints.append(invalid_json(error))


def _parse(data: bytes) -> object:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):  # NaN, half a surrogate pair, or Windows-1252.
        return json.loads(as_text(data), parse_int=float)
