"""Fits forum text into a figure, in whatever script it is written."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.textpath import text_to_path

from graphkit.text.safe import printable

_BUNDLED = "DejaVu Sans"
_NOT_FOR_TEXT = ("Last Resort", "STIX", "cm")  # matplotlib's placeholder boxes, and its fonts for formulas.
_LONGEST = 400  # Characters. No label shows more.


class Lettering:
    """Chooses fonts for the labels of one figure, and remembers the characters that none of them has."""

    def __init__(self) -> None:
        self.missing: set[str] = set()
        self._families = [_BUNDLED]
        self._covered = _characters(_BUNDLED)

    def fitted(self, text: str, width: float, size: float, lines: int = 1, tail: str = "") -> dict[str, Any]:
        """The arguments of `Axes.text` for a text that is wrapped, and cut, to a width in points.

        The `tail` follows it, even where it is cut.
        """
        rest = printable(" ".join(text.split()))[:_LONGEST].translate({0xFFFE: "�", 0xFFFF: "�"}) + tail
        self._cover(rest)
        font, found = FontProperties(family=self._families, size=size), list[str]()

        def measured(line: str) -> float:
            return float(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0])

        while rest and measured(rest) > width:
            is_last = len(found) + 1 == lines
            ends, cut = range(1, len(rest)), f"…{tail}" if is_last else ""
            end = max(1, bisect_right(ends, width, key=lambda end: measured(rest[:end] + cut)))
            if not is_last and (space := rest.rfind(" ", end // 3, end + 1)) > 0:
                end = space
            found.append(rest[:end].rstrip() + cut)
            rest = "" if is_last else rest[end:].lstrip()
        # The generic name at the end is for whoever opens an SVG file without these fonts.
        families = [*self._families, "sans-serif"]
        return {"s": "\n".join(filter(None, [*found, rest])), "fontfamily": families, "fontsize": size}

    def _cover(self, text: str) -> None:
        """Add installed fonts until each character has one."""
        wanted = set(text) - self._covered - self.missing
        for family, characters in _installed() if wanted else ():
            if wanted & characters:
                self._families.append(family)
                self._covered |= characters
                wanted -= characters
            if not wanted:
                break
        self.missing |= wanted


def _installed() -> Iterator[tuple[str, set[str]]]:
    """Each upright font of normal weight, with its characters. Those without serifs come first."""
    # matplotlib keeps its list of fonts from its first run, and so misses those that were installed since.
    for file in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(file)
    names = {font.name for font in fontManager.ttflist if font.style == "normal" and font.weight == 400}
    for name in sorted(names, key=lambda name: ("Sans" not in name, name)):
        if not name.startswith(_NOT_FOR_TEXT):
            with suppress(OSError, RuntimeError, ValueError):
                yield name, _characters(name)


def _characters(family: str) -> set[str]:
    file = findfont(FontProperties(family=[family]), fallback_to_default=False)
    return set(map(chr, get_font(file).get_charmap()))
