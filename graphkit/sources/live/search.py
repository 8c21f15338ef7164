"""Finds topics through a forum's search, past the ten pages at which one search ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import UTC, date, timedelta

from msgspec import Struct

from graphkit.sources.discourse.api_json import Time
from graphkit.sources.live.client import Client, Retry
from graphkit.sources.live.entries import Entry

_PAGES = 10  # Discourse answers any later page with the first.
_COST = 12  # Searches have a much lower limit of their own.
_DAY = timedelta(days=1)


class _Hit(Struct):
    created_at: Time


class _Outcome(Struct):
    more_full_page_results: bool | None = None
    error: str | None = None

    def __post_init__(self) -> None:
        if self.error:  # An overloaded search answers 200, with no results.
            raise Retry(self.error, limited=True)


class _SearchPage(Struct):
    posts: list[_Hit] = []
    topics: list[Entry] = []
    grouped_search_result: _Outcome | None = None


def search(
    client: Client, terms: list[str], since: date | None, warn: Callable[[str], None]
) -> Iterator[Entry]:
    """Latest match first. When a search ends, the next one asks for earlier posts.

    The forum filters by the date of the matching post, which may be a late reply. So it is not told
    the last day on which a topic may begin.
    """
    terms = [*terms, "order:latest", *([f"after:{max(since, date.min + _DAY) - _DAY}"] if since else [])]
    before = None
    while True:
        query = " ".join([*terms, f"before:{before}"] if before else terms)
        for number in range(1, _PAGES + 1):
            page = client.get("/search.json", _SearchPage, {"q": query, "page": number}, _COST)
            yield from page.topics
            if not (page.posts and (page.grouped_search_result or _Outcome()).more_full_page_results):
                return
        reached = min(hit.created_at for hit in page.posts).astimezone(UTC).date()
        if before is None or reached + _DAY < before:
            before = reached + _DAY
            continue
        warn(f"Too many matches on {reached} for the search; some are missing.")
        if reached >= before:  # The forum ignores `before:`.
            return
        before = reached
