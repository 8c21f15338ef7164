"""The accepted answers that a saved page names outside the answers themselves.

The Solved plugin names them in JSON-LD. Mirroring programs rewrite the links in its excerpts and leave bare
quotation marks, so that it is often no longer JSON. It is therefore searched, not parsed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from graphkit.sources.discourse.page_posts import Post
from graphkit.sources.files.dates import parse_time
from graphkit.sources.files.markup import Index

_ACCEPTED = re.compile(r'"acceptedAnswer"\s*:\s*(?=\[?\s*\{)')
_NEXT_PART = re.compile(r'"(?:suggestedAnswer|comment)"\s*:')
_ANSWER = re.compile(r'"@type"\s*:\s*"Answer"')
_MEMBER = re.compile(r'"(url|name|dateCreated|datePublished)"\s*:\s*"([^"]*)"')
_NUMBER = re.compile(r"#post_(\d+)$|(?:^|/)\d+/(\d+)(?:/|/index\.html|\.html)?(?:[?#].*)?$")


def shown_answers(page: Index) -> Iterator[str | None]:
    """The numbers in the boxes under a question, and in microdata. Ask before the posts are taken apart."""
    for box in page.all(".accepted-answer", ".accepted-answers"):
        named = (tag for tag in (box, *box.find_all(True)) if tag.has_attr("data-post"))
        yield from (str(tag["data-post"]) for tag in named if not tag.find_parent("blockquote"))
    for answer in page.all("itemprop=acceptedAnswer"):
        if not answer.find(class_="post"):
            url = answer.get("href") or Index(answer).value("itemprop=url", "href", "content")
            yield _number([("url", str(url))], [])


def structured_answers(page: Index, posts: Sequence[Post]) -> Iterator[str | None]:
    """The number of each accepted answer in the JSON-LD, or None for one that cannot be told."""
    for script in page.all("script"):
        text = script.get_text()
        if script.get("type") == "application/ld+json" and (start := _ACCEPTED.search(text)):
            part = _NEXT_PART.split(text[start.end() :])[0]
            for answer in _ANSWER.split(part)[1:] if part.startswith("[") else [part]:
                yield _number(_MEMBER.findall(answer.replace("\\/", "/")), posts)


def _number(members: list[tuple[str, str]], posts: Sequence[Post]) -> str | None:
    """By the answer's address or, where that is spoiled, by its time or as its author's only reply."""
    for key, value in members:
        if key == "url" and (found := _NUMBER.search(value)):
            return found[1] or found[2]
    stated = dict(reversed(members))
    if time := _second(stated.get("dateCreated") or stated.get("datePublished")):
        fitting = [post for post in posts if _second(post["created_at"]) == time]
    else:
        names = {stated.get("name")} - {None}
        fitting = [p for p in posts if p["post_number"] != "1" and names & {p["username"], p["name"]}]
    return fitting[0]["post_number"] if len(fitting) == 1 else None


def _second(time: str | None) -> int | None:
    with suppress(ValueError):
        if found := parse_time(time):
            return int(found.timestamp())
    return None
