"""From the rows of a labelled sheet to reviews, checked against the graph."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from graphkit.backends.review.rows import file_rows, frame_rows
from graphkit.exceptions import BadInput
from graphkit.model.reviews import Review
from graphkit.model.schema import INTENTS, OUTCOMES, RESOLVED
from graphkit.model.tables import Tables
from graphkit.sources.files.values import is_missing, ordinal
from graphkit.text import urls

_FAULTS_QUOTED = 20


def labels_in(source: Path | str | pd.DataFrame, tables: Tables) -> dict[int, Review]:
    """The review of each topic that has a label. Raises BadInput, naming the bad rows, if there are any."""
    posts = tables.frame("Post", ["topic_id", "post_number"])
    numbers = posts.groupby("topic_id")["post_number"].agg(list).to_dict()
    is_frame = isinstance(source, pd.DataFrame)
    reviews, faults = dict[int, Review](), []
    for place, cells in frame_rows(source) if is_frame else file_rows(Path(source)):
        if all(is_missing(cells.get(name)) for name in ("intent", "outcome", "fix_post")):
            continue
        try:
            topic_id = _topic(cells, numbers, tables.manifest.base_url)
            review = _review(cells, numbers[topic_id])
            if reviews.setdefault(topic_id, review) != review:
                raise ValueError(f"topic {topic_id} has other labels further up")
        except ValueError as cause:
            faults.append(f"{place}: {cause}")
    if faults:
        more = [f"... and {len(faults) - _FAULTS_QUOTED:,} more"] * (len(faults) > _FAULTS_QUOTED)
        raise BadInput("\n".join(["No label was saved. Mend these rows:", *faults[:_FAULTS_QUOTED], *more]))
    if not reviews:
        name = "The DataFrame" if is_frame else source
        raise BadInput(f"{name} holds no labels. Fill in the columns intent, outcome and fix_post.")
    return reviews


def _topic(cells: Mapping[str, Any], numbers: Mapping[int, list[int]], base_url: str | None) -> int:
    forum = "" if is_missing(cells.get("forum")) else str(cells["forum"]).strip()
    if forum and base_url and not urls.same_forum(forum, base_url):
        raise ValueError(f"this row is of {_quoted(forum)}, and the graph of {base_url}")
    topic_id = _number(cells.get("topic_id"), "topic_id")
    if topic_id is None:
        raise ValueError("it has labels, but no topic_id")
    if topic_id not in numbers:
        raise ValueError(f"the graph has no topic {topic_id}")
    return topic_id


def _review(cells: Mapping[str, Any], numbers: list[int]) -> Review:
    intent = _choice(cells.get("intent"), "intent", INTENTS)
    repeats_other = intent == "other" == str(cells.get("outcome")).strip().lower()
    outcome = None if repeats_other else _choice(cells.get("outcome"), "outcome", OUTCOMES)
    fixes = _fixes(cells.get("fix_post"))
    if intent is None:
        raise ValueError(f"it has no intent; choose from {', '.join(INTENTS)}")
    if intent == "other" and outcome:
        raise ValueError("a topic whose intent is other has no outcome")
    if fixes and outcome not in RESOLVED:
        raise ValueError("only a topic that is solved or answered has a fix_post")
    if unknown := [number for number in fixes or () if number not in numbers]:
        raise ValueError(f"the topic has no post {unknown[0]}")
    through = _number(cells.get("last_post"), "last_post") or max(numbers)
    return Review(through, intent, outcome, fixes if outcome in RESOLVED else None)


def _choice(cell: Any, column: str, known: Sequence[str]) -> str | None:
    """A label in any letter case, or its first letters."""
    if is_missing(cell):
        return None
    word = str(cell).strip().strip("'.").lower()
    if not (found := [name for name in known if word and name.startswith(word)]):
        raise ValueError(f"{column} {_quoted(cell)} is none of {', '.join(known)}")
    return found[0]


def _fixes(cell: Any) -> tuple[int, ...] | None:
    """The numbers of posts, best first. None if the cell is empty.

    >>> [_fixes(cell) for cell in ("3,0", "#3, #5", "None", "")]
    [(3,), (3, 5), (), None]
    """
    if str(cell).strip().lower() == "none" and cell is not None:
        return ()
    if is_missing(cell):
        return None
    words = re.findall(r"[^\s,;|#\[\]]+", str(cell))
    with suppress(ValueError):
        words = [str(ordinal(cell) or 0)]
    return tuple(dict.fromkeys(filter(None, (_number(word, "fix_post") for word in words))))


def _number(cell: Any, column: str) -> int | None:
    try:
        return ordinal(cell)
    except ValueError as cause:
        raise ValueError(f"{column} {_quoted(cell)} {cause}") from None


def _quoted(cell: Any) -> str:
    return "“" + " ".join(str(cell).split())[:40] + "”"
