"""Finds the tag that a user means. Since February 2026 a tag has an id and a slug besides its name."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct

from graphkit.exceptions import NotFound
from graphkit.sources.live.client import Client, Refused
from graphkit.sources.live.selection import TagName
from graphkit.text.safe import printable


class Tag(NamedTuple):
    name: str
    route: str  # What follows `/tag/` in its address.
    topic_count: int | None = None


class _Tag(Struct):
    id: int | str | None = None  # The index of an older forum gives the name here.
    name: str = ""
    text: str = ""
    slug: str | None = None
    topic_count: int | None = None

    @property
    def route(self) -> str:
        if self.slug and isinstance(self.id, int):
            return f"{quote(self.slug, safe='%')}/{self.id}"
        return quote(self.name or self.text, safe="")


class _Group(Struct):
    tags: list[_Tag] = []


class _Extras(Struct):
    categories: list[_Group] = []
    tag_groups: list[_Group] = []


class _Index(_Group):
    extras: _Extras | None = None


class _ListPage(Struct):
    topic_list: _Group


def find_tag(client: Client, wanted: TagName) -> Tag:
    """The tag of this address, name or slug. A synonym gives the tag that it stands for."""
    word, by_name = wanted.word, quote(wanted.word, safe="")
    if wanted.route:
        found = _at(client, wanted.route, word)
    elif word.isdecimal():  # The forum tries digits as an id first.
        found = _in_index(client, word) or _at(client, by_name, word)
        found = found if found and (found.name == word or found.route != by_name) else None
    else:
        found = _at(client, by_name, word) or _in_index(client, word)
    if not found:
        raise NotFound(printable(f"The forum has no tag {word!r}."))
    return found


def _at(client: Client, route: str, name: str) -> Tag | None:
    """The tag as its own list describes it. It goes by `name` if the list does not."""
    try:
        tags = client.get(f"/tag/{route}.json", _ListPage, {"per_page": 1}).topic_list.tags
    except Refused as refusal:
        if refusal.status == 403:
            raise
        return None
    return Tag(tags[0].name or name, route, tags[0].topic_count) if tags else Tag(name, route)


def _in_index(client: Client, word: str) -> Tag | None:
    index = _Index()
    with suppress(Refused):
        index = client.get("/tags.json", _Index)
    extras = index.extras or _Extras()
    tags = [tag for group in (index, *extras.categories, *extras.tag_groups) for tag in group.tags]
    named = [tag for tag in tags if (tag.name or tag.text).casefold() == word.casefold()]
    found = next(iter(named or [tag for tag in tags if tag.slug == word]), None)
    return _at(client, found.route, found.name or found.text) if found else None
