"""Turns one piece of input into rows. Pure and light on imports, because worker processes run it."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from graphkit.model.config import Config
from graphkit.sources import InputLog, Piece, decode
from graphkit.sources.discourse.records import PostRecord, TopicRecord
from graphkit.text.errors import find_errors
from graphkit.text.html import Body, Quote, TooDeep, read_body, without_tags

SHOWN_TYPES = (1, 2)
WHISPER = 4

Found = tuple[str, str, str]  # An error's id, signature and line.


class TopicRow(NamedTuple):
    """One copy of a topic. Times are milliseconds since 1970."""

    id: int
    seen_at: int  # The latest time in the record: a later copy has one at least as late.
    views: int | None
    posts_count: int | None
    title: str | None
    slug: str | None
    created_at: int | None
    closed: bool | None
    private: bool
    category_id: int | None
    category_name: str | None
    tags: str | None  # One a line.
    site: str | None
    origin: str
    stream: list[int] | None
    accepted: list[int]  # Post numbers.
    errors: list[Found]


class PostRow(NamedTuple):
    """One copy of a post. Those that are not shown have no text."""

    id: int | None
    topic_id: int
    post_number: int
    post_type: int
    seen_at: int
    created_at: int | None
    updated_at: int | None
    version: int | None
    digest: int  # Of the HTML: settles a tie between two copies, whatever their order.
    user_id: int | None
    username: str | None
    name: str | None
    reply_to: int | None
    likes: int | None
    hidden: bool
    origin: str
    text: str
    code: str
    hrefs: list[str]
    mentions: list[str]
    quotes: list[Quote]
    internal: list[str]  # Addresses that the forum itself calls its own.
    incoming: list[str]  # Those among them that link to this post.
    errors: list[Found]


Columns = dict[str, tuple[Any, ...]]


class Rows(NamedTuple):
    """All that one piece held. Rows travel as columns, which pickle ten times as fast."""

    topics: Columns
    posts: Columns
    log: InputLog
    warnings: list[str]


def read_piece(piece: Piece, config: Config) -> Rows:
    """Decode a piece, take each post's HTML apart and find its errors."""
    decoded = decode(piece)
    topics, posts = [], []
    warnings: list[str] = []
    for topic in decoded.topics:
        topics.append(row := _topic_row(topic, config))
        posts += [_post_row(post, row, _body(post, topic, warnings), config) for post in topic.posts]
    return Rows(columns(topics, TopicRow._fields), columns(posts, PostRow._fields), decoded.log, warnings)


def columns(rows: Sequence[tuple[Any, ...]], names: Sequence[str]) -> Columns:
    return dict(zip(names, zip(*rows, strict=True) if rows else [()] * len(names), strict=True))


def _topic_row(topic: TopicRecord, config: Config) -> TopicRow:
    times = [time for post in topic.posts for time in (post.created_at, post.updated_at) if time]
    accepted = {*topic.accepted_post_numbers, *(post.post_number for post in topic.posts if post.accepted)}
    return TopicRow(
        id=topic.id,
        seen_at=_milliseconds(max(times, default=None)) or 0,
        views=topic.views,
        posts_count=topic.posts_count,
        title=topic.title,
        slug=topic.slug,
        created_at=_milliseconds(topic.created_at),
        closed=topic.closed,
        private=topic.private,
        category_id=topic.category_id,
        category_name=topic.category_name,
        tags=None if topic.tags is None else "\n".join(sorted(topic.tags)),
        site=topic.site,
        origin=topic.origin,
        stream=topic.stream,
        accepted=sorted(accepted),
        errors=_errors(config, topic.title),
    )


def _body(post: PostRecord, topic: TopicRecord, warnings: list[str]) -> Body:
    if post.hidden or topic.private or post.post_type not in SHOWN_TYPES:
        return Body("", "", [], [], [])
    try:
        return read_body(post.cooked)
    except TooDeep as cause:
        place = f"{topic.origin}: topic {topic.id}, post {post.post_number}"
        warnings.append(f"{place}: {cause}, so only its text was kept")
        return without_tags(post.cooked)


def _post_row(post: PostRecord, topic: TopicRow, body: Body, config: Config) -> PostRow:
    return PostRow(
        id=post.id,
        topic_id=topic.id,
        post_number=post.post_number,
        post_type=post.post_type,
        seen_at=topic.seen_at,
        created_at=_milliseconds(post.created_at),
        updated_at=_milliseconds(post.updated_at),
        version=post.version,
        digest=zlib.crc32(post.cooked.encode()),
        user_id=post.user_id,
        username=post.username or None,
        name=post.name or None,
        reply_to=post.reply_to_post_number,
        likes=post.likes,
        hidden=post.hidden,
        origin=topic.origin,
        text=body.text,
        code=body.code,
        hrefs=body.hrefs,
        mentions=body.mentions,
        quotes=body.quotes,
        internal=[link.url for link in post.links if link.internal],
        incoming=[link.url for link in post.links if link.reflection],
        errors=_errors(config, body.text, body.code),
    )


def _errors(config: Config, *texts: str | None) -> list[Found]:
    return [(e.id, e.signature, e.line) for text in texts if text for e in find_errors(text, config.patterns)]


def _milliseconds(time: datetime | None) -> int | None:
    return None if time is None else round(time.timestamp() * 1000)
