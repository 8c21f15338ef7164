"""Fits the first step of the outcome model: the choice of phrases, and the judges of single posts."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from graphkit.analysis.threads.reading import kinds, phrases
from graphkit.analysis.threads.reading.model import TERM_UNIT, Linear, Vocabulary
from graphkit.analysis.threads.reading.names import FIX_KINDS
from graphkit.analysis.threads.reading.threads import Columns, Threads
from graphkit.analysis.threads.reading.wording import Seen, judged

FORUMS = 3  # A phrase or stem must be used on so many forums, which keeps out names and any forum's subject,
POSTS = 6  # and in so many posts.
PHRASES = 6_000  # Of those, the commonest are kept.
KIND_SCALE = 0.25
KIND_FEATURES = {
    *kinds.GROUPS,
    "own",
    "link",
    "reference",
    "code",
    "length",
    "error",
    "experience",
    "patched",
}


def vocabulary_of(threads: Threads) -> Vocabulary:
    words, forum = phrases.split(phrases.prose(threads.prose())), pd.factorize(threads["forum"])[0]

    def common(text: np.ndarray, key: np.ndarray) -> pd.Series:
        """The number of posts that hold each common key."""
        uses = pd.DataFrame({"text": text, "key": key, "forum": forum[text]}).drop_duplicates()
        spread = uses.groupby("key")["forum"].agg(["nunique", "size"])
        return spread["size"][(spread["nunique"] >= FORUMS) & (spread["size"] >= POSTS)].nlargest(PHRASES)

    whole, stems = (
        common(words.text, np.array(distinct.to_pylist(), object)[words.ids]).sort_index()
        for distinct in (words.distinct, kinds.stems_of(words))
    )
    known = [*phrases.CONTEXTS, *whole.index]
    text, left, right = map(np.concatenate, zip(*phrases.pairs(words, known), strict=True))
    pairs = [divmod(key, len(known)) for key in common(text, left * len(known) + right).index]
    return Vocabulary(
        phrases.Phrases(sorted(f"{known[left]} {known[right]}" for left, right in pairs)),
        kinds.Stems(stems.index, np.log(words.texts / stems.to_numpy()).round(1)),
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


def linear_of(weights: pd.DataFrame, terms: np.ndarray | None = None) -> Linear:
    """Features by classes, rounded, without the features that count for nothing."""
    weights = weights.astype(float).round(2) + 0
    used = weights[weights.any(axis=1) | (weights.index == "constant")]
    return Linear(list(used.columns), dict(zip(used.index, used.to_numpy().tolist(), strict=True)), terms)


def cases_of(features: Columns, terms: sparse.csr_array | None, scale: float) -> sparse.csr_array:
    """Features beside terms. The smaller the features' `scale`, the more their weights are shrunk."""
    return sparse.hstack(
        [sparse.csr_array(matrix(features) * scale), *([] if terms is None else [terms])], "csr"
    )


def step_of(weights: pd.DataFrame, features: Columns, scale: float) -> Linear:
    """The step with the weights of a `regression` on `cases_of` these features."""
    named = pd.concat([weights[-1:], weights[: len(features)] * scale]).set_axis(["constant", *features])
    terms = ((weights[len(features) : -1] / TERM_UNIT).round() * TERM_UNIT).to_numpy(np.float32)
    return linear_of(named, terms if len(terms) else None)


def fit_posts(threads: Threads, seen: Seen, usable: np.ndarray) -> dict[str, Linear]:
    """Every step that judges single posts, fitted on the `usable` ones.

    Only roles lean on structure. The other steps are left mostly to the words, since later steps add it.
    """
    own, helper, ending, role = threads.own, threads.helper, threads["ending"], threads["role"]
    is_fix, resolved = threads["fix_rank"] > 0, np.isin(ending, ["solved", "answered"])

    def alone(
        step: str, classes: np.ndarray, mask: np.ndarray, freedom: float, scale: float
    ) -> dict[str, Linear]:
        mask = mask & usable & judged(threads, step)
        weights = regression(cases_of(seen.features, seen.phrases, scale)[mask], classes[mask], freedom)
        return {step: step_of(weights, seen.features, scale)}

    def both_sides(
        name: str, classes: np.ndarray, mask: np.ndarray, freedom: float, scale: float
    ) -> dict[str, Linear]:
        """Askers and helpers share one set of weights, and each adds its own (Daumé, 2007)."""
        mask = mask & usable & threads.spoken
        cases = cases_of(seen.features, seen.phrases, scale)[mask]
        sides = [sparse.diags_array(side[mask], dtype=np.float32) @ cases for side in (own, helper)]
        weights = regression(sparse.hstack([cases, *sides], "csr"), classes[mask], freedom)
        shared, *added = np.split(weights[:-1].to_numpy(), 3)
        return {
            f"{side}_{name}": step_of(
                pd.DataFrame(np.r_[shared + more, weights[-1:]], columns=weights.columns),
                seen.features,
                scale,
            )
            for side, more in zip(("asker", "helper"), added, strict=True)
        }

    telling = (threads.next(own) < 0) | (role == "confirmation") | is_fix
    outer = (threads.next(helper) < 0) | (threads.previous(helper) < 0)
    askers_ending = np.where(np.isin(ending, ["waiting", "unanswered"]), "open", ending)
    return {
        **both_sides("role", role, role != "", freedom=2, scale=0.2),
        **both_sides("fix", np.where(is_fix, "yes", "no"), resolved, freedom=1, scale=0.05),
        **alone("asker_mood", askers_ending, telling & (ending != ""), freedom=3, scale=0.05),
        **alone(
            "helper_mood",
            np.where(resolved, "answered", ending),
            outer & ~np.isin(ending, ["unanswered", ""]),
            freedom=2,
            scale=0.05,
        ),
        **alone("question_intent", threads["intent"], usable, freedom=4, scale=0.08),
    }


def fit_kinds(threads: Threads, seen: Seen) -> dict[str, Linear]:
    """The kind of fix. The question and the answers share one set of weights, and each adds its own."""
    features = {name: column for name, column in seen.features.items() if name in KIND_FEATURES}
    cases, labels = cases_of(features, seen.stems, KIND_SCALE), threads["fix_kind"][threads.starts]
    cause, remedy = (
        cases[threads.starts] / 2,
        kinds.pooling(threads, threads.first(threads["fix_rank"] == 1)) @ cases,
    )
    together = sparse.hstack([cause + remedy, cause, remedy], "csr")
    weights = regression(together[labels != ""], labels[labels != ""], freedom=0.6)[list(FIX_KINDS)]
    shared, causes, remedies = np.split(weights[:-1].to_numpy(), 3)
    steps = {
        "cause": np.r_[(shared + causes) / 2, weights[-1:]],
        "remedy": np.r_[shared + remedies, 0 * weights[-1:]],
    }
    return {
        step: step_of(pd.DataFrame(rows, columns=FIX_KINDS), features, KIND_SCALE)
        for step, rows in steps.items()
    }
