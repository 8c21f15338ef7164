"""How each thread ended, which post holds its fix, and what each post does. See docs/outcomes.md."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.threads.reading import fixes, outcomes
from graphkit.analysis.threads.reading.evidence import evidence_of
from graphkit.analysis.threads.reading.kinds import kinds_of
from graphkit.analysis.threads.reading.language import in_english
from graphkit.analysis.threads.reading.model import Linear, Model, Models, shipped
from graphkit.analysis.threads.reading.names import (
    ANSWERED,
    FIX_KINDS,
    OTHER,
    PATTERNS,
    PROBLEM,
    ROLES,
    SOLVED,
)
from graphkit.analysis.threads.reading.posts import read_posts
from graphkit.analysis.threads.reading.remembered import remembered_wording
from graphkit.analysis.threads.reading.roles import patterns_of, roles_of
from graphkit.analysis.threads.reading.source import threads_of
from graphkit.analysis.threads.reading.threads import Threads, joined
from graphkit.analysis.threads.reading.verdicts import Verdicts, decide, known_of
from graphkit.facts.forum import Forum
from graphkit.model.memo import Memo
from graphkit.model.memory import release_memory
from graphkit.model.schema import INTENTS, OUTCOMES
from graphkit.workers import in_threads


@dataclass(frozen=True)
class Endings:
    """Row for row with a forum's topics and posts. `fix_row` and `candidate_row` are posts' rows, or -1.

    `topics` has `intent`, `outcome`, `basis`, `confidence`, `evidence`, `fix_row`, `pattern`, `fix_kind`,
    `candidate_row`, `candidate_confidence` and `candidate_evidence`; `posts` has `role`. Where `english` is
    false, only structure, marks and corrections were used.
    """

    topics: pd.DataFrame
    posts: pd.DataFrame
    english: bool


def thread_endings(
    forum: Forum, parents: np.ndarray, vectors: sparse.csr_array, workers: int = 1, memo: Memo | None = None
) -> Endings:
    """Read every thread with the shipped model, by stacked generalization (Wolpert, 1992).

    Each post is judged alone, then the replies compete for the place of the fix, and then the thread is
    judged whole. `parents` are the rows that the posts reply to, and `vectors` their unit term vectors.
    """
    return endings_of(threads_of(forum, parents, vectors), shipped(), workers, memo)


def endings_of(threads: Threads, models: Models, workers: int = 1, memo: Memo | None = None) -> Endings:
    """`thread_endings` for any threads and any fit."""
    release_memory()
    read = _read_posts(threads, models.english, workers, memo or Memo())
    release_memory()
    english, readable = in_english(read)
    parts = []
    if readable.any():
        read = read if readable.all() else read.only(readable)
        release_memory()
        parts.append(_conclude(read, models.english, workers))
    if not readable.all():
        read = _read_posts(threads.only(~readable), models.structure, workers, Memo())
        parts.append(_conclude(read, models.structure, workers))
    topics, posts = (
        pd.concat(frames).sort_index().reset_index(drop=True) for frames in zip(*parts, strict=True)
    )
    return Endings(topics, posts, english)


def _read_posts(threads: Threads, model: Model, workers: int, memo: Memo) -> Threads:
    """The threads with what the first step found."""
    worded = remembered_wording(threads, model, workers, memo)
    found = in_threads(lambda some: read_posts(some, worded(some), model), threads.batches(), workers)
    return threads.plus(joined(found))


def _conclude(threads: Threads, model: Model, workers: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The findings on topics and on posts, both indexed by rows of the forum's posts."""
    known = known_of(threads)
    stated = ((known.ending > ANSWERED) | known.no_fix | (known.fix >= 0))[threads.topic]
    chosen = np.where(stated, (threads.rows == known.fix[threads.topic]), threads["accepted"])
    choice = fixes.refitted(threads, chosen, model.steps["choice"])
    weighed = in_threads(partial(_weigh, model=model, choice=choice), threads.batches(), workers)
    choices, scores = (np.concatenate(arrays) for arrays in zip(*weighed, strict=True))
    threads = threads.plus({"choice": choices})
    leanings = [
        np.array(model.steps[step].features["constant"]) for step in ("outcome_leaning", "role_leaning")
    ]
    verdicts = decide(threads, known, outcomes.corrected(scores, known.ending), leanings[0])
    roles = roles_of(threads, verdicts, leanings[1])
    topics = _describe(threads, verdicts, roles, english=model.vocabulary is not None)
    return topics, pd.DataFrame({"role": _named(ROLES, roles)}, index=threads["row"])


def _weigh(threads: Threads, model: Model, choice: Linear) -> tuple[np.ndarray, np.ndarray]:
    """Each post's chance by the forum's own `choice`, and each topic's scores.

    The scores rest on the shipped choice, with which they were calibrated.
    """
    features = fixes.fix_features(threads)
    own, usual = (fixes.fix_chances(threads, features, each) for each in (choice, model.steps["choice"]))
    return own, outcomes.outcome_scores(threads, usual, model.steps["outcome"])


def _describe(threads: Threads, verdicts: Verdicts, roles: np.ndarray, english: bool) -> pd.DataFrame:
    starts, ending, source, fix = threads.starts, verdicts.ending, verdicts.source, verdicts.fix
    bases = {
        "corrected": source == "corrected",
        "marked": source == "marked",
        "confirmed": ending == SOLVED,
        "unconfirmed": ending == ANSWERED,
    }
    basis = np.select([holds & (ending != OTHER) for holds in bases.values()], range(len(bases)), -1)
    evidence, candidate_evidence = zip(*evidence_of(threads, verdicts, roles, english), strict=True)
    columns = {
        "intent": _named(INTENTS, verdicts.intent),
        "outcome": _named(OUTCOMES, np.where(ending == OTHER, -1, ending)),
        "basis": _named(tuple(bases), basis),
        "confidence": verdicts.confidence.astype(float).round(2),
        "evidence": pd.array(evidence, "str"),
        "fix_row": np.where(fix >= 0, threads["row"][fix], -1),
        "pattern": _named(PATTERNS, patterns_of(threads, roles, fix)),
        "fix_kind": _named(
            FIX_KINDS,
            np.where((verdicts.intent == PROBLEM) & (ending <= ANSWERED), kinds_of(threads, fix), -1),
        ),
        "candidate_row": np.where(verdicts.candidate >= 0, threads["row"][verdicts.candidate], -1),
        "candidate_confidence": np.where(
            verdicts.candidate >= 0, verdicts.solved_chance.astype(float).round(2), np.nan
        ),
        "candidate_evidence": pd.array(candidate_evidence, "str"),
    }
    return pd.DataFrame(columns, index=threads["row"][starts])


def _named(names: tuple[str, ...], places: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """The names at these places, and null for -1."""
    return pd.array(names, "str").take(places, allow_fill=True)
