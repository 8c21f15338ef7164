"""The first step: what each post says and does, by multinomial logistic regression on the post alone."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import special

from graphkit.analysis.threads.reading.model import Model
from graphkit.analysis.threads.reading.names import KIND_STEPS, STEPS
from graphkit.analysis.threads.reading.threads import Columns, Threads, at
from graphkit.analysis.threads.reading.wording import column_of, judged


def read_posts(threads: Threads, worded: Columns, model: Model) -> Columns:
    """Each post's features and chances, and its scores towards each kind of fix, given its `wording`."""
    features = worded | structure(threads.plus(worded))
    found = features | chances(threads, features, model)
    for step in KIND_STEPS:
        found |= dict(zip(_columns(model, step), _scores(model, step, features, slice(None)).T, strict=True))
    return {
        name: column if column.dtype == bool else column.astype(np.float32)
        for name, column in found.items()
        if not name.startswith("terms:")
    }


def chances(threads: Threads, features: Columns, model: Model) -> Columns:
    """Columns such as `role.answer`: the chance of each class, or 0 on posts that no such step judges."""
    found: Columns = {}
    for step in STEPS:
        rows = np.flatnonzero(judged(threads, step))
        by_class = special.softmax(_scores(model, step, features, rows), axis=1).T
        for name, chance in zip(_columns(model, step), by_class, strict=True):
            found.setdefault(name, np.zeros(len(threads.rows), np.float32))[rows] = chance
    return found


def _columns(model: Model, step: str) -> list[str]:
    return [column_of(step, label) for label in model.steps[step].classes]


def _scores(model: Model, step: str, features: Columns, rows: np.ndarray | slice) -> np.ndarray:
    scores = model.steps[step].scores(features, rows)
    if model.steps[step].terms is not None:
        scores += np.column_stack([features[f"terms:{name}"][rows] for name in _columns(model, step)])
    return scores


def structure(threads: Threads) -> Columns:
    """What can be seen of a post in any language, scaled to about 1."""
    rows, topic, own, helper = threads.rows, threads.topic, threads.own, threads.helper
    length, marks, hours = threads["characters"], threads["question_marks"], threads["hours"]
    turns = pd.Series(rows).groupby([topic, threads["author"]])
    last_word, following = threads.last(own)[topic], threads.next(threads.spoken)
    return {
        "own": own,
        "length": np.log1p(length.clip(max=2_000)) / 2 - 2.5,
        "brief": length + threads["code_size"] < 60,
        "code": np.log1p(threads["code_size"].clip(max=2_000)) / 5,
        "asks": marks > 0,
        "asks_much": (100 * marks / (length + 50)).clip(max=2),
        **{name: threads[name] for name in ("ends_asking", "exclaims")},
        **{name: threads[name] for name in ("link", "reference", "mention", "quote", "error", "image")},
        **{name: threads[name] for name in ("experience", "helpfulness")},
        "on_subject": 3 * threads["similarity"] * threads.is_reply,
        "likes": np.log1p(threads["like_count"].clip(max=5)),
        "pause": np.log1p(hours.clip(max=5_000)) / 4,
        "revival": threads.previous(hours > 24 * 30).clip(min=(hours > 24 * 30) - 1) >= 0,
        "place": np.log1p((rows - threads.root).clip(max=30)) / 2,
        "first_turn": turns.cumcount().to_numpy() == 0,
        "last_turn": turns.cumcount(ascending=False).to_numpy() == 0,
        "last_post": following < 0,
        "no_help_yet": threads.previous(helper) < 0,
        "no_more_help": threads.next(helper) < 0,
        "after_last_word": rows > last_word,
        "asker_returns": last_word >= 0,
        "after_asker": at(own, threads.previous(threads.spoken)),
        "before_asker": at(own, following),
        "to_helper": at(helper, threads.parent),
    }
