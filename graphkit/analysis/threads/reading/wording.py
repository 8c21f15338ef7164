"""All that the first step takes from a post's text. Unlike the rest, it does not depend on other topics."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphkit.analysis.threads.reading.cues import CUES, find_cues
from graphkit.analysis.threads.reading.language import word_counts
from graphkit.analysis.threads.reading.model import Model, Vocabulary
from graphkit.analysis.threads.reading.names import KIND_STEPS, STEPS
from graphkit.analysis.threads.reading.phrases import prose, split
from graphkit.analysis.threads.reading.threads import Columns, Threads
from graphkit.analysis.threads.reading.titles import untagged


class Seen(NamedTuple):
    """The words of some posts. A question's phrases and stems include those of its title."""

    features: Columns
    phrases: sparse.csr_array | None
    stems: sparse.csr_array | None
    counts: Columns  # Of words and punctuation, in any language.


def wording(threads: Threads, model: Model) -> Columns:
    """Each post's features and counts, and its `term_scores`."""
    seen = see(threads, model.vocabulary)
    found = seen.features | seen.counts | term_scores(threads, seen, model)
    return {name: cells if cells.dtype == bool else cells.astype(np.float32) for name, cells in found.items()}


def see(threads: Threads, vocabulary: Vocabulary | None) -> Seen:
    """Without a vocabulary to look for, only the counts say anything."""
    written = threads.prose()
    texts = prose(written)
    words = split(texts)
    counts = word_counts(words) | _punctuation(written)
    if vocabulary is None:
        return Seen(dict.fromkeys(CUES, np.zeros(len(threads.rows), bool)), None, None, counts)
    titles = split(prose(untagged(threads.texts("title"))))
    groups, stems = vocabulary.stems.found_in(words, titles)
    phrases = vocabulary.phrases.found_in(words) + vocabulary.phrases.found_in(titles)
    return Seen(find_cues(threads, texts) | groups, phrases, stems, counts)


def term_scores(threads: Threads, seen: Seen, model: Model) -> Columns:
    """Columns such as `terms:role.answer`: what a post's phrases or stems add to the score of each class."""
    found: Columns = {}
    for step in (*STEPS, *KIND_STEPS):
        linear, rows = model.steps.get(step), np.flatnonzero(judged(threads, step))
        terms = seen.phrases if step in STEPS else seen.stems
        if terms is not None and linear and linear.terms is not None:
            for label, scores in zip(linear.classes, (terms[rows] @ linear.terms).T, strict=True):
                name = f"terms:{column_of(step, label)}"
                found.setdefault(name, np.zeros(len(threads.rows), np.float32))[rows] = scores
    return found


def judged(threads: Threads, step: str) -> np.ndarray:
    """The posts that a step judges."""
    kinds: Columns = {"asker": threads.own, "helper": threads.helper, "question": ~threads.is_reply}
    return np.ones(len(threads.rows), bool) if step in KIND_STEPS else kinds[step.split("_")[0]]


def column_of(step: str, label: str) -> str:
    """The steps for askers and for helpers fill the same columns.

    >>> column_of("asker_role", "answer"), column_of("cause", "version")
    ('role.answer', 'cause.version')
    """
    return f"{step.split('_')[-1]}.{label}"


def _punctuation(texts: pa.Array) -> Columns:
    return {
        "characters": np.asarray(pc.utf8_length(texts), np.float32),
        "question_marks": np.asarray(pc.count_substring_regex(texts, r"\?(?:\s|$)|？|؟"), np.float32),
        "ends_asking": np.any([pc.ends_with(texts, mark) for mark in "?？؟"], axis=0),
        "exclaims": np.asarray(pc.match_substring(texts, "!")),
    }
