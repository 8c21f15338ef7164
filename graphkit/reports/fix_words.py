"""How a fix's support is put into words, alike in the terminal and in documents."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from graphkit.text.phrasing import counted

HOW_KNOWN = {
    "marked": "marked as the solution",
    "confirmed": "confirmed in the thread",
    "corrected": "set by a correction",
    "unconfirmed": "offered, not confirmed",
    "diagnosis": "suggested",
}
_COUNTED = {
    "accepted": "marked as the solution in",
    "inferred": "confirmed in",
    "stated": "set as the solution by a correction in",
    "unconfirmed": "offered without confirmation in",
}


def support(fix: Mapping[str, Any]) -> str:
    """
    >>> support({"kind": "version", "accepted": 2, "inferred": 0, "stated": 0, "unconfirmed": 1, "linked": 0})
    'Marked as the solution in 2 topics, offered without confirmation in 1'
    """
    if fix["kind"] == "diagnosis":
        return f"Suggested in {counted(fix['offered'], 'topic')}"
    (first, count), *others = [(words, fix[name]) for name, words in _COUNTED.items() if fix[name]]
    parts = [f"{first.capitalize()} {counted(count, 'topic')}", *(f"{words} {n:,}" for words, n in others)]
    return ", ".join([*parts, f"linked from {fix['linked']:,}"] if fix["linked"] else parts)
