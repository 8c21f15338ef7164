"""The questions put to `ask`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from graphkit.model.frames import lookup, positions, to_frame
from graphkit.model.tables import Tables

_IS_HTML = re.compile(r"</(?:p|pre|code|div|li|a|blockquote|aside|h\d)>|<br ?/?>")


class Question(NamedTuple):
    """A question as plain text. `id` is whatever the caller wants back."""

    id: Any
    title: str
    text: str
    code: str
    username: str
    topic_id: int | None = None  # If it stands in the graph already.


def question(id: Any = None, title: Any = None, body: Any = None, username: Any = None) -> Question:
    """A question from its fields, any of which may be missing. The `body` is text or HTML."""
    title, text, username = map(_as_text, (title, body, username))
    code = ""
    if _IS_HTML.search(text):
        from graphkit.text.html import TooDeep, read_body, without_tags

        try:
            text, code = read_body(text)[:2]
        except TooDeep:
            text = without_tags(text).text
    return Question(id, title, text, code, username.strip().removeprefix("@"))


def _as_text(value: Any) -> str:
    return "" if pd.isna(value) is True else str(value or "").encode(errors="replace").decode()


def stored_questions(tables: Tables, topic_ids: Sequence[int]) -> list[Question]:
    """The opening posts of these topics, as questions whose `id` is the topic's."""
    posts = tables.frame("Post", ["topic_id"]).drop_duplicates()
    rows = posts.index[positions(posts["topic_id"], topic_ids)]
    first = to_frame(tables.take("Post", rows, ["topic_id", "text", "code", "username"]))
    titles = lookup(tables.frame("Topic", ["id", "title"]), "title", first["topic_id"]).fillna("")
    facts = zip(
        topic_ids, titles, first["text"], first["code"], first["username"].fillna(""), topic_ids, strict=True
    )
    return [Question(*row) for row in facts]
