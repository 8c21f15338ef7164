"""How to tell Discourse data from the other files in a dump."""

from __future__ import annotations

import re
from collections.abc import Set

from graphkit.sources.discourse import layouts
from graphkit.sources.files.signs import Signs
from graphkit.sources.files.values import plain_key

_COLUMNS = (
    *(*layouts.TEXT_NAMES, *layouts.TOPIC_ID_NAMES, *layouts.NUMBER_NAMES, "post_url", "url"),
    *("id", "post_id", "post_stream", "title", "archetype", "deleted_at"),
)


def _is_record(key: str, earlier: Set[str]) -> bool:
    is_thread = key in ("posts", "replies") and not earlier.isdisjoint({"id", "topicid", "topic"})
    return is_thread or key in ("poststream", "cooked", "postnumber")


DISCOURSE = Signs(
    in_json=re.compile(rb"""(?i)["'](?:post_?stream|cooked|post_?number)["']\s*:"""),
    in_page=re.compile(
        rb"crawler-post|data-preloaded|PreloadStore|data-post-id|post_stream|topic-title|class=.?creator"
    ),
    opening=rb'\{\s{0,99}"post_stream"',
    is_record=_is_record,
    columns={*map(plain_key, _COLUMNS)},
    is_readable=layouts.is_readable_table,
    unread=layouts.unread_rows,
    foreign={
        "Stack Exchange dump, which is not Discourse data": re.compile(
            rb"""(?s)\s*<\?xml.{0,2000}?<row \w*Id="|[^\n{]{0,500}\bPostTypeId\b"""
        ),
        "database dump, to restore and query for a table of posts": re.compile(
            rb"--\s+-- PostgreSQL database"
        ),
    },
)
