"""Which topics a user wants to download."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class TagName(NamedTuple):
    """A tag's name or slug. `route` is its part of an address, if it came from one."""

    word: str
    route: str | None = None


@dataclass(frozen=True)
class Selection:
    """Which topics are wanted. Days are in UTC, are included, and refer to when a topic began."""

    category: str | None = None
    subcategories: bool = True
    tags: tuple[TagName, ...] = ()  # A topic must have them all.
    search: str | None = None
    filter: str | None = None  # The query of the forum's /filter page.
    since: date | None = None
    until: date | None = None
    max_topics: int | None = None
