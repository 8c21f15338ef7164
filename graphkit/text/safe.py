"""Keeps forum text from acting as anything but text in a terminal or a spreadsheet."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Control characters but tab and newline, the marks that reorder a line, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = r"^(?:[\t\r]|\s*[=+\-@])"


def printable(text: str) -> str:
    r"""Spell out the characters that a terminal would obey.

    >>> print(printable("\x1b[31mred"))
    \x1b[31mred
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def spreadsheet_safe(frame: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before each text cell that a spreadsheet would run as a formula."""
    safe = frame.copy()
    for name, column in frame.items():
        if column.dtype == "str":
            safe[name] = column.mask(column.str.contains(_FORMULA, na=False), "'" + column)
        elif column.dtype == object:
            safe[name] = column.map(lambda v: f"'{v}" if isinstance(v, str) and re.match(_FORMULA, v) else v)
    return safe
