"""Answers a new question from the old ones: its errors, the closest topics, and who could solve it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from graphkit.analysis.people.experts import Experts
from graphkit.analysis.search.questions import question
from graphkit.analysis.search.related import Match, RelatedTopics
from graphkit.model.frames import excerpts, lookup, positions, to_frame
from graphkit.model.store import Tables
from graphkit.reports.lookup import error_reader, error_topics

_ERROR_COLUMNS = ["id", "signature", "topics", "accepted", "inferred"]
_WORDS_SHOWN = 4


@dataclass(frozen=True)
class Answer:
    """What `ask` found for one question. When nothing is close, all three tables are empty."""

    id: Any
    errors: pd.DataFrame
    topics: pd.DataFrame
    experts: pd.DataFrame


def ask(tables: Tables, given: Iterable[Mapping[str, Any]], limit: int) -> list[Answer]:
    """An `Answer` for each question, with up to `limit` topics and experts (0: all)."""
    questions = [question(each) for each in given]
    if not questions:
        return []
    errors = tables.frame("Error", _ERROR_COLUMNS)
    errors_in = error_reader(tables, errors)
    reported = [errors_in(f"{each.title}\n\n{each.text}\n\n{each.code}") for each in questions]
    topics = tables.frame("Topic", ["id", "title", "url", "status", "created_at"])
    reporting = error_topics(tables) if any(reported) else pd.DataFrame(columns=["id", "topic_id"])
    related, experts, fixes = (
        RelatedTopics(tables, topics, questions),
        Experts(tables, topics),
        _Fixes(tables),
    )

    answers = []
    for number, (each, error_ids) in enumerate(zip(questions, reported, strict=True)):
        same_error = reporting[reporting["id"].isin(error_ids)]
        match = related.match(number, same_error.assign(row=positions(topics["id"], same_error["topic_id"])))
        rows = match.ranked[: limit or None]
        found = topics.take(rows).rename(columns={"id": "topic_id"}).reset_index(drop=True)
        found = found.assign(score=match.scores[rows].round(3), reason=pd.array(_reasons(match, rows), "str"))
        answers.append(
            Answer(
                each.id,
                errors.take(positions(errors["id"], error_ids)).reset_index(drop=True),
                found.join(fixes.of(found["topic_id"])),
                experts.for_question(match.closeness, each.username, limit),
            )
        )
    return answers


def _reasons(match: Match, rows: np.ndarray) -> list[str]:
    reasons = []
    for row in rows:
        words = ", ".join(match.shared_words(row)[:_WORDS_SHOWN])
        parts = [
            match.same_error[row] and "same error",
            words and f"shares {words}",
            match.cited[row] and "linked from similar topics",
        ]
        reasons.append("; ".join(part for part in parts if part))
    return reasons


class _Fixes:
    """The first solving post of any topic, read only when it is asked for."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._solved_by = tables.frame("SOLVED_BY", ["source", "target"]).drop_duplicates("source")
        self._solved_by["row"] = positions(tables.frame("Post", ["id"])["id"], self._solved_by["target"])

    def of(self, topic_ids: pd.Series) -> pd.DataFrame:
        rows = lookup(self._solved_by, "row", topic_ids, key="source").dropna()
        columns = ["post_number", "username", "url", "text", "code"]
        posts = to_frame(self._tables.take("Post", rows.to_numpy(np.int64), columns)).set_index(rows.index)
        return posts.assign(excerpt=excerpts(posts)).drop(columns=["text", "code"]).add_prefix("solution_")
