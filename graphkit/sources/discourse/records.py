"""What every input format is read into: topics and posts with one spelling of each field."""

from __future__ import annotations

from datetime import UTC, datetime

from msgspec import Struct

REGULAR, MODERATOR_ACTION, SMALL_ACTION, WHISPER = 1, 2, 3, 4  # The values of `post_type`.
UNDATED = datetime(9000, 1, 1, tzinfo=UTC)  # The time of a removal that states none: no copy is later.


class LinkRecord(Struct, gc=False):
    """An item of a post's `link_counts`."""

    url: str
    internal: bool = False
    reflection: bool = False  # True for a link that points to this post from `url`.
    title: str | None = None


class CategoryRecord(Struct, frozen=True, gc=False):
    """An item of a list of categories."""

    id: int
    name: str
    fetched_at: datetime | None = None


class PostRecord(Struct, kw_only=True, gc=False):
    """A post of any type. Times are aware and in UTC."""

    id: int | None
    post_number: int
    cooked: str
    is_recooked: bool = False  # Its HTML was made here, from Markdown or plain text.
    post_type: int = REGULAR
    user_id: int | None = None
    username: str | None = None
    name: str | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    version: int | None = None
    reply_to_post_number: int | None = None
    likes: int | None = None  # None where the format does not carry likes.
    hidden: bool = False  # Hidden by flags, or withdrawn by its author.
    accepted: bool | None = None  # None where the record does not say.
    deleted_at: datetime | None = None
    links: list[LinkRecord] = []


class TopicRecord(Struct, kw_only=True, gc=False):
    """A topic, or any part of one. Records with the same id are merged."""

    id: int
    posts: list[PostRecord]
    title: str | None = None
    slug: str | None = None
    created_at: datetime | None = None
    views: int | None = None
    closed: bool | None = None
    private: bool | None = None  # None where the record does not say.
    deleted_at: datetime | None = None
    fetched_at: datetime | None = None  # When this copy was saved, where it says so.
    category_id: int | None = None
    category_name: str | None = None
    tags: list[str] | None = None  # None where the record does not say.
    accepted_post_numbers: list[int] | None = None  # All of them; None where the record does not say.
    stream: list[int] | None = None  # Ids of all the topic's posts.
    posts_count: int | None = None
    site: str | None = None  # The forum's base URL, where the record states it.
    origin: str = ""  # The file it came from, for messages.
