"""Reads labels/errors.jsonl, which says where in a question its main error stands, if it has one.

`error` is the place of the error's first word and its number of words, among the words of the title and the
opening post; null if there is none. `also` gives other errors that a reader might as well choose. They are
never counted as right, and in fitting they are not counted as wrong.

A `doubtful` question was chosen because an earlier fit was unsure of it, and was labelled from its
candidates. It is fitted on, and counts in no figure. An `unseen` one served neither the design nor the fit.
"""

from __future__ import annotations

import html
import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LABELS = Path(__file__).with_name("labels") / "errors.jsonl"


class Label(NamedTuple):
    forum: str
    topic_id: int
    error: frozenset[str]
    also: list[frozenset[str]]
    doubtful: bool = False
    unseen: bool = False


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", text.lower())


def holds(line: str | None, error: frozenset[str]) -> bool:
    """Whether a line has at least 60% of an error's words."""
    return bool(line and error) and len(error.intersection(words(line))) >= 0.6 * len(error)


def dumps(folder: Path) -> dict[str, Path]:
    """The file of each labelled forum, which `folder` holds as NAME.jsonl or NAME.jsonl.xz."""
    names = sorted({row["forum"] for row in _rows()})
    found = {name: min(folder.glob(f"{name}.jsonl*"), default=None) for name in names}
    if lacking := [f"{name}.jsonl" for name, dump in found.items() if dump is None]:
        raise SystemExit(f"{folder} lacks {', '.join(lacking)}")
    return found


def question_words(dump: Path) -> Iterator[tuple[int, list[str]]]:
    """Each topic's id, and the words of its title and opening post, read independently of graphkit."""
    with lzma.open(dump) if dump.suffix == ".xz" else dump.open("rb") as lines:
        for topic in map(json.loads, lines):
            for post in topic["post_stream"]["posts"][:1]:
                text = html.unescape(re.sub(r"<[^<>]*>", "", post["cooked"]))
                yield topic["id"], words(f"{topic['title']} {text}")


def labels_of(forum: str, dump: Path) -> list[Label]:
    rows = {row["topic_id"]: row for row in _rows() if row["forum"] == forum}
    labels = []
    for topic, text in question_words(dump):
        if row := rows.get(topic):
            places = [row["error"] or (0, 0), *row.get("also", ())]
            error, *also = (frozenset(text[start : start + size]) for start, size in places)
            labels.append(Label(forum, topic, error, also, *(flag in row for flag in ("doubtful", "unseen"))))
    return labels


def _rows() -> list[dict]:
    return [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]
