"""From a piece of input to topic records. Pure, so that workers can run it."""

from __future__ import annotations

from msgspec import Struct

from graphkit.sources.discourse import served_topic
from graphkit.sources.notes import Notes
from graphkit.sources.parts import Piece
from graphkit.sources.records import TopicRecord


class Decoded(Struct):
    """A piece's topics, which may be partial or repeated, and whatever else it held."""

    topics: list[TopicRecord]
    notes: Notes


def decode(piece: Piece) -> Decoded:
    """Read every record of a piece. Damage goes into the notes; nothing is raised."""
    topics, notes = [], Notes()
    for part in piece:
        notes.faults += part.faults
        for item in part.items:
            if topic := served_topic(item.data):
                topic.origin = part.file
                topics.append(topic)
    return Decoded(topics, notes)
