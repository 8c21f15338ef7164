"""Keys and values as scrapers, pandas and spreadsheets spell them.

Each reader returns None for a missing value, and raises ValueError, with the cause, rather than guess.
"""

from __future__ import annotations

import ast
import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

LARGEST = 2**53  # Beyond it, JavaScript and floats lose digits.
LARGEST_ORDINAL = 2**31 - 1  # Databases keep such numbers in 32 bits.

_MISSING = {"", "null", "none", "nan", "nat", "na", "n/a", "#n/a", "<na>", "\\n", "-"}
_TRUTH = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero"), True)
_TRUTH |= dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso"), False)
_WHOLE = re.compile(r"([-+]?\d+)(?:[.,](0*))?")
_GROUPED = re.compile(r"([-+]?\d{1,3}(?:([,.'’\s])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,]0+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """One spelling for `topic_id`, `topicId` and `Topic ID`.

    >>> plain_key("Topic ID")
    'topicid'
    """
    return re.sub(r"[\W_]+", "", key).lower()


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return len(value) < 16 and value.strip().lower() in _MISSING
    return value is None or value != value


def whole_number(value: object) -> int | None:
    """An id or a count.

    >>> [whole_number(value) for value in (12.0, " 12 ", "12,0", "1,234", "1.234", "NULL")]
    [12, 12, 12, 1234, 1234, None]
    """
    if type(value) is str and value.isascii() and value.isdigit() and len(value) < 16:
        return int(value)
    if type(value) is int and abs(value) <= LARGEST:
        return value
    if is_missing(value):
        return None
    if isinstance(value, str):
        value = _digits(value.strip().strip("'=\"").replace("−", "-"))
    if type(value) not in (int, float) or not isinstance(value, int | float) or value % 1 != 0:
        raise ValueError("is not a whole number")
    if abs(value) > LARGEST:
        raise ValueError("is too large")
    return int(value)


def ordinal(value: object) -> int | None:
    """A number that counts from 1. Exports that have no null write 0 or -1 for it."""
    number = whole_number(value)
    if number and number > LARGEST_ORDINAL:
        raise ValueError("is too large")
    return number if number and number > 0 else None


def _digits(text: str) -> int | None:
    whole, grouped = _WHOLE.fullmatch(text), _GROUPED.fullmatch(text)
    if whole and grouped and int(whole[1]):
        raise ValueError(f"could be {whole[1]} or {whole[1]}000; save numbers without separators")
    if found := whole or grouped:
        return int(re.sub(r"[^-\d]", "", found[1])[:32])
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE]\+?\d\d?", text):
        digits, exponent = re.split("[eE]", re.sub("[.,]", "", text))
        if digits[int(exponent) + 1 :].strip("0"):
            return None
        if len(digits) <= int(exponent):
            raise ValueError("has lost digits to a spreadsheet's rounding; export it again")
        return int(digits[: int(exponent) + 1])
    return None


def truth(value: object) -> bool | None:
    if is_missing(value):
        return None
    try:
        return _TRUTH[str(value).strip().lower()]
    except KeyError:
        raise ValueError("is neither true nor false") from None


def text(value: object) -> str | None:
    """A name, a title or HTML. A spreadsheet may have made a number of it."""
    if isinstance(value, dict | list):
        raise ValueError("is not text")
    if not isinstance(value, str):
        return None if is_missing(value) else str(value).removesuffix(".0")
    if not value.isascii():
        value = _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", value)
    return value.strip() or None


def label(value: str | None) -> str | None:
    """A title or a name, without the padding and no-break spaces that exports and editors add."""
    return (value and value.replace("\N{NO-BREAK SPACE}", " ").strip(" \t\r\n\0")) or None


def nested(value: Any) -> Any:
    """A list or object, also when a table cell holds it as JSON or as Python prints it.

    >>> nested("[{'id': 2, 'count': 1}]")
    [{'id': 2, 'count': 1}]
    """
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(value.strip())
    return None if is_missing(value) else value


def tag_names(value: object) -> list[str]:
    """Tags as names, as objects, or in one cell.

    >>> tag_names([{"name": "cuda"}, "jit"]) == tag_names("cuda, jit") == tag_names("{cuda,jit}")
    True
    """
    tags = None if isinstance(value, str) and re.fullmatch(r"\{.*\}", value) else nested(value)
    if not isinstance(tags, list):
        tags = [] if is_missing(value) else re.findall(r"""[^\s,;|{}\[\]"']+""", text(value) or "")
    names = (text(tag.get("name") or tag.get("slug") if isinstance(tag, dict) else tag) for tag in tags)
    return [name for name in names if name]
