"""Labels short enough for a drawing, and the room that they need."""

from __future__ import annotations

import re
import textwrap
import unicodedata

from graphkit.explorer.layout import Size

_LETTER = Size(6.6, 13)  # At 12 pixels, on average.
_PHRASES = " · "


def of_cluster(label: str, width: int = 22) -> str:
    r"""Up to three lines, broken between phrases.

    >>> of_cluster("Extension build · undefined symbol · nvcc")
    'Extension build\nundefined symbol\nnvcc'
    >>> of_cluster("NaN · gradients · mixed precision")
    'NaN · gradients\nmixed precision'
    """
    lines: list[str] = []
    for phrase in label.split(_PHRASES):
        if lines and len(lines[-1] + _PHRASES + phrase) <= width:
            lines[-1] += _PHRASES + phrase
        else:
            lines += [_cut(line, width + 4) for line in textwrap.wrap(phrase, width, break_long_words=False)]
    return "\n".join(lines[:3]) + "…" * (len(lines) > 3)


def of_error(signature: str) -> str:
    r"""Two lines. A long message does without the name of its exception.

    >>> of_error("RuntimeError: Expected all tensors to be on the same device")
    'Expected all tensors to be\non the same device'
    """
    message = re.sub(r"^[\w.]+ ?(?:[Ee]rror|Exception): (?=.{30})", "", signature)
    first, *rest = textwrap.wrap(message, 26, break_long_words=False) or [""]
    return "\n".join(_cut(line, 30) for line in (first, " ".join(rest)) if line)


def of_person(name: str) -> str:
    return _cut(name, 17)


def size(label: str) -> Size:
    lines = label.split("\n")
    return Size(max(sum(map(_width, line)) for line in lines), len(lines) * _LETTER.height)


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 2 * _LETTER.width
    return _LETTER.width * (1.25 if letter.isupper() else 1)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
