"""The dates that `--since` and `--until` take."""

from __future__ import annotations

from calendar import monthrange
from datetime import UTC, date, datetime

from graphkit.exceptions import BadOption


def days_of(when: date | str | int) -> tuple[date, date]:
    """The first and last day of a year, a month or a day. A time stands for its day in UTC.

    >>> print(*days_of("2024-02"))
    2024-02-01 2024-02-29
    """
    if isinstance(when, date) and not isinstance(when, datetime):
        return when, when
    text = str(when).strip()
    try:
        moment = datetime.fromisoformat(text + {4: "-01-01", 7: "-01"}.get(len(text), ""))
        first = (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        raise BadOption(f"{text!r} is not a date. Write it as 2024, 2024-06 or 2024-06-30.") from None
    if len(text) > len("2024-06"):
        return first, first
    month = 12 if len(text) == len("2024") else first.month
    return first, date(first.year, month, monthrange(first.year, month)[1])
