"""What a forum's lists say of a topic."""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from msgspec import UNSET, Struct, structs

from graphkit.sources.discourse.api_json import Time

Stamp = dict[str, Any]  # The fields of an entry by which a later run tells that the topic has changed.


class Entry(Struct):
    """A topic in a list. Search results have fewer fields."""

    id: int
    created_at: Time
    visible: bool = True  # Staff are shown unlisted topics too.
    category_id: int | None = None
    title: Any = UNSET
    tags: Any = UNSET
    closed: Any = UNSET
    bumped_at: Any = UNSET
    last_posted_at: Any = UNSET
    posts_count: Any = UNSET
    highest_post_number: Any = UNSET
    like_count: Any = UNSET
    has_accepted_answer: Any = UNSET

    @property
    def day(self) -> date:
        return self.created_at.astimezone(UTC).date()

    @property
    def active_at(self) -> datetime:
        """The time of its latest post."""
        with suppress(TypeError, ValueError):
            return max(self.created_at, datetime.fromisoformat(self.last_posted_at or self.bumped_at))
        return self.created_at

    @property
    def tag_names(self) -> list[str]:
        """Sorted, because the forum's order follows their popularity."""
        tags = self.tags if isinstance(self.tags, list) else []
        return sorted(str(tag.get("name") if isinstance(tag, dict) else tag) for tag in tags)

    @property
    def stamp(self) -> Stamp:
        """All that a list shows of a change. Marking a solution or liking a post does not bump a topic."""
        stamp = {name: value for name, value in structs.asdict(self).items() if value is not UNSET}
        del stamp["id"], stamp["created_at"], stamp["visible"]
        if isinstance(self.tags, list):
            stamp["tags"] = self.tag_names
        return stamp
