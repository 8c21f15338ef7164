"""Values written out as Cypher, for a query that is to be pasted. One that graphkit runs has parameters."""

from __future__ import annotations

import re
from numbers import Real
from typing import Any

from graphkit.text.safe import printable

STRING = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""

_ESCAPES = {"\\": "\\", "'": "'", "\n": "n", "\r": "r", "\t": "t"}
_MEANINGS = {letter: character for character, letter in _ESCAPES.items()}


def literal(value: Any) -> str:
    r"""Anything that JSON can hold, on one line.

    >>> print(literal({"line": "can't open 'C:\\new'", "tries": [1, 2.5, None]}))
    {`line`: 'can\'t open \'C:\\new\'', `tries`: [1, 2.5, null]}
    """
    match value:
        case None:
            return "null"
        case Real():
            return str(value).lower().replace("e+", "e")
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case dict():
            pairs = (f"`{key.replace('`', '``')}`: {literal(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case _:
            return f"'{''.join(map(_escaped, str(value)))}'"


def text_of(string: str) -> str:
    r"""The text that a quoted string stands for.

    >>> print(text_of(r"'can\'t \u00e9'"))
    can't é
    """
    return re.sub(
        r"\\(?:u([0-9a-fA-F]{4})|(.))",
        lambda found: chr(int(found[1], 16)) if found[1] else _MEANINGS.get(found[2], found[2]),
        string[1:-1],
    )


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return f"\\{_ESCAPES[character]}"
    return character if printable(character) == character else f"\\u{ord(character):04x}"
