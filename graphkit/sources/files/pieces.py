"""What the process that walks the input hands to the workers."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

FRAME, DICTS = "the DataFrame", "the dicts"  # What stands for a file's name where the input is in memory.


class Fault(NamedTuple):
    """Damage in a file. Line 0 stands for the file as a whole."""

    file: str
    cause: str
    line: int = 0
    column: int = 0

    @property
    def unit(self) -> str:
        return "row" if self.file.startswith((FRAME, DICTS)) else "line"

    def __str__(self) -> str:
        column = f", column {self.column}" if self.column else ""
        return f"{self.unit} {self.line}{column}: {self.cause}" if self.line else self.cause


class Item(NamedTuple):
    """One JSON value, or one HTML page, and the line of its file on which it begins."""

    line: int
    data: bytes


class Section(Struct):
    """A run of items from one file."""

    file: str
    items: list[Item] = []
    faults: list[Fault] = []
    is_page: bool = False
    day_first: bool | None = None  # How the file orders dates like 01/02/2024, where it shows.
    other: str | None = None  # What the file is, if it turns out to hold no records.


Piece = list[Section]
