"""How each thread ended."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.threads import solutions
from graphkit.analysis.threads.solutions.features import Threads
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup


@dataclass(frozen=True)
class Endings:
    topics: pd.DataFrame
    posts: pd.DataFrame
    english: bool


def thread_endings(forum: Forum, parents: np.ndarray, vectors: sparse.csr_array, workers: int = 1) -> Endings:
    """Solved where a post is accepted or the evidence of `solutions` is strong enough."""
    threads = Threads(forum, parents, solutions.read_cues(forum, workers))
    best, ids, posts = solutions.best_candidates(threads, vectors), forum.topics["id"], forum.posts
    row, confidence, evidence = (
        lookup(best, c, ids, key="source") for c in ("row", "confidence", "evidence")
    )
    marked = threads.rows.where(posts["accepted"]).groupby(threads.topic).min()
    fix = marked.fillna(row.where(confidence >= solutions.MIN_CONFIDENCE))
    replied = threads.answer.groupby(threads.topic).any()
    topics = {
        "intent": "question",
        "outcome": np.select([fix.notna(), replied], ["solved", "open"], "unanswered"),
        "basis": marked.notna().map({True: "marked", False: "confirmed"}).where(fix.notna()),
        "confidence": confidence,
        "evidence": evidence,
        "fix_row": fix.fillna(-1).astype(int),
        "pattern": None,
        "fix_kind": None,
        "candidate_row": row.fillna(-1).astype(int),
        "candidate_confidence": confidence,
        "candidate_evidence": evidence,
    }
    return Endings(
        pd.DataFrame(topics), pd.DataFrame({"role": np.where(parents < 0, "question", "other")}), True
    )
