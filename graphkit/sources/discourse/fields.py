"""Reads the fields of one object or table row, however their names and values are spelled."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from graphkit.sources.discourse.addresses import (
    post_of_url,
    site_of_topic,
    site_of_url,
    stated_site,
    topic_of_url,
)
from graphkit.sources.discourse.layouts import (
    ANY_TEXT_NAMES,
    HTML_NAMES,
    LINK_NAMES,
    MARKDOWN_NAMES,
    NUMBER_NAMES,
    TOPIC_ID_NAMES,
    is_export,
)
from graphkit.sources.discourse.records import UNDATED
from graphkit.sources.files.dates import parse_time
from graphkit.sources.files.values import label, nested, ordinal, plain_key, text, truth

T = TypeVar("T")

_SITE_NAMES = ("base_url", "forum_url", "site_url", "site", "forum")
_URL_NAMES = ("topic_url", "post_url", "url")
NULLS = ("NULL", "\\N", "NaN", "<NA>")  # As databases and pandas write it. `None` and `Nan` are names.
_SHORT = reprlib.Repr()
_SHORT.maxstring = 50


@lru_cache(maxsize=512)
def _plain_keys(names: tuple[Any, ...]) -> tuple[str, ...]:
    """The rows of a file have the same keys, so each set of them is worked out once."""
    return tuple(plain_key(str(name)) for name in names)


class Fields:
    """An object's values by plain key. One that cannot be read is complained of, and counts as missing."""

    def __init__(self, raw: dict[Any, Any], complain: Callable[[str], None], day_first: bool | None) -> None:
        self.values = dict(zip(_plain_keys(tuple(raw)), raw.values(), strict=True)) if raw else {}
        self.given = raw
        self.complain = complain
        self.day_first = day_first

    def has(self, *names: str) -> bool:
        return not self.values.keys().isdisjoint(_plain_keys(names))

    def get(self, read: Callable[[Any], T | None], *names: str) -> T | None:
        """The first of these fields that has a value."""
        for key in _plain_keys(names):
            if (value := self.values.get(key)) is not None:
                try:
                    if (found := read(value)) is not None:
                        return found
                except ValueError as error:
                    self.complain(f"{names[_plain_keys(names).index(key)]} {_SHORT.repr(value)} {error}")
        return None

    def time(self, *names: str) -> datetime | None:
        return self.get(lambda value: parse_time(value, self.day_first), *names)

    def deleted_at(self, prefix: str = "") -> datetime | None:
        """Any value there but "false" means deleted, whether or not it can be read as a time."""
        if not (value := self.get(nested, f"{prefix}deleted_at", f"{prefix}deleted", f"{prefix}is_deleted")):
            return None
        with suppress(ValueError):
            return UNDATED if truth(value) else None
        try:
            return parse_time(value, self.day_first)
        except ValueError:
            return UNDATED

    def flag(self, *names: str) -> bool:
        """Whether any of these fields is true."""
        return self.has(*names) and any(self.get(truth, name) for name in names)

    def text(self, *names: str) -> str | None:
        """Like `get`, but an object stands for its name, as in `"category": {"id": 1, "name": "Help"}`."""
        return self.get(self._label, *names)

    def _label(self, value: object) -> str | None:
        if isinstance(value, dict):
            return self.wrap(value).text("username", "name")
        return None if value in NULLS else label(text(value))

    def wrap(self, value: object) -> Fields:
        return Fields(value if isinstance(value, dict) else {}, self.complain, self.day_first)

    def child(self, *names: str) -> Fields:
        return self.wrap(self.get(nested, *names))

    def children(self, *names: str) -> list[Fields]:
        """The objects in a list, or the one object."""
        if (found := self.get(nested, *names)) is None:
            return []
        return [self.wrap(v) for v in (found if isinstance(found, list) else [found]) if isinstance(v, dict)]

    def site(self) -> str | None:
        if not self.has(*_SITE_NAMES, *LINK_NAMES):
            return None
        stated = self.get(stated_site, *_SITE_NAMES) or self.get(site_of_url, *_URL_NAMES)
        return stated or self.get(site_of_topic, *LINK_NAMES)


def topic_id(fields: Fields) -> int | None:
    """The topic that a post, or an object that holds posts, names."""
    named = fields.get(ordinal, *TOPIC_ID_NAMES) or fields.child("topic").get(ordinal, "id")
    return named or fields.get(topic_of_url, *LINK_NAMES)


def post_number(fields: Fields) -> int | None:
    """As stated or, where there is no such field, from the post's address."""
    if fields.has(*NUMBER_NAMES):
        return fields.get(ordinal, *NUMBER_NAMES)
    return fields.get(post_of_url, *LINK_NAMES)


def has_text(fields: Fields) -> bool:
    """A name such as `content` or `body` may also be a wrapper's."""
    if fields.has(*HTML_NAMES):
        return True
    others = (fields.values.get(plain_key(name), ()) for name in (*MARKDOWN_NAMES, *ANY_TEXT_NAMES))
    return not is_export(fields.values.keys()) and any(not isinstance(v, dict | list | tuple) for v in others)
