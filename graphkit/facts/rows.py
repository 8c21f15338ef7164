"""Turns one piece of input into rows of the fact tables. Light on imports, since worker processes run it."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from graphkit.sources import InputLog, Piece, decode
from graphkit.sources.discourse.records import MODERATOR_ACTION, REGULAR, UNDATED, PostRecord, TopicRecord
from graphkit.text.html import Body, TooDeep, read_body, without_tags

SHOWN_TYPES = (REGULAR, MODERATOR_ACTION)

Row = dict[str, Any]
Columns = dict[str, tuple[Any, ...]]


class Rows(NamedTuple):
    """All that one piece held, by table. Rows travel as columns, which pickle ten times as fast."""

    tables: dict[str, Columns]
    log: InputLog
    warnings: list[str]


def read_piece(piece: Piece) -> Rows:
    """Decode a piece, and take each post's HTML apart."""
    decoded, warnings = decode(piece), list[str]()
    tables = defaultdict(list)
    for topic in decoded.topics:
        for table, row in _rows(topic, warnings):
            tables[table].append(row)
    columns = {
        table: dict(zip(rows[0], zip(*(row.values() for row in rows), strict=True), strict=True))
        for table, rows in tables.items()
    }
    return Rows(columns, decoded.log, warnings)


def milliseconds(time: datetime | None) -> int | None:
    return None if time is None else round(time.timestamp() * 1000)


def _rows(topic: TopicRecord, warnings: list[str]) -> Iterator[tuple[str, Row]]:
    posts = [post for post in topic.posts if not post.deleted_at]
    # Few copies say when they were saved, but none was saved before the latest time in it.
    times = [time for post in posts for time in (post.created_at, post.updated_at) if time]
    saved_at = milliseconds(topic.fetched_at or max(times, default=None)) or 0
    copy = {"topic_id": topic.id, "saved_at": saved_at, "views": topic.views}

    if topic.private or topic.deleted_at:
        since = milliseconds(topic.fetched_at or UNDATED if topic.private else topic.deleted_at) or 0
        state = "private" if topic.private else "deleted"
        yield "visibility", {"topic_id": topic.id, "state": state, "saved_at": max(since, saved_at)}
        return
    if topic.private is False:
        yield "visibility", {"topic_id": topic.id, "state": "public", "saved_at": saved_at}
    yield "topics", copy | _topic_facts(topic)
    yield from (("posts", copy | _post_facts(post, topic, warnings)) for post in posts)
    for post in topic.posts:
        if deleted_at := milliseconds(post.deleted_at):
            place = {"post_number": post.post_number, "id": post.id}
            yield "deletions", copy | {"saved_at": max(saved_at, deleted_at)} | place

    is_whole = False
    if topic.stream and not _is_later_part(topic.stream, posts):
        is_whole = {post.id for post in posts}.issuperset(topic.stream)
        numbers = sorted(post.post_number for post in posts) if is_whole else None
        yield "streams", copy | {"post_ids": topic.stream, "post_numbers": numbers}
    yield from (
        ("marks", copy | {"post_number": n, "accepted": a}) for n, a in _marks(topic, posts, is_whole)
    )


def _is_later_part(stream: list[int], posts: list[PostRecord]) -> bool:
    """Whether a scraper has cut the stream down to one later page, so that it lists only that page."""
    return any(post.id == stream[0] and post.post_number > 1 for post in posts)


def _marks(topic: TopicRecord, posts: list[PostRecord], is_whole: bool) -> list[tuple[int | None, bool]]:
    """Post numbers, each with whether it is accepted. None stands for all that are not listed."""
    accepted = {*(topic.accepted_post_numbers or ()), *(post.post_number for post in posts if post.accepted)}
    denied: list[int | None] = [p.post_number for p in posts if p.accepted is False]
    lists_all = topic.accepted_post_numbers is not None or (topic.stream and accepted)
    if lists_all or (is_whole and len(denied) == len(posts)):
        denied = [None]
    return [*((number, True) for number in accepted), *((number, False) for number in denied)]


def _topic_facts(topic: TopicRecord) -> Row:
    return {
        "posts_count": topic.posts_count,
        "title": topic.title,
        "slug": topic.slug,
        "created_at": milliseconds(topic.created_at),
        "closed": topic.closed,
        "category_id": topic.category_id,
        "category_name": topic.category_name,
        "tags": None if topic.tags is None else "\n".join(sorted(topic.tags)),
        "site": topic.site,
        "origin": topic.origin,
    }


def _post_facts(post: PostRecord, topic: TopicRecord, warnings: list[str]) -> Row:
    created_at, updated_at = milliseconds(post.created_at), milliseconds(post.updated_at)
    return {
        "post_number": post.post_number,
        "post_type": post.post_type,
        "hidden": post.hidden,
        "removed": False,
        "edited_at": created_at if updated_at is None else updated_at,
        "version": post.version,
        "has_id": post.id is not None,
        # Settles a tie between two copies, whatever their order, and for the forum's own HTML.
        "digest": zlib.crc32(post.cooked.encode()) - 2**32 * post.is_recooked,
        "id": post.id,
        "user_id": post.user_id,
        "username": post.username or None,
        "name": post.name or None,
        "created_at": created_at,
        "updated_at": updated_at,
        "reply_to": post.reply_to_post_number,
        "likes": post.likes,
        **_body(post, topic, warnings)._asdict(),
        "internal": [link.url for link in post.links if link.internal],
        "incoming": [link.url for link in post.links if link.reflection],
        "origin": topic.origin,
    }


def _body(post: PostRecord, topic: TopicRecord, warnings: list[str]) -> Body:
    if post.hidden or post.post_type not in SHOWN_TYPES:
        return Body.of_prose()
    try:
        return read_body(post.cooked)
    except TooDeep as cause:
        place = f"{topic.origin}: topic {topic.id}, post {post.post_number}"
        warnings.append(f"{place}: {cause}, so only its text was kept")
        return without_tags(post.cooked)
