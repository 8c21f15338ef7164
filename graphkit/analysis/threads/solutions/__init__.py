"""Which post solved each topic, whether or not anyone marked it."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.threads import conditional_logit
from graphkit.analysis.threads.solutions.cues import find_cues, states_problem
from graphkit.analysis.threads.solutions.evidence import evidence, in_words, log_odds
from graphkit.analysis.threads.solutions.features import Threads, post_features
from graphkit.analysis.threads.weights import default_weights
from graphkit.facts.forum import Forum

MIN_CONFIDENCE = 0.5
PRIOR_STRENGTH = 10.0  # How firmly the shipped weights hold against a forum's own marks.


def read_cues(forum: Forum, workers: int = 1) -> pd.DataFrame:
    """The cues in each reply and, on each post, whether its topic states a `problem`."""
    is_reply = forum.posts["topic_row"].duplicated()
    questions = forum.posts.loc[~is_reply, ["text", "code"]]
    problem = states_problem(forum.topics["title"].fillna("")) | states_problem(questions["text"])
    problem |= (questions["code"] != "").to_numpy()
    cues = find_cues(forum.posts["text"].where(is_reply, ""), workers)
    return cues.assign(problem=problem[forum.posts["topic_row"]])


def learn_weights(threads: Threads, features: pd.DataFrame, prior: np.ndarray, strength: float) -> np.ndarray:
    """Fit the choice of post on the topics that have an accepted reply, starting from `prior`."""
    accepted = threads.posts["accepted"] & threads.is_reply
    examples = (threads.is_reply & threads.per_topic(accepted, "max")).to_numpy()
    if not examples.any():
        return prior
    topics = threads.topic.to_numpy()
    return conditional_logit.fit(
        features.to_numpy()[examples], topics[examples], accepted.to_numpy()[examples], prior, strength
    )


def best_candidates(threads: Threads, vectors: sparse.csr_array) -> pd.DataFrame:
    """For each topic with a reply but no accepted post: `source`, `target`, `confidence` and `evidence`.

    Two questions are kept apart. *Which reply would be accepted?* is a conditional logit, learned from the
    forum's own marks on top of the shipped weights. *Did that reply fix anything?* is a sum of evidence.
    The candidate is the reply with the best product of the two; its confidence is the second, lowered when
    the first leaves the choice open.
    """
    posts = threads.posts
    features = post_features(threads, vectors)
    weights = learn_weights(threads, features, default_weights("solutions", features.columns), PRIOR_STRENGTH)
    rows = np.flatnonzero(threads.is_reply & ~threads.per_topic(posts["accepted"], "max"))
    signs = evidence(threads)
    chosen = conditional_logit.chances(features.to_numpy()[rows], threads.topic.to_numpy()[rows], weights)
    fixed = (
        1 / (1 + np.exp(-log_odds(signs)[rows])) * ~(posts["is_bot"] | posts["hidden"]).to_numpy(bool)[rows]
    )
    found = pd.DataFrame(
        {
            "row": rows,
            "source": posts["topic_id"].array[rows],
            "target": posts["id"].array[rows],
            "merit": chosen * fixed**0.25,
            "confidence": (fixed * chosen**0.2).round(2),
        }
    )
    best = found.sort_values("merit", ascending=False, kind="stable").drop_duplicates("source")
    return best.assign(evidence=pd.array(in_words(signs, best["row"].to_numpy()), "str"))


def solved_by(posts: pd.DataFrame, candidates: pd.DataFrame) -> pd.DataFrame:
    """`SOLVED_BY`: every accepted post, and the candidates that reach `MIN_CONFIDENCE`."""
    accepted = posts.loc[posts["accepted"], ["topic_id", "id"]].set_axis(["source", "target"], axis=1)
    accepted = accepted.assign(basis="accepted", confidence=1.0, evidence="marked as the solution")
    inferred = candidates[candidates["confidence"] >= MIN_CONFIDENCE].assign(basis="inferred")
    return pd.concat([accepted, inferred], ignore_index=True).astype({"basis": "str", "evidence": "str"})
