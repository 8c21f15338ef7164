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

_MUTED = 0


class Category(Struct):
    id: int
    name: str
    slug: str = ""
    parent_category_id: int | None = None
    notification_level: int | None = None
    subcategory_list: list[Category] = []

    @property
    def muted(self) -> bool:
        """Discourse leaves a muted category's topics out of every list but its own."""
        return self.notification_level == _MUTED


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
            with suppress(Refused):
                self._read_index()

    def look_up(self, ids: Iterable[int]) -> None:
        """Ask for those of these categories that no index named."""
        for category_id in sorted(set(ids) - self.by_id.keys()):
            with suppress(Refused, Unavailable):
                self._add([self._client.get(f"/c/{category_id}/show.json", _One).category])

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

    def _read_index(self) -> None:
        """Only forums that load categories lazily page this index; the others repeat it."""
        seen: set[int] = set()
        for page in count(1):
            index = self._client.get(
                "/categories.json", _Index, {"include_subcategories": True, "page": page}
            )
            listed = index.category_list.categories
            if seen.issuperset(c.id for c in listed):
                return
            seen.update(c.id for c in listed)
            self._add(listed)

    def _add(self, categories: Iterable[Category]) -> None:
        for category in categories:
            self.by_id[category.id] = category
            self._add(category.subcategory_list)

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
