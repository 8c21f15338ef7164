"""Finds the topics to download. No one list of a forum shows them all."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import islice
from urllib.parse import parse_qsl

from msgspec import Struct

from graphkit.progress import Advance
from graphkit.sources.live.categories import Categories, Category
from graphkit.sources.live.client import Client
from graphkit.sources.live.entries import Entry
from graphkit.sources.live.search import search
from graphkit.sources.live.selection import Selection
from graphkit.sources.live.tags import find_tag

_NEVER = datetime.min.replace(tzinfo=UTC)


class _TopicList(Struct):
    topics: list[Entry]
    more_topics_url: str | None = None


class _ListPage(Struct):
    topic_list: _TopicList


class Listing:
    """The topics that a selection takes from a forum."""

    def __init__(self, client: Client, categories: Categories, wanted: Selection) -> None:
        self.warnings: list[str] = []
        self.now = _NEVER  # The latest post that any list has shown.
        self._client, self._categories, self._wanted = client, categories, wanted
        self._category = top = categories.find(wanted.category) if wanted.category else None
        scope = [top] if top and not wanted.subcategories else categories.within(top)
        self.scope = {category.id: category for category in scope}
        self.tags = sorted((find_tag(client, tag) for tag in wanted.tags), key=lambda t: t.topic_count or 0)
        self._found: dict[int, Entry] = {}

    @property
    def is_whole(self) -> bool:
        """Whether it takes all that its categories and tags hold."""
        w = self._wanted
        return not (w.search or w.filter or w.since or w.until or w.max_topics)

    def entries(self, advance: Advance) -> dict[int, Entry]:
        """Each topic by its id, newest topic first."""
        most = self._wanted.max_topics
        for source in self._sources():
            for entry in islice(self._accepted(source), most):
                advance(entry.id not in self._found)
                self._found[entry.id] = entry
        newest = sorted(self._found.values(), key=lambda entry: (entry.created_at, entry.id), reverse=True)
        return {entry.id: entry for entry in newest[:most]}

    def _sources(self) -> Iterator[Iterator[Entry]]:
        if self._wanted.search:
            yield self._search()
        elif self._wanted.filter:
            terms = [term for term in self._wanted.filter.split(" ") if not term.startswith("order:")]
            yield self._pages("/filter", q=" ".join([*terms, "order:created"]))
        else:
            yield from self._lists()

    def _lists(self) -> Iterator[Iterator[Entry]]:
        """The widest list, then those of the categories that it leaves out."""
        top = None if self.tags else self._category
        yield self._list(top)
        shown = {entry.category_id for entry in self._found.values()}
        for category in self.scope.values():
            unseen = self.is_whole and not self.tags and category.topic_count and category.id not in shown
            if category is not top and (unseen or self._categories.is_muted(category)):
                yield self._list(category)
        if self.is_whole and self.tags and self.tags[0].topic_count and self.now == _NEVER:
            yield self._search()  # Even its own list may hide a tag that is muted by default.

    def _accepted(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        since, until = self._wanted.since or date.min, self._wanted.until or date.max
        seen = set()  # A topic that begins meanwhile pushes others on to the next page.
        for entry in entries:
            self.now = max(self.now, entry.active_at)
            if entry.id not in seen and since <= entry.day <= until and not self._is_unwanted(entry):
                seen.add(entry.id)
                yield entry

    def _is_unwanted(self, entry: Entry) -> bool:
        """Applies only the filters that the request lacked: the forum knows its categories and tags best."""
        wanted = self._wanted
        unasked_category = self._category and (self.tags or wanted.filter or not wanted.subcategories)
        if unasked_category and entry.category_id not in self.scope:
            return True
        unasked_tags = [] if wanted.search else self.tags if wanted.filter else self.tags[1:]
        names = {name.casefold() for name in entry.tag_names}
        return any(tag.name.casefold() not in names for tag in unasked_tags)

    def _list(self, category: Category | None) -> Iterator[Entry]:
        """A category's bare address would serve its default view, and Top leaves topics out."""
        path = self._categories.path(category) if category else ""
        if self.tags:
            return self._pages(f"/tags{path}/{self.tags[0].route}" if path else f"/tag/{self.tags[0].route}")
        return self._pages(f"{path}/l/latest" if path else "/latest")

    def _pages(self, path: str, **params: object) -> Iterator[Entry]:
        """Newest first. In the default order a reply would move a topic on to a page already read."""
        params |= {"order": "created", "ascending": False, "per_page": 100}
        pages = set()
        while True:
            page = self._client.get(f"{path}.json", _ListPage, params).topic_list
            ids = tuple(entry.id for entry in page.topics)
            if ids in pages:
                self.warnings.append(f"The list at {path} repeats itself; topics may be missing.")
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
        terms = [self._wanted.search] if self._wanted.search else []
        terms += [f"category:{self._category.id}"] if self._category else []
        terms += [f"tags:{tag.name}" for tag in self.tags]
        return search(self._client, terms, self._wanted.since, self.warnings.append)
