"""Saved data in, topic records out.

`pieces` walks the inputs in one process and cuts them up. `decode` is pure, so any number of workers can
run it. `summarise` words what was damaged or skipped. `live` downloads a forum into files that these read.
"""

from graphkit.sources.cutting import pieces
from graphkit.sources.decoding import Decoded, decode
from graphkit.sources.files import input_size
from graphkit.sources.notes import EXPECTED, Notes, Summary, summarise
from graphkit.sources.parts import Piece

__all__ = ["EXPECTED", "Decoded", "Notes", "Piece", "Summary", "decode", "input_size", "pieces", "summarise"]
