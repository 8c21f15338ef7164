"""How to tell Discourse data from the other files in a dump."""

from __future__ import annotations

import re
from collections.abc import Set

from graphkit.sources.discourse.fields import HTML_NAMES, describes_topic
from graphkit.sources.files.signs import Signs
from graphkit.sources.files.values import plain_key


def _is_record(key: str, earlier: Set[str]) -> bool:
    is_thread = key == "posts" and not earlier.isdisjoint({"id", "topicid", "topic"})
    return is_thread or key in ("poststream", "cooked", "postnumber")


def _lacking(keys: Set[str]) -> list[str]:
    if keys & {"poststream", "poststreamposts", "posts"} or (
        describes_topic(keys) and "postnumber" not in keys
    ):
        return []
    needs = (("topic_id", "thread_id", "post_url", "url"), ("post_number",), HTML_NAMES)
    return [names[0] for names in needs if keys.isdisjoint(map(plain_key, names))]


DISCOURSE = Signs(
    in_json=re.compile(rb"""(?i)["'](?:post_?stream|cooked|post_?number)["']\s*:"""),
    in_page=re.compile(
        rb"crawler-post|data-preloaded|PreloadStore|data-post-id|post_stream|topic-title|class=.?creator"
    ),
    opening=rb'\{\s{0,99}"post_stream"',
    is_record=_is_record,
    columns={
        *map(plain_key, (*HTML_NAMES, "id", "post_id", "topic_id", "post_number", "post_stream", "title"))
    },
    lacking=_lacking,
)
