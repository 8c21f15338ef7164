"""A forum's errors, the posts that report them, and each topic's main one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from graphkit.analysis.errors.companions import join_companions
from graphkit.analysis.errors.corrected import corrected_errors
from graphkit.analysis.errors.generic import generic_errors
from graphkit.analysis.errors.lines import Found, error_lines
from graphkit.analysis.errors.signatures import collect_errors
from graphkit.facts.forum import Forum
from graphkit.model.corrections import Corrections
from graphkit.model.frames import in_batches, lookup, plain_rows
from graphkit.model.memo import Memo, keys_of
from graphkit.text.errors import Pattern
from graphkit.text.errors.generic import is_generic
from graphkit.workers import in_processes

_POSTS_A_JOB = 3_000
_GENERIC_PENALTY = 3  # For an error that only its behaviour in the forum shows to be generic.


def reported_errors(
    forum: Forum, patterns: Sequence[Pattern], corrections: Corrections, memo: Memo, workers: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors (`id`, `signature`, `example`, `generic`) and their reports.

    A report has `post_id`, `topic_id`, the error's `id`, its `line`, and whether it is the topic's `main`.
    """
    roots = forum.topics["root_id"]
    questions = pd.DataFrame({"post_id": roots, "title": forum.topics["title"].fillna("")})
    questions = questions.assign(**{name: lookup(forum.posts, name, roots) for name in ("text", "code")})
    found = chain.from_iterable(_lines_by_post(posts_to_read(forum), patterns, memo, workers))
    errors, reports = collect_errors(found, questions, patterns)
    errors, reports = corrected_errors(errors, reports, corrections)
    reports = reports.assign(topic_id=lookup(forum.posts, "topic_id", reports["post_id"]))
    titles = questions["title"].set_axis(forum.topics["id"])
    errors = errors.assign(generic=generic_errors(errors, reports, titles))
    errors, reports = join_companions(errors, reports)
    return errors, reports.assign(main=_is_main(errors, reports)).drop(columns="score")


def posts_to_read(forum: Forum) -> pd.DataFrame:
    """All posts, with the fields of a `Post` as columns."""
    titles = forum.topics.assign(title=forum.topics["title"].fillna(""))
    posts = forum.posts.assign(title=lookup(titles, "title", forum.posts["id"], key="root_id"))
    return posts[["id", "title", "text", "code", "layout"]]


def _lines_by_post(
    posts: pd.DataFrame, patterns: Sequence[Pattern], memo: Memo, workers: int
) -> Iterator[list[Found]]:
    def read(rows: np.ndarray) -> Iterator[list[Found]]:
        jobs = (list(plain_rows(posts.iloc[some])) for some in in_batches(rows, _POSTS_A_JOB))
        return chain.from_iterable(in_processes(partial(error_lines, patterns=patterns), jobs, workers))

    return memo.map("error_lines", read, keys_of(posts, patterns), list[Found])


def _is_main(errors: pd.DataFrame, reports: pd.DataFrame) -> pd.Series[bool]:
    """Whether each report is the best of its question."""
    asked = reports[reports["score"] > 0]
    habitual = errors["generic"] & ~errors["signature"].map(is_generic).astype(bool)
    scores = asked["score"] - _GENERIC_PENALTY * asked["id"].isin(errors["id"][habitual])
    best = asked.loc[scores.sort_values(ascending=False, kind="stable").index].drop_duplicates("post_id")
    return pd.Series(reports.index.isin(best.index), reports.index)
