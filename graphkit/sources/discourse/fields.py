"""One object or table row as a topic or post record, under any of the names that its fields go by."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from graphkit.sources.discourse.addresses import (
    post_of_url,
    site_of_avatars,
    site_of_topic,
    site_of_url,
    stated_site,
    topic_of_url,
)
from graphkit.sources.discourse.api_json import LIKE, is_private
from graphkit.sources.discourse.layouts import (
    ANY_TEXT_NAMES,
    HTML_NAMES,
    LINK_NAMES,
    MARKDOWN_NAMES,
    NUMBER_NAMES,
    TOPIC_ID_NAMES,
    is_export,
    listed,
)
from graphkit.sources.discourse.notices import is_event, is_placeholder
from graphkit.sources.discourse.records import (
    MODERATOR_ACTION,
    REGULAR,
    SMALL_ACTION,
    UNDATED,
    WHISPER,
    LinkRecord,
    PostRecord,
    TopicRecord,
)
from graphkit.sources.files.dates import moment
from graphkit.sources.files.values import (
    label,
    nested,
    ordinal,
    plain_key,
    tag_names,
    text,
    truth,
    whole_number,
)

T = TypeVar("T")

_SITE_NAMES = ("base_url", "forum_url", "site_url", "site", "forum")
_URL_NAMES = ("topic_url", "post_url", "url")
_PRIVATE_NAMES = ("private", "is_private", "private_message", "is_private_message", "is_pm")
_NULLS = ("NULL", "\\N", "NaN", "<NA>")  # As databases and pandas write it. `None` and `Nan` are names.
_POST_TYPES = {
    "regular": REGULAR,
    "moderatoraction": MODERATOR_ACTION,
    "smallaction": SMALL_ACTION,
    "whisper": WHISPER,
}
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
        return self.get(lambda value: moment(value, self.day_first), *names)

    def deleted_at(self, prefix: str = "") -> datetime | None:
        """Any value there but "false" means deleted, whether or not it can be read as a time."""
        if not (value := self.get(nested, f"{prefix}deleted_at", f"{prefix}deleted", f"{prefix}is_deleted")):
            return None
        with suppress(ValueError):
            return UNDATED if truth(value) else None
        try:
            return moment(value, self.day_first)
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
        return None if value in _NULLS else label(text(value))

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


def post_record(fields: Fields) -> PostRecord | None:
    """None, with a complaint, for a post that lacks its number or its text. A deleted one has no content."""
    number = post_number(fields)
    post_id = fields.get(whole_number, "post_id", "id")
    if deleted_at := fields.deleted_at():
        return (
            PostRecord(id=post_id, post_number=number, cooked="", deleted_at=deleted_at) if number else None
        )
    if number is None or not has_text(fields):
        which = "a post" if post_id is None else f"post {post_id}"
        lacks = "post_number" if number is None else "text"
        seen = "" if fields.has(lacks) else f"; its fields are {listed(fields.given)}"
        fields.complain(f"{which} has no {lacks}{seen}")
        return None
    author = fields.child("user", "author")
    user_id = fields.get(whole_number, "user_id", "author_id")
    served = fields.get(text, *HTML_NAMES)
    cooked, is_recooked = (served, False) if served else _recooked(fields)
    accepted = fields.get(truth, "accepted_answer", "is_accepted_answer", "accepted", "is_solution")
    parent, likes = fields.get(ordinal, "reply_to_post_number"), _likes(fields)
    may_be_notice = number > 1 and not (accepted or parent or likes)
    return PostRecord(
        id=post_id,
        post_number=number,
        cooked=cooked,
        is_recooked=is_recooked,
        post_type=_post_type(fields) or (SMALL_ACTION if may_be_notice and is_event(cooked) else REGULAR),
        user_id=author.get(whole_number, "id") if user_id is None else user_id,
        username=fields.text("username", "author_username", "author", "user", "poster", "author_name"),
        name=fields.text("name", "display_username") or author.text("name"),
        created_at=fields.time("created_at", "post_created_at", "created", "posted_at", "timestamp", "date"),
        updated_at=fields.time("updated_at", "post_updated_at", "updated"),
        version=fields.get(ordinal, "version"),
        reply_to_post_number=parent,
        likes=likes,
        hidden=fields.flag("hidden", "is_hidden", "cooked_hidden", "user_deleted") or is_placeholder(cooked),
        accepted=accepted,
        links=[
            LinkRecord(
                url,
                bool(link.get(truth, "internal")),
                bool(link.get(truth, "reflection")),
                link.get(text, "title"),
            )
            for link in fields.children("link_counts")
            if (url := link.text("url"))
        ],
    )


def _recooked(fields: Fields) -> tuple[str, bool]:
    """The HTML of a post that has none under a name that says so, and whether it had to be made."""
    raw, other = (fields.get(_words, *names) for names in (MARKDOWN_NAMES, ANY_TEXT_NAMES))
    if not (raw or other):
        return "", False
    from graphkit.text import cooking

    if served := next((each for each in (other, raw) if each and cooking.is_html(each)), None):
        return served, False
    return cooking.from_markdown(raw) if raw else cooking.cook(other or ""), True


def _words(value: object) -> str | None:
    return None if isinstance(value, dict | list) or value in _NULLS else text(value)


def _post_type(fields: Fields) -> int | None:
    if fields.flag("whisper", "is_whisper"):
        return WHISPER
    stated = fields.get(_type_number, "post_type")
    return stated or (SMALL_ACTION if fields.get(nested, "action_code") else None)


def _type_number(value: object) -> int | None:
    """A type by its number or its name. Scrapers also keep words of their own there, such as `reply`."""
    word = plain_key(str(value))
    return _POST_TYPES.get(word) if word.isalpha() else ordinal(value)


def _likes(fields: Fields) -> int | None:
    if not isinstance(actions := fields.get(nested, "actions_summary"), list):
        return fields.get(whole_number, "like_count", "likes")
    likes = (action for action in map(fields.wrap, actions) if action.get(whole_number, "id") == LIKE)
    return sum(action.get(whole_number, "count") or 0 for action in likes)


def topic_record(identity: int, fields: Fields, *, of_post: bool = False) -> TopicRecord:
    """A topic without its posts, from its own object or from what one of its posts says of it."""
    own = () if of_post else ("created_at", "created", "date")
    category = fields.text("category_name", "category")
    stream = fields.child("post_stream").get(_ids, "stream") if fields.has("post_stream") else None
    category_id = fields.get(whole_number, "category_id") or fields.child("category").get(whole_number, "id")
    if category and category.isdecimal() and not fields.has("category_name"):
        category, category_id = None, fields.get(whole_number, "category")
    return TopicRecord(
        id=identity,
        posts=[],
        title=fields.text("topic_title", "thread_title", "title"),
        slug=fields.text("topic_slug", "slug"),
        created_at=fields.time("topic_created_at", *own),
        views=fields.get(whole_number, "topic_views", "views"),
        closed=fields.get(truth, "topic_closed", "closed"),
        private=fields.flag(*_PRIVATE_NAMES) or is_private(fields.text("topic_archetype", "archetype")),
        deleted_at=fields.deleted_at("topic_") or (None if of_post else fields.deleted_at()),
        fetched_at=fields.time("fetched_at"),
        category_id=category_id,
        category_name=category,
        tags=fields.get(tag_names, "topic_tags", "tags"),
        accepted_post_numbers=_accepted(fields, of_post=of_post),
        stream=stream or fields.get(_ids, "post_stream_stream"),
        posts_count=fields.get(whole_number, "topic_posts_count", "posts_count"),
        site=fields.site() or site_of_avatars([fields.text("avatar_template")]),
    )


def _accepted(fields: Fields, *, of_post: bool) -> list[int] | None:
    """The numbers of all the topic's accepted posts, if the record names them or says that it has none."""
    answers = fields.children("accepted_answer") + fields.children("accepted_answers")
    numbers = [answer.get(ordinal, "post_number") for answer in answers]
    numbers.append(fields.get(ordinal, "accepted_answer_post_number"))
    if any(numbers):
        return [number for number in numbers if number]
    stated = (fields.values.get(key, True) for key in ("acceptedanswer", "acceptedanswers"))
    is_empty = not of_post and any(value is None or value == [] for value in stated)
    return [] if is_empty or fields.values.get("hasacceptedanswer") is False else None


def _ids(value: object) -> list[int] | None:
    ids = nested(value)
    return [n for n in map(whole_number, ids) if n is not None] if isinstance(ids, list) else None
