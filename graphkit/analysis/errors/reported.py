"""A forum's errors, the posts that report them, and each topic's main one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import pandas as pd

from graphkit.analysis.errors.corrected import corrected_errors
from graphkit.analysis.errors.generic import generic_errors
from graphkit.analysis.errors.lines import error_lines
from graphkit.analysis.errors.signatures import collect_errors
from graphkit.facts.forum import Forum
from graphkit.model.corrections import Corrections
from graphkit.model.frames import lookup
from graphkit.text.errors import Pattern
from graphkit.workers import in_processes

_POSTS_A_JOB = 3_000


def reported_errors(
    forum: Forum, patterns: Sequence[Pattern], corrections: Corrections, workers: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors (`id`, `signature`, `example`, `generic`) and their reports.

    A report has `post_id`, `topic_id`, the error's `id`, its `line`, and whether it is the topic's `main`.
    """
    roots = forum.topics["root_id"]
    questions = pd.DataFrame({"post_id": roots, "title": forum.topics["title"].fillna("")})
    questions = questions.assign(**{name: lookup(forum.posts, name, roots) for name in ("text", "code")})
    jobs = in_processes(partial(error_lines, patterns=patterns), _texts(forum.posts, questions), workers)
    found = pd.DataFrame(
        [line for job in jobs for line in job], columns=["post_id", "id", "signature", "line"]
    )
    errors, reports = collect_errors(found, questions, patterns)
    errors, reports = corrected_errors(errors, reports, corrections)
    reports = reports.assign(topic_id=lookup(forum.posts, "topic_id", reports["post_id"]))
    titles = questions["title"].set_axis(forum.topics["id"])
    errors = errors.assign(generic=generic_errors(errors, reports, titles))
    asked = reports[reports["post_id"].isin(roots)]
    ranked = asked.assign(generic=lookup(errors, "generic", asked["id"])).sort_values(
        "generic", kind="stable"
    )
    return errors, reports.assign(main=reports.index.isin(ranked.drop_duplicates("post_id").index))


def _texts(posts: pd.DataFrame, questions: pd.DataFrame) -> Iterator[list[tuple[int, str]]]:
    """Titles, prose and code, each with its post's id. A title belongs to its topic's first post."""
    yield list(zip(questions["post_id"].tolist(), questions["title"].tolist(), strict=True))
    for start in range(0, len(posts), _POSTS_A_JOB):
        some = posts.iloc[start : start + _POSTS_A_JOB]
        ids = some["id"].tolist()
        yield [pair for column in ("text", "code") for pair in zip(ids, some[column].tolist(), strict=True)]
