"""What the forum knows about a new question: its errors, the closest topics, and who could solve it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from graphkit.analysis.errors.stored import error_reader, error_topics
from graphkit.analysis.people.experts import Experts
from graphkit.analysis.search.questions import Question
from graphkit.analysis.search.quoted_errors import quoted_errors
from graphkit.analysis.search.related import Match, RelatedTopics
from graphkit.model.frames import positions
from graphkit.model.tables import Tables

TOPIC_COLUMNS = [
    "id",
    "title",
    "url",
    "in_dump",
    "status",
    "outcome",
    "outcome_basis",
    "fix_post_number",
    "created_at",
    "corrected",
    "asker",
    "posts",
]


class Advice(NamedTuple):
    """For one question. `match` has a value for each row of the whole graph's topics."""

    error_ids: list[str]
    match: Match
    experts: pd.DataFrame


def advise(
    tables: Tables, topics: pd.DataFrame, questions: Sequence[Question], limit: int
) -> Iterator[Advice]:
    """Advice on each question from the topics and people of a view, with up to `limit` experts (0: all).

    `topics` are those of the whole graph. A question that is one of them never matches itself.
    """
    if not questions:
        return
    whole = tables.whole
    errors_in = error_reader(whole)
    errors = whole.frame("Error", ["id", "signature", "generic"])
    texts = [f"{each.title}\n\n{each.text}\n\n{each.code}" for each in questions]
    patterns = whole.manifest.config.patterns
    reported = [errors_in(text) or quoted_errors(errors, text, patterns) for text in texts]
    reporting = error_topics(whole) if any(reported) else pd.DataFrame(columns=["id", "topic_id"])
    reporting = reporting.assign(row=positions(topics["id"], reporting["topic_id"]))
    reporting = reporting[~reporting["id"].isin(errors.loc[errors["generic"], "id"])]
    in_view = topics["id"].isin(tables.topic_ids()).to_numpy(bool)
    related, experts = RelatedTopics(whole, topics, questions), Experts(tables, topics["id"])
    for number, (question, error_ids) in enumerate(zip(questions, reported, strict=True)):
        eligible = in_view & (topics["id"].to_numpy() != question.topic_id)
        match = related.match(number, reporting[reporting["id"].isin(error_ids)], eligible)
        yield Advice(error_ids, match, experts.for_question(match.closeness, question.username, limit))
