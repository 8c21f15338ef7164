"""The kind of a fix: a multinomial logistic regression on the stems of the question and of the answers."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphkit.analysis.threads.reading.names import FIX_KINDS
from graphkit.analysis.threads.reading.phrases import Words, bag
from graphkit.analysis.threads.reading.threads import Columns, Threads

_STEM = 5  # Letters kept of a word.
_OTHER_ANSWERS = 0.2  # The weight of an answer that is not the fix.

# Stems that go together. How many of a group a post holds is one feature, whose weights are fitted.
GROUPS = {
    "version_words": "versi upgra downg lates newer older old relea stabl night previ outda updat recen",
    "install_words": "insta reins packa depen drive path libra permi sudo apt pip build compi missi envir",
    "settings_words": "setti optio flag flags confi enabl disab param varia limit incre timeo set",
    "usage_words": "inste call use using shoul need funct metho code examp you your",
    "data_words": "data file files forma conve expor corru inval input encod",
    "patch_words": "bug fix fixed merge commi pr pull patch pushe repor repro regre maste branc issue githu",
    "explanation_words": "expec norma limit suppo desig unfor curre ignor behav possi inten",
}


def stems_of(words: Words) -> pa.Array:
    """The stem of each distinct word."""
    return pc.utf8_slice_codeunits(words.distinct, 0, _STEM)


class Stems:
    """A list of stems with the inverse document frequency of each, and the search for them."""

    def __init__(self, names: Sequence[str], rarity: np.ndarray) -> None:
        self.names, self.rarity = list(names), rarity.astype(np.float32)
        self._groups = np.array(
            [np.isin(self.names, group.split()) for group in GROUPS.values()], np.float32
        ).T

    def found_in(self, *texts: Words) -> tuple[Columns, sparse.csr_array]:
        """For each post, over all its `texts`: its count of stems in each group, and its TF-IDF vector."""
        hits = []
        for words in texts:
            places = pc.index_in(stems_of(words), pa.array(self.names, pa.large_string())).fill_null(-1)
            hits.append((words.text, places.to_numpy()[words.ids]))
        held = bag(hits, (texts[0].texts, len(self.names)))
        groups = dict(zip(GROUPS, np.log1p(held @ self._groups).T, strict=True))
        lengths = np.sqrt(held @ self.rarity**2)
        held.data = self.rarity[held.indices] / np.repeat(lengths, np.diff(held.indptr))
        return groups, held


def pooling(threads: Threads, fix: np.ndarray) -> sparse.csr_array:
    """Topics by posts: the weight with which each post speaks for its topic's remedy."""
    weights = (threads.rows == fix[threads.topic]) + _OTHER_ANSWERS * threads["role.answer"]
    weights /= np.sqrt(threads.total(weights).clip(min=1))[threads.topic]
    return sparse.csr_array((weights, (threads.topic, threads.rows)))


def kinds_of(threads: Threads, fix: np.ndarray) -> np.ndarray:
    """The likeliest kind of each topic's fix, as a place in `FIX_KINDS`."""
    cause, remedy = (threads.block(f"{step}.{kind}" for kind in FIX_KINDS) for step in ("cause", "remedy"))
    return np.asarray((cause[threads.starts] + pooling(threads, fix) @ remedy).argmax(axis=1))
