"""When the next request may leave: evenly spaced, and later when the forum asks for that."""

from __future__ import annotations

import math
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
import msgspec

# Requests a minute. Discourse's defaults allow 200 for an IP address and 60 for an admin's API key.
RATE = 150
RATE_WITH_KEY = 50

_SLOWDOWN = 1.25
_MOST_SLOWDOWN = 10
_LONGEST_BACKOFF = 60.0


class Pace:
    """Spaces requests `60 / rate` seconds apart."""

    def __init__(self, rate: float) -> None:
        self._gap = 60 / rate
        self._slowdown = 1.0
        self._last = -math.inf

    def wait(self, cost: int = 1) -> None:
        """Sleep until a request that counts as `cost` ordinary ones may leave."""
        due = self._last + cost * self._gap * self._slowdown
        if (early := due - time.monotonic()) > 0:
            time.sleep(early)
        self._last = time.monotonic()

    def slow_down(self) -> None:
        """Keep a wider gap from now on: this forum's limit is lower than the rate."""
        self._slowdown = min(self._slowdown * _SLOWDOWN, _MOST_SLOWDOWN)

    def backoff(self, failures: int) -> float:
        """Seconds to wait when the forum names no time. Five waits outlast a limiter's minute.

        >>> [Pace(RATE).backoff(failures) for failures in range(1, 6)]
        [2.0, 4.0, 8.0, 16.0, 32.0]
        """
        return min(5 * self._gap * 2.0 ** (failures - 1), _LONGEST_BACKOFF)


def asked_wait(headers: httpx.Headers, body: bytes) -> float:
    """The seconds that an answer asks for, in `Retry-After` or in Discourse's JSON; 0 if it names none.

    >>> asked_wait(httpx.Headers(), b'{"error_type": "rate_limit", "extras": {"wait_seconds": 7}}')
    7.0
    """
    header, waits = headers.get("retry-after", ""), [0.0]
    with suppress(ValueError):
        waits.append(float(header))
    with suppress(ValueError, TypeError):
        waits.append((parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        waits.append(float(msgspec.json.decode(body)["extras"]["wait_seconds"]))
    return max(filter(math.isfinite, waits))
