"""The questions put to `ask`, and the file that holds a batch of them."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from graphkit.exceptions import BadInput
from graphkit.model.frames import lookup, positions, to_frame
from graphkit.model.tables import Tables

MAX_BATCH_BYTES = 200_000_000

_IS_HTML = re.compile(r"</(?:p|pre|code|div|li|a|blockquote|aside|h\d)>|<br ?/?>")


class Question(NamedTuple):
    """A question as plain text. `id` is whatever the caller wants back."""

    id: Any
    title: str
    text: str
    code: str
    username: str
    topic_id: int | None = None  # If it stands in the graph already.


def question(given: Mapping[str, Any]) -> Question:
    """Read `id`, `title`, `body` (text or HTML) and `username`, any of which may be missing."""
    title, text, username = (str(given.get(field) or "") for field in ("title", "body", "username"))
    title, text, code = title.encode(errors="replace").decode(), text.encode(errors="replace").decode(), ""
    if _IS_HTML.search(text):
        from graphkit.text.html import TooDeep, read_body, without_tags

        try:
            text, code = read_body(text)[:2]
        except TooDeep:
            text = without_tags(text).text
    return Question(given.get("id"), title, text, code, username.removeprefix("@"))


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


def read_batch(path: Path) -> list[dict[str, Any]]:
    """The questions in a file of JSON Lines, or of one JSON array; `-` is standard input."""
    text = read_text(path)
    decoder, questions = json.JSONDecoder(strict=False), []
    separators = re.compile(r"[\s,\[\]]*")
    at = 0
    while (gap := separators.match(text, at)) and (at := gap.end()) < len(text):
        try:
            found, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            found, cause = None, f"not valid JSON ({getattr(error, 'msg', 'too deep or too large')})"
        else:
            cause = "expected an object with a title or a body"
        if not (isinstance(found, dict) and {"title", "body"} & found.keys()):
            line = text.count("\n", 0, at) + 1
            raise BadInput(f"{path}: line {line}: {cause}")
        questions.append(found)
        at = end
    return questions


def read_text(path: Path) -> str:
    """A file, or standard input for `-`, in UTF-8 or UTF-16."""
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        content = file.read(MAX_BATCH_BYTES + 1)
    if len(content) > MAX_BATCH_BYTES:
        raise BadInput(f"{path}: more than {MAX_BATCH_BYTES:,} bytes of questions")
    return content.decode(json.detect_encoding(content), errors="replace")
