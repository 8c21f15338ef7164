"""Finds the error lines of many posts. Light on imports, because worker processes run it."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from graphkit.text.blocks import unpack
from graphkit.text.errors.find import find_errors
from graphkit.text.errors.known_messages import KnownMessages
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.question import question_errors

_BETWEEN = "\n(…)\n"  # Stands for an image or a quoted post, so that "this error:" announces nothing else.
_BARE_SCORE = 0.01  # A message that only the forum vouches for is the main error if nothing else is.
_known_messages = lru_cache(maxsize=1)(KnownMessages)  # A worker gets many jobs of one forum.


class Found(NamedTuple):
    """An error in a post. `score` is above 0 if it may be a question's main error."""

    post_id: int
    id: str
    signature: str
    line: str
    score: float
    marked: bool  # Whether a program marked it, in the post rather than in the title.


#: A post's id, its topic's title if it is the question, and its `text`, `code` and `layout`.
Post = tuple[int, str | None, str, str, str | None]


def error_lines(posts: Sequence[Post], patterns: Sequence[Pattern]) -> list[bytes]:
    """Each post's errors, as MessagePack. A question is read closely, a reply only for a program's marks."""
    return [msgspec.msgpack.encode(_errors_of(post, patterns)) for post in posts]


def bare_lines(
    questions: Sequence[tuple[int, str, Container[str]]],
    known: tuple[tuple[str, str], ...],
    patterns: Sequence[Pattern],
) -> list[Found]:
    """The `known` errors (id, signature) that stand unmarked in questions (post id, text, errors found)."""
    messages = _known_messages(known)
    return [
        Found(post_id, *error, _BARE_SCORE, False)
        for post_id, text, reported in questions
        for error in messages.find(text, patterns, reported)
    ]


def own_text(text: str, code: str, layout: str | None) -> str:
    """A post's prose and code in their order. A quote that names no source is a pasted log, and counts."""
    return "\n".join(
        block.text
        if block.kind in ("prose", "code", "quote") and not (block.url or block.author)
        else _BETWEEN
        for block in unpack(text, code, layout)
    )


def _errors_of(post: Post, patterns: Sequence[Pattern]) -> list[Found]:
    post_id, title, text, code, layout = post
    if title is not None:
        scored = question_errors(title, own_text(text, code, layout), patterns)
        return [Found(post_id, *error, score, marked) for error, score, marked in scored]
    body = own_text(text, code, layout) if '"quote"' in (layout or "") else f"{text}{_BETWEEN}{code}"
    return [Found(post_id, *error, 0, True) for error in find_errors(body, patterns)]
