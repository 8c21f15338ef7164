"""The first step: what each post says and does, by multinomial logistic regression on the post alone."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy import sparse, special

from graphkit.analysis.threads.reading.cues import CUES, find_cues
from graphkit.analysis.threads.reading.language import word_counts
from graphkit.analysis.threads.reading.model import Model, Vocabulary
from graphkit.analysis.threads.reading.names import FIX_KINDS
from graphkit.analysis.threads.reading.phrases import prose, split
from graphkit.analysis.threads.reading.threads import Columns, Threads, at
from graphkit.analysis.threads.reading.titles import untagged

# A step's name is the kind of post that it judges, and the prefix of the columns that it fills.
# A mood is how threads end in which somebody writes like this.
STEPS = (
    "asker_role",
    "helper_role",
    "asker_fix",
    "helper_fix",
    "asker_mood",
    "helper_mood",
    "question_intent",
)


class Seen(NamedTuple):
    """What the first step is given. A question's phrases and stems include those of its title."""

    features: Columns
    phrases: sparse.csr_array | None
    stems: sparse.csr_array | None
    word_counts: Columns


def judged(threads: Threads, step: str) -> np.ndarray:
    """The posts that a step judges."""
    kinds: Columns = {"asker": threads.own, "helper": threads.helper, "question": ~threads.is_reply}
    return kinds[step.split("_")[0]]


def see(threads: Threads, vocabulary: Vocabulary | None) -> Seen:
    """Each post's structure and, given a vocabulary to look for, its wording."""
    texts = prose(threads.texts("text"))
    words = split(texts)
    if vocabulary is None:
        no_cues = dict.fromkeys(CUES, np.zeros(len(threads.rows), bool))
        return Seen(structure(threads) | no_cues, None, None, word_counts(words))
    titles = split(prose(untagged(threads.texts("title"))))
    groups, stems = vocabulary.stems.found_in(words, titles)
    phrases = vocabulary.phrases.found_in(words) + vocabulary.phrases.found_in(titles)
    return Seen(structure(threads) | find_cues(threads, texts) | groups, phrases, stems, word_counts(words))


def chances(threads: Threads, seen: Seen, model: Model) -> Columns:
    """Columns such as `role.answer`: the chance of each class, or 0 on posts that no such step judges."""
    found: Columns = {}
    for step in STEPS:
        mask, linear = judged(threads, step), model.steps[step]
        scores = linear.scores(seen.features, seen.phrases, np.flatnonzero(mask))
        for label, chance in zip(linear.classes, special.softmax(scores, axis=1).T, strict=True):
            found.setdefault(f"{step.split('_')[1]}.{label}", np.zeros(len(mask), np.float32))[mask] = chance
    return found


def read_posts(threads: Threads, model: Model) -> Columns:
    """Each post's features and chances, and its scores towards each kind of fix."""
    seen = see(threads, model.vocabulary)
    found = seen.features | seen.word_counts | chances(threads, seen, model)
    for step in ("cause", "remedy"):
        scores = model.steps[step].scores(seen.features, seen.stems)
        found |= {f"{step}.{kind}": column for kind, column in zip(FIX_KINDS, scores.T, strict=True)}
    return {
        name: column if column.dtype == bool else column.astype(np.float32) for name, column in found.items()
    }


def structure(threads: Threads) -> Columns:
    """What can be seen of a post in any language, scaled to about 1."""
    rows, topic, own, helper = threads.rows, threads.topic, threads.own, threads.helper
    text, hours = threads.texts("text"), threads["hours"]
    length = np.asarray(pc.utf8_length(text), np.float32)
    marks = np.asarray(pc.count_substring_regex(text, r"\?(?:\s|$)|？|؟"), np.float32)
    turns = pd.Series(rows).groupby([topic, threads["author"]])
    last_word, following = threads.last(own)[topic], threads.next(threads.spoken)
    return {
        "own": own,
        "length": np.log1p(length.clip(max=2_000)) / 2 - 2.5,
        "brief": length + threads["code_size"] < 60,
        "code": np.log1p(threads["code_size"].clip(max=2_000)) / 5,
        "asks": marks > 0,
        "asks_much": (100 * marks / (length + 50)).clip(max=2),
        "ends_asking": np.any([pc.ends_with(text, mark) for mark in "?？؟"], axis=0),
        "exclaims": np.asarray(pc.match_substring(text, "!")),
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
