"""A forum's categories: their names, their tree, and the one that a user means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from urllib.parse import unquote

from msgspec import Struct

from graphkit.exceptions import NotFound
from graphkit.sources.live.client import Client, Refused, Unavailable
from graphkit.text.safe import printable
from graphkit.text.urls import topic_id

_MUTED = 0


class Category(Struct):
    id: int
    name: str
    slug: str = ""
    parent_category_id: int | None = None
    notification_level: int | None = None
    topic_count: int | None = None
    topic_url: str | None = None
    has_children: bool | None = None
    subcategory_ids: list[int] | None = None
    subcategory_list: list[Category] | None = None

    @property
    def about_topic(self) -> int | None:
        """The id of the topic that describes it."""
        return topic_id(self.topic_url)


class _Categories(Struct):
    categories: list[Category] = []
    lazy_load_categories: bool = False


class _Index(Struct):
    category_list: _Categories


class _One(Struct):
    category: Category


class Categories:
    """Those that the forum shows to this reader."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.by_id: dict[int, Category] = {}
        site = _Categories()
        with suppress(Refused, Unavailable):  # A key's scope, for one, may not reach this far.
            site = client.get("/site.json", _Categories)
        self._add(site.categories)
        if site.lazy_load_categories or not site.categories:
            self._read_index()
            self._read_subcategories()

    def look_up(self, ids: Iterable[int]) -> None:
        """Ask for those of these categories that no index named, and for their parents."""
        for category_id in sorted(set(ids) - self.by_id.keys()):
            with suppress(Refused, Unavailable):
                category = self._client.get(f"/c/{category_id}/show.json", _One).category
                self._add([category])
                if category.id == category_id and category.parent_category_id:
                    self.look_up([category.parent_category_id])

    def find(self, wanted: str) -> Category:
        """The category with this id, name or slug; `parent/child` tells namesakes apart."""
        if wanted.isdecimal():
            self.look_up([int(wanted)])
            if int(wanted) in self.by_id:
                return self.by_id[int(wanted)]
        found = [c for c in self.by_id.values() if wanted.casefold() in self._spellings(c)]
        if len(found) == 1:
            return found[0]
        choices = ", ".join(f"{self._slugs(c)} ({c.id})" for c in (found or [*self.by_id.values()])[:40])
        problem = "several categories" if found else "no category"
        raise NotFound(printable(f"The forum has {problem} called {wanted!r}. Choose from: {choices}."))

    def within(self, top: Category | None) -> list[Category]:
        """A category and all below it; without one, every category."""
        return [c for c in self.by_id.values() if top is None or top in self._lineage(c)]

    def path(self, category: Category) -> str:
        return f"/c/{self._slugs(category)}/{category.id}"

    def is_muted(self, category: Category) -> bool:
        """Whether only its own list shows its topics. A subcategory inherits this without saying so."""
        return any(c.notification_level == _MUTED for c in self._lineage(category))

    def _read_index(self, **params: object) -> None:
        """Only forums that load categories lazily page this index; the others may repeat it."""
        seen: set[int] = set()
        with suppress(Refused):
            for page in count(1):
                params |= {"include_subcategories": True, "page": page}
                listed = self._client.get("/categories.json", _Index, params).category_list.categories
                if seen.issuperset(c.id for c in listed):
                    return
                seen.update(c.id for c in listed)
                self._add(listed)

    def _read_subcategories(self) -> None:
        """A lazy index names only five subcategories of a parent, and none of theirs."""
        asked: set[int] = set()
        while parents := [c for c in self.by_id.values() if c.id not in asked and self._lacks_children(c)]:
            for parent in parents:
                asked.add(parent.id)
                self._read_index(parent_category_id=parent.id)
                self.look_up(parent.subcategory_ids or ())

    def _lacks_children(self, category: Category) -> bool:
        if category.subcategory_ids is None:
            return bool(category.has_children)
        return not self.by_id.keys() >= set(category.subcategory_ids)

    def _add(self, categories: Iterable[Category]) -> None:
        for category in categories:
            self.by_id[category.id] = category
            self._add(category.subcategory_list or ())

    def _lineage(self, category: Category) -> list[Category]:
        line = [category]
        while (parent := self.by_id.get(line[0].parent_category_id or 0)) and parent not in line:
            line.insert(0, parent)
        return line

    def _slugs(self, category: Category) -> str:
        return "/".join(c.slug or f"{c.id}-category" for c in self._lineage(category))

    def _spellings(self, category: Category) -> Iterator[str]:
        names = "/".join(c.name for c in self._lineage(category))
        return (unquote(s).casefold() for s in (category.name, category.slug, names, self._slugs(category)))
