"""The names under which scrapers and tables keep a post, and what a row with other names lacks."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Set
from itertools import islice

from graphkit.sources.files.values import plain_key
from graphkit.text.safe import printable

HTML_NAMES = ("cooked", "cooked_html", "post_cooked", "html", "body_html", "content_html", "post_html")
MARKDOWN_NAMES = ("raw", "post_raw", "markdown", "content_markdown", "body_markdown")
# These may hold HTML, Markdown or plain text.
ANY_TEXT_NAMES = (
    *("content", "body", "text", "message", "post_content", "post_body", "post_text", "raw_content"),
    *("cooked_content", "raw_html", "html_content", "cooked_text", "content_text", "body_text", "plain_text"),
)
TEXT_NAMES = (*HTML_NAMES, *MARKDOWN_NAMES, *ANY_TEXT_NAMES)
TOPIC_ID_NAMES = ("topic_id", "thread_id")
NUMBER_NAMES = ("post_number", "post_num", "post_no")
LINK_NAMES = ("post_url", "url", "topic_url", "thread_url", "post_link", "topic_link", "link", "href")
POST_LISTS = ("posts", "all_posts", "post_stream_posts")
REPLY_LISTS = ("replies", "answers", "comments")

_NEEDS = {
    "topic_id (or url)": {*map(plain_key, (*TOPIC_ID_NAMES, *LINK_NAMES))},
    "post_number": {*map(plain_key, NUMBER_NAMES)},
    "cooked (or raw, or content)": {*map(plain_key, TEXT_NAMES)},
}
_REMOVALS = {"deletedat", "deleted", "isdeleted"}
_OWN = {"leadstosolution", "fixpost", "outcome"}  # Only graphkit's exports and review sheets have these.
_HOLDS_TEXT = re.compile(
    r"body|content|text|question|answer|reply|^raw|cooked|message|html|markdown|postnumber"
)
_TELLS_OF_POST = re.compile(r"topic|thread|post|question|title|url|href|link|author|user")
_NAMES_SHOWN = 20


def is_export(keys: Set[str]) -> bool:
    """Whether graphkit wrote a row with these plain keys. Its exports may lie beside the dump."""
    return not _OWN.isdisjoint(keys) and "cooked" not in keys


def describes_topic(keys: Set[str]) -> bool:
    """Whether an object or table with these plain keys tells of a topic, whose posts are elsewhere."""
    if "postnumber" in keys:
        return False
    is_deletion = keys - _REMOVALS == {"topicid"} and not keys.isdisjoint(_REMOVALS)
    if "archetype" in keys or is_deletion:
        return True
    return "title" in keys and not keys.isdisjoint({"categoryid", "postscount", *_REMOVALS})


def is_readable_table(keys: Set[str]) -> bool:
    """Whether the rows under these columns may be posts, threads, deletions or descriptions of topics."""
    if is_export(keys):
        return False
    if describes_topic(keys) or not keys.isdisjoint(map(plain_key, ("post_stream", *POST_LISTS))):
        return True
    has_topic, has_number, has_text = (not keys.isdisjoint(names) for names in _NEEDS.values())
    is_numbered = has_number or not keys.isdisjoint(map(plain_key, (*LINK_NAMES, *REPLY_LISTS)))
    return has_topic and is_numbered and (has_text or not keys.isdisjoint(_REMOVALS))


def unread_rows(names: Iterable[str]) -> str | None:
    """Why rows with these fields are not read, if they look like posts.

    >>> unread_rows(["Topic ID", "body"])
    'rows with the fields Topic ID, body; a post also needs post_number'
    >>> unread_rows(["done", "pages"])
    """
    keys = {plain_key(name): name for name in names}
    texts, others = (set(filter(sign.search, keys)) for sign in (_HOLDS_TEXT, _TELLS_OF_POST))
    if not (texts and others and len(texts | others) > 1) or is_export(keys.keys()):
        return None
    lacks = [need for need, known in _NEEDS.items() if known.isdisjoint(keys)]
    needed = f"also needs {', '.join(lacks)}" if lacks else f"needs a value for each of {', '.join(_NEEDS)}"
    return f"rows with the fields {listed(keys.values())}; a post {needed}"


def listed(names: Collection[object]) -> str:
    """The first few names of fields, for a message."""
    shown = [printable(str(name)[:40]) for name in islice(names, _NAMES_SHOWN)]
    return ", ".join(shown + ["..."] * (len(names) > _NAMES_SHOWN))
