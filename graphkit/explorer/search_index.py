"""The index of titles, questions and fixes that the page searches, ranked and stemmed beforehand."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.terms import FRAME, PROSE_READ, count_terms
from graphkit.explorer.forum_frames import ForumFrames
from graphkit.explorer.scope import Scope
from graphkit.model.frames import positions, to_frame
from graphkit.text.secrets import without_secrets
from graphkit.text.words import STOP_WORDS, stem, words_in

TITLE, QUESTION, FIX = 6.0, 1.0, 0.5  # What a word counts in each.
SATURATION, LENGTH = 3.0, 0.6  # BM25's k1 and b.
LEVELS = 8  # A term's weight in a topic is rounded to so many steps.


def search_index(forum: ForumFrames, scope: Scope) -> dict[str, Any]:
    """BM25F (Robertson, Zaragoza and Taylor, 2004), as `assets/js/search-topics.js` reads it.

    `words` holds each stem and the spellings of it, in order, and `terms` the stem's number for each, so the
    page needs no stemmer. A stem's `postings` have a number for each topic that holds it: the distance
    from the topic before, times `LEVELS`, plus the weight.
    """
    posts = forum.posts[forum.posts["topic_id"].isin(scope.topics["id"])]
    posts = posts[posts["fix"].notna() | ~posts["topic_id"].duplicated()]
    written = to_frame(forum.tables.take("Post", posts.index.to_numpy(), ["text", "code"]))
    written = written.map(without_secrets, na_action="ignore").astype("str")
    counts = count_terms(scope.topics["title"], written)
    owners, is_fix = positions(scope.topics["id"], posts["topic_id"]), posts["topic_id"].duplicated()

    def of_topics(chosen: pd.Series) -> sparse.csr_array:
        places = (owners[chosen], np.flatnonzero(chosen))
        shape = (len(scope.topics), len(posts))
        return sparse.csr_array((np.ones(chosen.sum()), places), shape) @ counts.posts

    fields = {TITLE: counts.titles, QUESTION: of_topics(~is_fix), FIX: of_topics(is_fix)}
    uses = sparse.csc_array(sum(weight * _for_length(field) for weight, field in fields.items()))
    terms = _spellings(
        pd.concat([scope.topics["title"], written["text"].str[:PROSE_READ]]), counts.vocabulary
    )
    return {
        "words": list(terms),
        "terms": list(terms.values()),
        "postings": _postings(uses),
        "levels": LEVELS,
        "stop_words": sorted(STOP_WORDS),
        "frame": FRAME,
    }


def _for_length(counts: sparse.csr_array) -> sparse.csr_array:
    """A word counts for less in a longer text."""
    lengths = counts.sum(axis=1)
    usual = lengths.sum() / max(np.count_nonzero(lengths), 1) or 1
    return sparse.diags_array(1 / (1 - LENGTH + LENGTH * lengths / usual)) @ counts


def _postings(uses: sparse.csc_array) -> list[list[int]]:
    uses.sort_indices()
    gaps, starts = np.diff(uses.indices, prepend=0), uses.indptr[:-1]
    gaps[starts] = uses.indices[starts]
    packed = gaps * LEVELS + (LEVELS * uses.data / (uses.data + SATURATION)).astype(int)
    return [each.tolist() for each in np.split(packed, starts)[1:]]


def _spellings(texts: pd.Series, stems: pd.Index) -> dict[str, int]:
    """The number of the stem of each word. A stem is a spelling of itself, unless it is another's."""
    numbers = {each: number for number, each in enumerate(stems.tolist())}
    tokens = {token for text in texts.dropna().tolist() for token in re.findall(r"\w+", text)}
    words = {word.lower() for token in tokens for word in words_in(token)}
    spelt = numbers | {word: numbers[root] for word in words if (root := stem(word)) in numbers}
    return dict(sorted(spelt.items(), key=lambda pair: pair[0].encode("utf-16-be")))  # As JavaScript sorts.
