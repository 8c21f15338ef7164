"""Fits the first step of the outcome model: the choice of phrases, and the judges of single posts."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from graphkit.analysis.threads.reading import phrases
from graphkit.analysis.threads.reading.model import PHRASE_UNIT, Linear
from graphkit.analysis.threads.reading.posts import Seen, judged
from graphkit.analysis.threads.reading.threads import Columns, Threads

FORUMS = 3  # A phrase must be used on so many forums, which keeps out names and any one forum's subject,
POSTS = 8  # and in so many posts.
PHRASES = 5_000  # Of those, the commonest are kept.
FEATURE_SCALE = 0.3  # Of a feature beside a phrase; the smaller, the more its weight is shrunk.


def common_phrases(threads: Threads) -> phrases.Phrases:
    words, forum = phrases.split(phrases.prose(threads.texts("text"))), pd.factorize(threads["forum"])[0]

    def common(text: np.ndarray, key: np.ndarray) -> pd.Index:
        uses = pd.DataFrame({"text": text, "key": key, "forum": forum[text]}).drop_duplicates()
        spread = uses.groupby("key")["forum"].agg(["nunique", "size"])
        spread = spread[(spread["nunique"] >= FORUMS) & (spread["size"] >= POSTS)]
        return spread["size"].nlargest(PHRASES).index

    vocabulary = [
        *phrases.CONTEXTS,
        *common(words.text, np.array(words.distinct.to_pylist(), object)[words.ids]),
    ]
    text, left, right = map(np.concatenate, zip(*phrases.pairs(words, vocabulary), strict=True))
    keys = common(text, left.astype(np.int64) * len(vocabulary) + right)
    return phrases.Phrases(
        sorted(" ".join(vocabulary[i] for i in divmod(key, len(vocabulary))) for key in keys)
    )


def regression(cases: sparse.csr_array | np.ndarray, classes: np.ndarray, freedom: float) -> pd.DataFrame:
    """The weights of a logistic regression, a column a class, with the intercepts in the last row."""
    fitted = LogisticRegression(C=freedom, max_iter=500, tol=3e-4).fit(cases, classes)
    weights = np.c_[fitted.coef_, fitted.intercept_].T
    return pd.DataFrame(
        np.c_[0 * weights, weights] if weights.shape[1] == 1 else weights, columns=fitted.classes_
    )


def matrix(features: Columns) -> np.ndarray:
    return np.array(list(features.values()), np.float32).T


def linear_of(weights: pd.DataFrame, phrase_weights: np.ndarray | None = None) -> Linear:
    """Features by classes, rounded, without the features that count for nothing."""
    weights = weights.astype(float).round(2) + 0
    used = weights[weights.any(axis=1) | (weights.index == "constant")]
    return Linear(
        list(used.columns), dict(zip(used.index, used.to_numpy().tolist(), strict=True)), phrase_weights
    )


def fit_posts(threads: Threads, seen: Seen, usable: np.ndarray) -> dict[str, Linear]:
    """Every step that judges single posts, fitted on the `usable` ones."""
    own, helper, ending, role = threads.own, threads.helper, threads["ending"], threads["role"]
    blocks = [sparse.csr_array(matrix(seen.features) * FEATURE_SCALE), seen.phrases]
    cases = sparse.hstack([block for block in blocks if block is not None], format="csr")
    is_fix, resolved = threads["fix_rank"] > 0, np.isin(ending, ["solved", "answered"])

    def linear(weights: pd.DataFrame) -> Linear:
        count = len(seen.features)
        features = pd.concat([weights[-1:], weights[:count] * FEATURE_SCALE])
        rounded = ((weights[count:-1] / PHRASE_UNIT).round() * PHRASE_UNIT).to_numpy(np.float32)
        return linear_of(features.set_axis(["constant", *seen.features]), rounded if len(rounded) else None)

    def alone(step: str, classes: np.ndarray, mask: np.ndarray, freedom: float) -> dict[str, Linear]:
        mask = mask & usable & judged(threads, step)
        return {step: linear(regression(cases[mask], classes[mask], freedom))}

    def both_sides(name: str, classes: np.ndarray, mask: np.ndarray, freedom: float) -> dict[str, Linear]:
        """Askers and helpers share one set of weights, and each adds its own (Daumé, 2007)."""
        mask = mask & usable & threads.spoken
        sides = [sparse.diags_array(side[mask], dtype=np.float32) @ cases[mask] for side in (own, helper)]
        weights = regression(sparse.hstack([cases[mask], *sides], format="csr"), classes[mask], freedom)
        shared, *added = np.split(weights[:-1].to_numpy(), 3)
        return {
            f"{side}_{name}": linear(
                pd.DataFrame(np.r_[shared + more, weights[-1:]], columns=weights.columns)
            )
            for side, more in zip(("asker", "helper"), added, strict=True)
        }

    telling = (threads.next(own) < 0) | (role == "confirmation") | is_fix
    outer = (threads.next(helper) < 0) | (threads.previous(helper) < 0)
    return {
        **both_sides("role", role, role != "", 2),
        **both_sides("fix", np.where(is_fix, "yes", "no"), resolved, 1),
        **alone(
            "asker_mood", np.where(np.isin(ending, ["waiting", "unanswered"]), "open", ending), telling, 2
        ),
        **alone("helper_mood", np.where(resolved, "answered", ending), outer & (ending != "unanswered"), 2),
        **alone("question_intent", threads["intent"], usable, 4),
        **alone("question_cause", threads["fix_kind"], threads["fix_kind"] != "", 2),
        **alone("reply_remedy", threads["fix_kind"], is_fix & (threads["fix_kind"] != ""), 6),
    }
