"""Which post solved each topic, whether or not anyone marked it."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.solutions.cues import find_cues
from graphkit.tables.forum import Forum

MIN_CONFIDENCE = 0.5


def best_candidates(forum: Forum, parents: np.ndarray, workers: int = 1) -> pd.DataFrame:
    """For each topic with a reply but no accepted answer: `source`, `target`, `confidence`, `evidence`."""
    posts = forum.posts
    cues = find_cues(posts["text"].str[:100].where(posts["by_asker"] & (parents >= 0), ""), workers)
    confirmed = np.zeros(len(posts), bool)
    confirmed[parents[(cues["works"] & posts["by_asker"]).to_numpy() & (parents >= 0)]] = True
    found = pd.DataFrame(
        {"source": posts["topic_id"], "target": posts["id"], "confidence": 0.1 + 0.7 * confirmed}
    )
    found["evidence"] = np.where(confirmed, "the asker says it works", "first reply")
    found = found[(parents >= 0) & ~posts["topic_id"].isin(posts.loc[posts["accepted"], "topic_id"])]
    return found.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("source")


def solved_by(posts: pd.DataFrame, candidates: pd.DataFrame) -> pd.DataFrame:
    """`SOLVED_BY`: every accepted post, and the candidates that reach `MIN_CONFIDENCE`."""
    accepted = posts.loc[posts["accepted"], ["topic_id", "id"]].set_axis(["source", "target"], axis=1)
    accepted = accepted.assign(basis="accepted", confidence=1.0, evidence="marked as the solution")
    inferred = candidates[candidates["confidence"] >= MIN_CONFIDENCE].assign(basis="inferred")
    return pd.concat([accepted, inferred], ignore_index=True).astype({"basis": "str", "evidence": "str"})
