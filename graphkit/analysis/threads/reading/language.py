"""Whether threads are in English, by the share of its commonest words."""

from __future__ import annotations

import numpy as np
import pyarrow.compute as pc

from graphkit.analysis.threads.reading.phrases import Words
from graphkit.analysis.threads.reading.threads import Columns, Threads

_ENGLISH = (
    "the to and it that of you for with this have not but are can be my how what there thanks works from"
)
_FOREIGN = """
    el los las que por para con una pero como gracias uma não obrigado le les des est une pour pas avec je
    dans merci der das und ich nicht ist mit ein eine danke che non di è grazie het een niet ik nie się jest
    bir için yang tidak saya och att det
"""
_SCRIPTS = "Han Hiragana Katakana Hangul Cyrillic Arabic Hebrew Thai Devanagari Greek"
_OTHER_SCRIPTS = "[" + "".join(rf"\p{{{script}}}" for script in _SCRIPTS.split()) + "]{2}"
_ENOUGH_WORDS = 200  # Fewer say little by what they lack.
_ENGLISH_SHARE = 0.05  # Technical English has about 0.2, pasted logs included.


def word_counts(words: Words) -> Columns:
    """For each post: its words, and those that are plainly English or plainly not."""
    foreign = (
        words.among(_FOREIGN)
        | np.asarray(pc.match_substring_regex(words.distinct, _OTHER_SCRIPTS))[words.ids]
    )
    masks = {
        "words": ~words.among(". , : ? ! 0"),
        "english_words": words.among(_ENGLISH),
        "foreign_words": foreign,
    }
    return {name: np.bincount(words.text[mask], minlength=words.texts) for name, mask in masks.items()}


def in_english(threads: Threads) -> tuple[bool, np.ndarray]:
    """Whether the forum is in English, and whether each topic is to be read as English.

    One topic must show another language, since a pasted log lacks English too. A forum need only lack it.
    """
    words, english, foreign = (
        threads.total(threads[f"{kind}words"]) for kind in ("", "english_", "foreign_")
    )
    topics = foreign < 2 * english + 2
    lacks_english = words.sum() >= _ENOUGH_WORDS and english.sum() < _ENGLISH_SHARE * words.sum()
    forum = bool(topics.mean() >= 0.5 and not lacks_english)
    return forum, topics & forum
