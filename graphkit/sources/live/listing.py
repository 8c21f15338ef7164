"""Finds the topics to download, in a forum's lists or through its search."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from typing import Annotated, Any
from urllib.parse import parse_qsl, quote

from msgspec import UNSET, Meta, Struct, structs

from graphkit.exceptions import NotFound
from graphkit.progress import Advance
from graphkit.sources.live.categories import Categories, Category
from graphkit.sources.live.client import Again, Client, Refused

_SEARCH_PAGES = 10  # Discourse answers any later page with the first.
_SEARCH_COST = 12  # Searches have a much lower limit of their own.
_DAY = timedelta(days=1)

Moment = Annotated[datetime, Meta(tz=True)]
Stamp = dict[str, Any]


@dataclass(frozen=True)
class Selection:
    """Which topics are wanted. Days are in UTC, are included, and refer to when a topic began."""

    category: str | None = None
    tag: str | None = None
    search: str | None = None
    since: date | None = None
    until: date | None = None
    max_topics: int | None = None


class Entry(Struct):
    """A topic in a list. Search results have fewer fields."""

    id: int
    created_at: Moment
    category_id: int | None = None
    title: Any = UNSET
    tags: Any = UNSET
    closed: Any = UNSET
    bumped_at: Any = UNSET
    last_posted_at: Any = UNSET
    posts_count: Any = UNSET
    highest_post_number: Any = UNSET
    like_count: Any = UNSET
    has_accepted_answer: Any = UNSET

    @property
    def day(self) -> date:
        return self.created_at.astimezone(UTC).date()

    @property
    def stamp(self) -> Stamp:
        """All that a list shows of a change. Marking a solution or liking a post does not bump a topic."""
        stamp = {name: value for name, value in structs.asdict(self).items() if value is not UNSET}
        del stamp["id"], stamp["created_at"]
        if isinstance(self.tags, list):  # Their order follows their popularity.
            stamp["tags"] = sorted(
                str(tag.get("name") if isinstance(tag, dict) else tag) for tag in self.tags
            )
        return stamp


class _TopicList(Struct):
    topics: list[Entry]
    more_topics_url: str | None = None


class _ListPage(Struct):
    topic_list: _TopicList


class _Hit(Struct):
    created_at: Moment


class _Outcome(Struct):
    more_full_page_results: bool | None = None
    error: str | None = None

    def __post_init__(self) -> None:
        if self.error:  # An overloaded search answers 200, with no results.
            raise Again(self.error, limited=True)


class _SearchPage(Struct):
    posts: list[_Hit] = []
    topics: list[Entry] = []
    grouped_search_result: _Outcome | None = None


class Listing:
    """The topics that a selection takes from a forum."""

    def __init__(self, client: Client, categories: Categories, wanted: Selection) -> None:
        self.warnings: list[str] = []
        self._client, self._categories, self._wanted = client, categories, wanted
        self._category = categories.find(wanted.category) if wanted.category else None
        self._scope = {category.id: category for category in categories.within(self._category)}

    def stamps(self, advance: Advance) -> dict[int, Stamp]:
        """The stamp of each topic by its id, newest topic first."""
        most = self._wanted.max_topics
        found: dict[int, Entry] = {}
        for source in [self._search()] if self._wanted.search else self._lists():
            for entry in islice(self._accepted(source), most):
                found[entry.id] = entry
                advance(1)
        newest = sorted(found.values(), key=lambda entry: (entry.created_at, entry.id), reverse=True)
        return {entry.id: entry.stamp for entry in newest[:most]}

    def _accepted(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        since, until = self._wanted.since or date.min, self._wanted.until or date.max
        seen = set()  # A topic that begins meanwhile pushes others on to the next page.
        for entry in entries:
            # Only a tag's list strays outside the category; elsewhere the forum knows its tree best.
            stray = self._wanted.tag and self._category and entry.category_id not in self._scope
            if entry.id not in seen and since <= entry.day <= until and not stray:
                seen.add(entry.id)
                yield entry

    def _lists(self) -> Iterator[Iterator[Entry]]:
        top = None if self._wanted.tag else self._category
        for category in [top, *(c for c in self._scope.values() if c.muted and c is not top)]:
            yield self._list(category)

    def _list(self, category: Category | None) -> Iterator[Entry]:
        """Newest first. In the default order a reply would move a topic on to a page already read."""
        path = self._categories.path(category) if category else ""
        if tag := quote(self._wanted.tag or "", safe=""):
            path = f"/tags{path}/{tag}" if category else f"/tag/{tag}"
        params: dict[str, object] = {"order": "created", "ascending": False, "per_page": 100}
        pages = set()
        while True:
            try:
                page = self._client.get(f"{path or '/latest'}.json", _ListPage, params).topic_list
            except Refused as refusal:
                if tag and refusal.status == 404:
                    raise NotFound(f"The forum has no tag {self._wanted.tag!r}.") from None
                raise
            ids = tuple(entry.id for entry in page.topics)
            if ids in pages:
                self.warnings.append(
                    f"The list at {path or '/latest'} repeats itself; topics may be missing."
                )
                return
            pages.add(ids)
            yield from page.topics
            if not (page.topics and page.more_topics_url) or self._is_past_since(page.topics):
                return
            params |= parse_qsl(page.more_topics_url.partition("?")[2])

    def _is_past_since(self, entries: list[Entry]) -> bool:
        days = [entry.day for entry in entries]
        return days[-1] < (self._wanted.since or date.min) and days == sorted(days, reverse=True)

    def _search(self) -> Iterator[Entry]:
        """Latest match first. A search ends after ten pages, so each next one asks for earlier posts."""
        before = None
        while True:
            query = self._query(before)
            for number in range(1, _SEARCH_PAGES + 1):
                page = self._client.get(
                    "/search.json", _SearchPage, {"q": query, "page": number}, _SEARCH_COST
                )
                yield from page.topics
                if not (page.posts and (page.grouped_search_result or _Outcome()).more_full_page_results):
                    return
            reached = min(hit.created_at for hit in page.posts).astimezone(UTC).date()
            if before is None or reached + _DAY < before:
                before = reached + _DAY
                continue
            self.warnings.append(f"Too many matches on {reached} for the search; some are missing.")
            if reached >= before:  # The forum ignores `before:`.
                return
            before = reached

    def _query(self, before: date | None) -> str:
        """`until` is not among the filters: they test the matching post, which may be a late reply."""
        wanted = self._wanted
        filters = {
            "order": "latest",
            "category": self._category and self._category.id,
            "tags": wanted.tag,
            "after": wanted.since and max(wanted.since, date.min + _DAY) - _DAY,
            "before": before,
        }
        return " ".join(
            [wanted.search or "", *(f"{name}:{value}" for name, value in filters.items() if value)]
        )
