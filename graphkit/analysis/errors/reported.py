"""A forum's errors, the posts that report them, and each topic's main one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import msgspec
import numpy as np
import pandas as pd

from graphkit.analysis.errors.companions import join_companions
from graphkit.analysis.errors.corrected import corrected_errors
from graphkit.analysis.errors.generic import generic_errors
from graphkit.analysis.errors.lines import Found, Post, error_lines
from graphkit.analysis.errors.signatures import collect_errors
from graphkit.facts.forum import Forum
from graphkit.model.corrections import Corrections
from graphkit.model.frames import in_batches, lookup, plain_rows
from graphkit.model.memo import Memo, keys_of
from graphkit.text.errors.generic import is_generic
from graphkit.text.errors.patterns import Pattern
from graphkit.workers import in_processes

_POSTS_A_JOB = 3_000
_GENERIC_PENALTY = 3  # For an error that only its behaviour in the forum shows to be generic.


def reported_errors(
    forum: Forum, patterns: Sequence[Pattern], corrections: Corrections, memo: Memo, workers: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors (`id`, `signature`, `example`, `generic`) and their reports.

    A report has `post_id`, `topic_id`, the error's `id`, its `line`, and whether it is the topic's `main`.
    """
    titles = forum.topics["title"].fillna("")
    found = chain.from_iterable(_lines_by_post(forum, patterns, memo, workers))
    errors, reports = collect_errors(found, _questions(forum), patterns, workers)
    errors, reports = corrected_errors(errors, reports, corrections)
    reports = reports.assign(topic_id=lookup(forum.posts, "topic_id", reports["post_id"]))
    errors = errors.assign(generic=generic_errors(errors, reports, titles.set_axis(forum.topics["id"])))
    errors, reports = join_companions(errors, reports)
    return errors, reports.assign(main=_is_main(errors, reports)).drop(columns="score")


def posts_to_read(forum: Forum, rows: np.ndarray) -> Iterator[list[Post]]:
    """These posts, a job's worth at a time."""
    posts = _titled(forum)
    for some in in_batches(rows, _POSTS_A_JOB):
        yield list(plain_rows(posts.iloc[some].reset_index(drop=True).join(forum.bodies[some].frame())))


def _titled(forum: Forum) -> pd.DataFrame:
    titles = forum.topics[["root_id"]].assign(title=forum.topics["title"].fillna(""))
    return forum.posts[["id"]].assign(title=lookup(titles, "title", forum.posts["id"], key="root_id"))


def _lines_by_post(
    forum: Forum, patterns: Sequence[Pattern], memo: Memo, workers: int
) -> Iterator[list[Found]]:
    def read(rows: np.ndarray) -> Iterator[list[bytes]]:
        return in_processes(partial(error_lines, patterns=patterns), posts_to_read(forum, rows), workers)

    results = memo.map("error_lines", read, keys_of(_titled(forum).join(forum.bodies.checksums), patterns))
    return map(msgspec.msgpack.Decoder(list[Found]).decode, results.each())


def _questions(forum: Forum) -> Iterator[tuple[int, str]]:
    """Each question's post id, and its title, prose and code as one text."""
    bodies = (body for some in forum.questions.batches() for body in plain_rows(some.frame(["text", "code"])))
    for (post_id, title), body in zip(plain_rows(forum.topics[["root_id", "title"]]), bodies, strict=True):
        yield post_id, "\n".join([title or "", *body])


def _is_main(errors: pd.DataFrame, reports: pd.DataFrame) -> pd.Series[bool]:
    """Whether each report is the best of its question."""
    asked = reports[reports["score"] > 0]
    habitual = errors["generic"] & ~errors["signature"].map(is_generic).astype(bool)
    scores = asked["score"] - _GENERIC_PENALTY * asked["id"].isin(errors["id"][habitual])
    best = asked.loc[scores.sort_values(ascending=False, kind="stable").index].drop_duplicates("post_id")
    return pd.Series(reports.index.isin(best.index), reports.index)
