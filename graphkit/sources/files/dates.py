"""Times in any spelling, as aware datetimes in UTC. A time without a zone is taken as UTC."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import cast

from graphkit.sources.files.values import is_missing

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?)|/Date\((\d+)(?:[-+]\d{4})?\)/")
_TWO_WAYS = re.compile(r"(\d\d?)[/-](\d\d?)[/-](?:\d{4}|\d\d)(?!\d)")
_DOTTED = re.compile(r"\d\d?\. ?\d\d?\. ?\d\d")
_TIME_IN_JSON = re.compile(rb':(?<=[tTed]":)\s*"\s*(\d\d?)[/-](\d\d?)[/-]\d\d')


def parse_time(value: object, day_first: bool | None = None) -> datetime | None:
    """Read a time, or raise ValueError with the cause.

    >>> spellings = ("2024-02-13 09:30:00 UTC", 1707816600000, "Feb 13, 2024, 9:30am", "13.02.2024 09:30")
    >>> {parse_time(spelling).isoformat() for spelling in spellings}
    {'2024-02-13T09:30:00+00:00'}
    """
    if isinstance(value, dict) and len(value) == 1:  # MongoDB's {"$date": ...}.
        (value,) = value.values()
    if is_missing(value):
        return None
    try:
        found = _parse(str(value).strip(), day_first)
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("is not a date") from None


def has_two_way_dates(record: bytes) -> bool:
    """Whether a JSON record has a date whose reading depends on `day_first`."""
    return bool(_TIME_IN_JSON.search(record))


def date_order(records: Iterable[bytes]) -> bool | None:
    """Whether these JSON records put the day first; None unless a day past the twelfth shows it."""
    for record in records:
        for first, second in _TIME_IN_JSON.findall(record):
            if max(int(first), int(second)) > 12:
                return int(first) > 12
    return None


def _parse(text: str, day_first: bool | None) -> datetime:
    with suppress(ValueError):
        if text[4:5] == "-" or re.fullmatch(r"(19|20)\d{6}(T.*)?", text):
            return datetime.fromisoformat(text.removesuffix(" UTC"))
    if (number := _NUMBER.fullmatch(text)) and not re.fullmatch(r"20\d{12}", text):
        return _from_number(float((number[1] or number[2]).replace(",", ".")))
    if two_ways := _TWO_WAYS.match(text):
        first, second = int(two_ways[1]), int(two_ways[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise ValueError("could be day or month first; save dates as 2024-12-31")
        return _from_words(text, first > 12 if day_first is None else day_first)
    return _from_words(text, bool(_DOTTED.match(text)))


def _from_number(number: float) -> datetime:
    """Spreadsheet days, or Unix time in any unit: only one of them gives a year in which forums exist."""
    if 30_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(milliseconds=round(number * 86_400_000))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 3e8 < number / per_second < 5e9:
            return _EPOCH + timedelta(seconds=number / per_second)
    raise ValueError("is not a date")


def _from_words(text: str, day_first: bool) -> datetime:
    from dateutil import parser

    # JavaScript writes "GMT+0100 (Central European Time)", whose sign dateutil would turn round.
    text = re.sub(r"(?:GMT|UTC)(?=[-+]\d)|\(.*\)$", "", text[:100])
    try:
        # Two defaults give two results if the text leaves out the year, month or day.
        one, other = (
            parser.parse(text, default=datetime(n, n, n), dayfirst=day_first, tzinfos=_zone) for n in (1, 3)
        )
    except LookupError:
        raise ValueError("names a time zone that has several meanings; save times in UTC") from None
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date") from None
    if one != other:
        raise ValueError("is not a whole date")
    return cast(datetime, one)


def _zone(name: str | None, offset: int | None) -> int | None:
    hours = {"CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "JST": 9}
    return hours[name] * 3600 if name and offset is None else offset
