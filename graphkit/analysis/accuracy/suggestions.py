"""Holds what `ask` suggests to what came after a question: the topics linked, and who solved it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphkit.analysis.accuracy.replay import SHOWN, Window, replay
from graphkit.analysis.accuracy.scores import Score
from graphkit.analysis.accuracy.trial import Trial, by_helper
from graphkit.analysis.search.vectors import inverse_frequency, topic_counts, unit_rows, weighted
from graphkit.model.frames import half_lives, positions

BUSY_HALF_LIFE = 60


class _Case(NamedTuple):
    """What would be right for a question, and what graphkit and the baseline list, best first."""

    right: set[Any]
    ours: list[Any]
    simple: list[Any]


def against_links(trial: Trial) -> Iterator[Score]:
    """From the question alone, is an earlier topic found that its replies went on to link?"""
    replies = trial.posts.loc[trial.posts["post_number"] > 1, ["id", "topic_id"]]
    links = trial.forum.references.merge(replies, left_on="source", right_on="id")
    linked, cases = links.groupby("topic_id")["target"].agg(set), {}
    for window in replay(trial, linked.index):
        known = set(window.past.forum.topics["id"])
        for question, *found in zip(window.questions, window.topic_ids, _alike(trial, window), strict=True):
            if right := linked[question.id] & known:
                cases[question.id] = _Case(right, *found)
    return _scores("topic", cases)


def against_solvers(trial: Trial) -> Iterator[Score]:
    """From the question alone, is the person named whose reply came to be marked as its solution?"""
    marked = trial.posts[trial.posts["accepted"] & by_helper(trial.posts)].dropna(subset="username")
    solvers, cases = marked.groupby("topic_id")["username"].agg(set), {}
    for window in replay(trial, solvers.index):
        posts = window.past.forum.posts[by_helper(window.past.forum.posts)]
        weights = half_lives(posts["created_at"], window.past.forum.now, BUSY_HALF_LIFE)
        busiest = pd.Series(weights, posts["username"]).groupby(level=0).sum().nlargest(SHOWN + 1).index
        for question, ours in zip(window.questions, window.usernames, strict=True):
            simple = [name for name in busiest if name != question.username]
            cases[question.id] = _Case(solvers[question.id], ours, simple)
    return _scores("solver", cases)


def _alike(trial: Trial, window: Window) -> list[list[int]]:
    """The baseline: for each question, the earlier ones that are closest by plain TF-IDF cosine."""
    ids, earlier = trial.forum.topics["id"], window.past.forum.topics["id"]
    terms = topic_counts(trial.counts, trial.forum.posts, reply_weight=0)
    terms.eliminate_zeros()
    known, asked = (terms[positions(ids, some)] for some in (earlier, [each.id for each in window.questions]))
    known, asked = (unit_rows(weighted(some, inverse_frequency(known))) for some in (known, asked))
    closest = np.argsort(-(asked @ known.T).toarray(), kind="stable")[:, :SHOWN]
    return list(earlier.to_numpy()[closest].tolist())


def _scores(name: str, cases: dict[int, _Case]) -> Iterator[Score]:
    for measure, places in ((f"{name}_first", 1), (f"{name}_shown", SHOWN)):
        hits = [[not right.isdisjoint(each[:places]) for each in lists] for right, *lists in cases.values()]
        found = pd.DataFrame(hits, list(cases), ["ours", "simple"], bool)
        yield Score(measure, found["ours"], found["simple"])
