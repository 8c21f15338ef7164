"""Answers a new question from the old ones: its errors, the closest topics, and who could solve it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from graphkit.analysis.search.advice import TOPIC_COLUMNS, advise
from graphkit.analysis.search.questions import Question
from graphkit.analysis.search.related import Match
from graphkit.model.frames import excerpts, positions
from graphkit.model.tables import Tables
from graphkit.reports.lookup import fix_posts

_ERROR_COLUMNS = ["id", "signature", "topics", "accepted", "inferred", "unconfirmed", "generic", "corrected"]
_WORDS_SHOWN = 4


@dataclass(frozen=True)
class Answer:
    """What `ask` found for one question. When nothing is close, it has no topics and no experts."""

    id: Any
    errors: pd.DataFrame
    topics: pd.DataFrame
    experts: pd.DataFrame


def ask(tables: Tables, questions: Sequence[Question], limit: int) -> list[Answer]:
    """An `Answer` for each question, with up to `limit` topics and experts (0: all)."""
    errors, topics = tables.frame("Error", _ERROR_COLUMNS), tables.whole.frame("Topic", TOPIC_COLUMNS)
    parts, closest = [], []
    for error_ids, match, experts in advise(tables, topics, questions, limit):
        rows, known = match.ranked[: limit or None], positions(errors["id"], error_ids)
        reasons = pd.array(_reasons(match, rows), "str")
        closest.append(topics.take(rows).assign(score=match.scores[rows].round(3), reason=reasons))
        parts.append((errors.take(known[known >= 0]).reset_index(drop=True), experts))
    if not closest:
        return []
    found = _with_fixes(tables.whole, pd.concat(closest, ignore_index=True))
    ends = np.cumsum(list(map(len, closest)))
    return [
        Answer(question.id, its_errors, found.iloc[end - len(rows) : end].reset_index(drop=True), experts)
        for question, (its_errors, experts), rows, end in zip(questions, parts, closest, ends, strict=True)
    ]


def _with_fixes(tables: Tables, topics: pd.DataFrame) -> pd.DataFrame:
    """Add each topic's fix or answer as `fix_` fields and, if it is solved, as `solution_` fields too."""
    topics = topics.drop(columns="in_dump").rename(columns={"id": "topic_id"})
    posts = fix_posts(tables, topics, ["post_number", "username", "url", "text", "code", "layout"])
    fixes = posts[["post_number", "username", "url"]].assign(excerpt=excerpts(posts))
    solutions = fixes[topics.loc[fixes.index, "outcome"] == "solved"]
    return topics.join(solutions.add_prefix("solution_")).join(
        fixes.drop(columns="post_number").add_prefix("fix_")
    )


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
