"""A window on more lines than the terminal holds."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from graphkit.cli.review.keys import RESIZED


class Line(NamedTuple):
    text: str
    style: str = ""
    place: tuple[int, int] = (0, 0)  # Its post's number, and which block of that post it is of.


class Pager:
    """Scrolls through lines, and keeps its place when they are laid out afresh."""

    def __init__(self, lay_out: Callable[[int, bool], list[Line]]) -> None:
        self._lay_out, self._lines = lay_out, list[Line]()
        self._layout, self._is_folded = (0, True), True
        self._top, self._page = 0, 1

    def press(self, key: str) -> bool:
        """Whether the key was one of its own."""
        steps = {"up": -1, "down": 1, "page up": -self._page, "page down": self._page}
        steps |= {"home": -self._top, "end": len(self._lines), "e": 0, RESIZED: 0}
        self._top += steps.get(key, 0)
        self._is_folded ^= key == "e"
        return key in steps

    def lines(self, width: int, height: int) -> list[Line]:
        """Those in sight, and under them a rule that tells how many follow."""
        if self._layout != (width, self._is_folded):
            self._layout = width, self._is_folded
            old, self._lines = self._lines, self._lay_out(*self._layout)
            self._top = _same_place(old, self._top, self._lines) if 0 < self._top < len(old) else 0
        self._page = max(height - 1, 1)
        self._top = max(min(self._top, len(self._lines) - height), 0)
        seen = self._lines[self._top : self._top + height]
        below = len(self._lines) - self._top - len(seen)
        rule = (f"── ↓ {below:,} more lines " if below else "── end ").ljust(width, "─")
        return [*seen, *[Line("")] * (height - len(seen)), Line(rule, "bold yellow" if below else "dim")]


def _same_place(old: list[Line], row: int, new: list[Line]) -> int:
    """The row of a new layout that is as far into the same block, or else that block's last."""
    place = old[row].place
    depth = sum(line.place == place for line in old[:row])
    rows = [at for at, line in enumerate(new) if line.place == place] or [0]
    return rows[min(depth, len(rows) - 1)]
