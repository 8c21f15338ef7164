"""Saved data in, topic records out.

`pieces` walks the inputs in one process and cuts them up. `decode` is pure, so any number of workers can
run it. `summarise` words what was damaged or skipped. `live` downloads a forum into files that these read.
"""

from collections.abc import Iterator, Sequence

from graphkit.progress import Advance
from graphkit.sources.discourse.decoding import Decoded, decode
from graphkit.sources.discourse.input_log import EXPECTED, InputLog, InputSummary, summarise
from graphkit.sources.discourse.signs import DISCOURSE
from graphkit.sources.files import cutting
from graphkit.sources.files.in_memory import Input, gather
from graphkit.sources.files.paths import input_size
from graphkit.sources.files.pieces import Piece

__all__ = [
    "EXPECTED",
    "Decoded",
    "Input",
    "InputLog",
    "InputSummary",
    "Piece",
    "decode",
    "gather",
    "input_size",
    "pieces",
    "summarise",
]


def pieces(inputs: Sequence[Input], advance: Advance) -> Iterator[Piece]:
    """The Discourse data in files, folders, archives, `-` and memory, a few megabytes at a time."""
    return cutting.pieces(inputs, advance, DISCOURSE)
