"""The fast path: JSON exactly as Discourse serves it, decoded straight into typed structs."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from graphkit.sources.discourse.addresses import site_of_avatars, site_of_url, stated_site
from graphkit.sources.discourse.records import LinkRecord, PostRecord, TopicRecord
from graphkit.sources.files.values import LARGEST, LARGEST_ORDINAL, label, plain_key

LIKE = 2  # The id of likes in `actions_summary`.

Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST_ORDINAL)]
Time = Annotated[datetime, Meta(tz=True)]


class _Action(Struct, gc=False):
    id: int
    count: Number = 0


class _Post(Struct, gc=False):
    id: Number
    post_number: Positive
    cooked: str
    username: str | None
    post_type: Positive = 1
    user_id: Number | None = None
    name: str | None = None
    avatar_template: str | None = None
    created_at: Time | None = None
    updated_at: Time | None = None
    deleted_at: None = None  # Only staff are served deleted posts. They take the lenient path.
    version: Positive | None = None
    reply_to_post_number: Positive | None = None
    actions_summary: list[_Action] | None = None
    like_count: Number | None = None
    hidden: bool = False
    cooked_hidden: bool = False
    user_deleted: bool = False
    accepted_answer: bool | None = None
    link_counts: list[LinkRecord] = []


class _Stream(Struct, gc=False):
    posts: Annotated[list[_Post], Meta(min_length=1)]
    stream: list[Number] | None = None


class _Tag(Struct, gc=False):
    name: str


class _Answer(Struct, gc=False):
    post_number: Positive


class _Topic(Struct, gc=False):
    id: Positive
    post_stream: _Stream
    title: str
    slug: str | None = None
    url: str | None = None
    base_url: str | None = None
    created_at: Time | None = None
    deleted_at: None = None
    fetched_at: Time | None = None
    views: Number | None = None
    closed: bool | None = None
    archetype: str | None = None
    category_id: Number | None = None
    category_name: str | None = None
    tags: list[str | _Tag] | UnsetType = UNSET
    accepted_answer: _Answer | UnsetType | None = UNSET
    accepted_answers: list[_Answer] | UnsetType = UNSET
    posts_count: Number | None = None
    posts: None = None  # A scraper's own list, beside the served one, needs the lenient path.


_DECODER = msgspec.json.Decoder(_Topic)


def served_topic(data: bytes | dict[str, Any]) -> TopicRecord | None:
    """The topic in JSON text or in a parsed object, or None if it is anything but a well-formed topic."""
    try:
        topic = _DECODER.decode(data if isinstance(data, bytes) else msgspec.json.encode(data))
        posts = [_post(post) for post in topic.post_stream.posts]
        created_at, fetched_at = _utc(topic.created_at), _utc(topic.fetched_at)
    except (ValueError, msgspec.DecodeError, OverflowError, RecursionError):
        return None
    avatars = (post.avatar_template for post in topic.post_stream.posts)
    return TopicRecord(
        id=topic.id,
        posts=posts,
        title=label(topic.title),
        slug=label(topic.slug),
        created_at=created_at,
        views=topic.views,
        closed=topic.closed,
        private=is_private(topic.archetype),
        fetched_at=fetched_at,
        category_id=topic.category_id,
        category_name=label(topic.category_name),
        tags=None if topic.tags is UNSET else [t if isinstance(t, str) else t.name for t in topic.tags],
        accepted_post_numbers=_accepted(topic),
        stream=topic.post_stream.stream,
        posts_count=topic.posts_count,
        site=stated_site(topic.base_url) or site_of_url(topic.url) or site_of_avatars(avatars),
    )


def is_private(archetype: str | None) -> bool | None:
    return plain_key(archetype) == "privatemessage" if archetype else None


def _accepted(topic: _Topic) -> list[int] | None:
    if topic.accepted_answer is UNSET and topic.accepted_answers is UNSET:
        return None
    return [
        answer.post_number for answer in (topic.accepted_answer, *(topic.accepted_answers or ())) if answer
    ]


def _post(post: _Post) -> PostRecord:
    likes = post.like_count
    if post.actions_summary is not None:
        likes = sum(action.count for action in post.actions_summary if action.id == LIKE)
    return PostRecord(
        id=post.id,
        post_number=post.post_number,
        cooked=post.cooked.strip(),
        post_type=post.post_type,
        user_id=post.user_id,
        username=label(post.username),
        name=label(post.name),
        created_at=_utc(post.created_at),
        updated_at=_utc(post.updated_at),
        version=post.version,
        reply_to_post_number=post.reply_to_post_number,
        likes=likes,
        hidden=post.hidden or post.cooked_hidden or post.user_deleted,
        accepted=post.accepted_answer,
        links=post.link_counts,
    )


def _utc(time: datetime | None) -> datetime | None:
    return time and time.astimezone(UTC)
