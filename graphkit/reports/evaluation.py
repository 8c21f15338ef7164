"""The checks that `evaluate` runs, their measures in words, and the table of their results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from graphkit import progress
from graphkit.analysis.accuracy.endings import against_marks, against_reviews
from graphkit.analysis.accuracy.replay import SHOWN
from graphkit.analysis.accuracy.replies import against_reply_targets
from graphkit.analysis.accuracy.scores import Score, interval
from graphkit.analysis.accuracy.suggestions import against_links, against_solvers
from graphkit.analysis.accuracy.trial import Trial
from graphkit.exceptions import BadOption
from graphkit.model.tables import Tables
from graphkit.reports.reviewing import VERDICT_FILTERS, own_corrections, standing_reviews
from graphkit.workers import cores

FEW_CASES = 30

_FIELDS = {
    **dict.fromkeys(("check", "measure", "description"), "str"),
    **dict.fromkeys(("cases", "right"), "Int64"),
    **dict.fromkeys(("share", "low", "high", "baseline"), "float64"),
    "baseline_rule": "str",
}


class Check(NamedTuple):
    """One kind of truth. Each of its `measures` has its words; `lacking` is said when there is no case."""

    run: Callable[[Trial], Iterable[Score]]
    heading: str
    baseline_rule: str
    measures: dict[str, str]
    lacking: str


CHECKS = {
    "marks": Check(
        against_marks,
        "With the forum's solved marks and tags hidden",
        "the first reply by another person is the fix",
        {
            "resolved": "marked topic is shown as resolved",
            "same_post": "and its fix is the marked post",
            "titled_resolved": "topic titled solved is resolved",
        },
        "No topic has a solved mark or tag, so none could be hidden. Reviewed threads can take their place.",
    ),
    "reviews": Check(
        lambda trial: against_reviews(trial, standing_reviews(trial.view)),
        "Against your reviewed labels, without marks or corrections",
        "the commonest intent; the first reply answers, and thanks solve",
        {
            "intent": "same intent",
            "outcome": "same outcome",
            "resolved_or_not": "agrees on resolved or not",
            "fix_post": "same fix post",
            "resolved_precision": "shown as resolved, and is",
            "resolved_recall": "is resolved, and shown so",
            "needs_help_precision": "shown as needing help, and does",
            "needs_help_recall": "needs help, and is shown so",
        },
        "No thread has been reviewed, so nothing shows how often graphkit wrongly calls one resolved. "
        "Label a sample with `graphkit review`.",
    ),
    "links": Check(
        against_links,
        "Given only a question, `ask` finds the earlier topic that its replies linked",
        "the questions with the most similar words",
        {"topic_first": "as its first topic", "topic_shown": f"among its first {SHOWN}"},
        "No reply links to an earlier topic that could be hidden and found again. "
        "That takes dated posts, and the forum's address, which `graphkit update --base-url URL` sets.",
    ),
    "solvers": Check(
        against_solvers,
        "Given only a question, `ask` names who wrote the marked solution",
        "the people who replied most of late",
        {"solver_first": "as its first person", "solver_shown": f"among its first {SHOWN}"},
        "Suggested people were not measured. That takes dated topics in which a helper's reply is marked.",
    ),
    "replies": Check(
        against_reply_targets,
        "With the stored reply targets hidden",
        "the post just before",
        {"parent": "reply is joined to the same post"},
        "No post says which post it replies to. `graphkit fetch URL` downloads data that does.",
    ),
}


def evaluate(view: Tables, checks: str | Sequence[str] | None = None, shown: bool = False) -> pd.DataFrame:
    """A row for each measure that has cases. `attrs["notes"]` says what could not be measured, and why."""
    view.require_current("`graphkit evaluate`")
    names, trial = _chosen(checks), Trial(view, cores())
    rows, notes = list[dict[str, Any]](), list[str]()
    with progress.task("Evaluating", len(names), shown=shown) as advance:
        for name in names if len(trial.topic_ids) else ():
            found = [_row(name, score) for score in CHECKS[name].run(trial) if len(score.right)]
            rows += found
            notes += [] if found else [CHECKS[name].lacking]
            advance(1)
    table = pd.DataFrame(rows, columns=list(_FIELDS)).astype(_FIELDS).round(4)
    table.attrs["notes"] = [*notes, *_cautions(view, names, table)]
    return table


def _chosen(checks: str | Sequence[str] | None) -> list[str]:
    given = [checks] if isinstance(checks, str) else checks or CHECKS
    wanted = [word.strip().lower() for value in given for word in value.split(",")]
    if unknown := [word for word in wanted if word not in CHECKS]:
        raise BadOption(f"There is no check “{unknown[0]}”. Choose from: {', '.join(CHECKS)}.")
    return [name for name in CHECKS if name in wanted]


def _row(name: str, score: Score) -> dict[str, Any]:
    check, right, cases = CHECKS[name], int(score.right.sum()), len(score.right)
    figures = cases, right, right / cases, *interval(right, cases), score.baseline.astype(float).mean()
    values = name, score.measure, check.measures[score.measure], *figures, check.baseline_rule
    return dict(zip(_FIELDS, values, strict=True))


def _cautions(view: Tables, names: list[str], table: pd.DataFrame) -> Iterator[str]:
    if "reviews" in names:
        yield from own_corrections(view).warnings
        if unfinished := sum(bool(review.lacks) for review in standing_reviews(view).values()):
            yield (
                f"Reviews that lack a label, or whose thread has gone on since: {unfinished:,}. "
                "They count only for the labels that stand; `graphkit review` asks for the rest."
            )
    if len(table) and view.filters.keys() & VERDICT_FILTERS:
        yield "--intent and --outcome choose topics by their stored verdict, which biases these figures."
    if (table["cases"] < FEW_CASES).any():
        yield f"Fewer than {FEW_CASES} cases say little: go by the interval, not by the share."
