"""Answers a new question from the old ones: its errors, what worked, the closest topics, and whom to ask."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from graphkit.analysis.search.advice import TOPIC_COLUMNS, Advice, advise
from graphkit.analysis.search.questions import Question
from graphkit.analysis.search.reasons import Reason, Reasons
from graphkit.analysis.search.remedies import offers_in, remedies
from graphkit.analysis.search.stored_likely_fixes import likely_fix_of
from graphkit.model.frames import excerpts, positions
from graphkit.model.tables import Tables
from graphkit.reports.fixes import with_posts

SEARCHED = 40  # The topics in which remedies are looked for, however few are shown.

_ERROR_COLUMNS = ["id", "signature", "topics", "accepted", "inferred", "unconfirmed", "generic", "corrected"]
_POST_COLUMNS = [
    *("id", "topic_id", "post_number", "username", "url"),
    *("text", "code", "layout", "remedy", "diagnoses"),
]
_FIX_COLUMNS = [
    *("text", "kind", "confirmed", "offered", "accepted", "inferred", "stated", "unconfirmed", "linked"),
    *("corrected", "likely_fix", "score", "topic_id", "title", "post_number", "username", "url"),
    *("urls", "posts", "blocks"),
]


@dataclass(frozen=True)
class Answer:
    """What `ask` found for one question. When nothing is close, it has no fixes, topics or experts."""

    id: Any
    errors: pd.DataFrame
    topics: pd.DataFrame
    experts: pd.DataFrame
    fixes: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=_FIX_COLUMNS))


def ask(tables: Tables, questions: Sequence[Question], limit: int, fixes: int) -> list[Answer]:
    """An `Answer` for each question, with up to so many `fixes`, and `limit` topics and experts (0: all)."""
    whole, errors = tables.whole, tables.frame("Error", _ERROR_COLUMNS)
    topics = whole.frame("Topic", TOPIC_COLUMNS)
    advice = list(advise(tables, topics, questions, limit))
    if not advice:
        return []
    likely = _likely_rows(tables, topics, questions)
    searched = [_searched(each, first, limit) for each, first in zip(advice, likely, strict=True)]
    read = topics.take(np.unique(np.concatenate(searched)))
    posts = whole.rows_with("Post", "topic_id", read["id"], _POST_COLUMNS)
    reasons, given = Reasons(whole, read, posts), offers_in(whole, read, posts)
    described = _with_fixes(read, posts)
    answers = []
    for question, each, its_rows, first in zip(questions, advice, searched, likely, strict=True):
        found, known = _found(each, reasons, its_rows, first), positions(errors["id"], each.error_ids)
        shown = found[["score", "reason", "weak", "likely_fix"]].iloc[: limit or None]
        answers.append(
            Answer(
                question.id,
                errors.take(known[known >= 0]).reset_index(drop=True),
                described.loc[shown.index].join(shown).reset_index(drop=True),
                each.experts,
                _fixes(whole, given, found.join(described["topic_id"]), fixes),
            )
        )
    return answers


def _likely_rows(tables: Tables, topics: pd.DataFrame, questions: Sequence[Question]) -> np.ndarray:
    """For each question that is a topic, the row of its likely fix's topic, if in the view; else -1."""
    asked = pd.Series([each.topic_id for each in questions], dtype="Int64")
    if asked.isna().all():
        return np.full(len(asked), -1)
    fixes = likely_fix_of(tables, asked)
    in_view = fixes["post_id"].isin(tables.frame("Post", ["id"])["id"])
    return positions(topics["id"], fixes["topic_id"].where(in_view))


def _searched(advice: Advice, likely: int, limit: int) -> np.ndarray:
    ranked = advice.match.ranked[: max(limit, SEARCHED) if limit else None]
    return ranked if likely < 0 else np.concatenate([[likely], ranked[ranked != likely]])


def _found(advice: Advice, reasons: Reasons, rows: np.ndarray, likely: int) -> pd.DataFrame:
    """Indexed by the rows of the topics."""
    why = pd.DataFrame(reasons.of(advice, rows), rows, Reason._fields)
    why = why.astype({"words": "str", "weak": bool, "error": "str", "fit": float})
    return why.rename(columns={"words": "reason"}).assign(
        weak=why["weak"] & (rows != likely),
        likely_fix=rows == likely,
        score=advice.match.scores[rows].round(3),
    )


def _fixes(tables: Tables, given: pd.DataFrame, found: pd.DataFrame, limit: int) -> pd.DataFrame:
    fixes, counted = remedies(tables, given, found)
    return with_posts(fixes.iloc[: limit or None].rename(columns={"fix_kind": "kind"}), counted)[_FIX_COLUMNS]


def _with_fixes(topics: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """Add each topic's fix or answer as `fix_` fields and, if it is solved, as `solution_` fields too."""
    topics = topics.drop(columns=["in_dump", "asker", "posts"]).rename(columns={"id": "topic_id"})
    named = topics[["topic_id", "fix_post_number"]].set_axis(["topic_id", "post_number"], axis=1)
    posts = named.reset_index(names="row").merge(posts).set_index("row")
    fixes = posts[["post_number", "username", "url"]].assign(excerpt=excerpts(posts))
    solutions = fixes[topics.loc[fixes.index, "outcome"] == "solved"]
    return topics.join(solutions.add_prefix("solution_")).join(
        fixes.drop(columns="post_number").add_prefix("fix_")
    )
