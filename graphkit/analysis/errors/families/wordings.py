"""The terms of errors: those of a cause, which tie topics, and those of a wrapper, which must not."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.model.frames import positions
from graphkit.text.words import terms

_WORD = re.compile(r"\w+")
_NAME = re.compile(r"\B'[^']*'")
_REPEATED = 3  # A title with so many of an error's terms repeats it.
_word_terms = lru_cache(maxsize=2**16)(terms)


def term_marks(texts: pd.Series, vocabulary: pd.Index) -> sparse.csr_array:
    """Short texts by terms: 1 where the text holds the term."""
    held = texts.fillna("").map(_terms).reset_index(drop=True).explode()
    return _marked(held.index.to_numpy(), held, len(texts), vocabulary)


def wrapper_terms(
    errors: pd.DataFrame,
    reports: pd.DataFrame,
    topic_ids: pd.Series,
    titles: sparse.csr_array,
    vocabulary: pd.Index,
) -> sparse.csr_array:
    """Topics by terms: 1 where the term belongs to a generic error that the topic reports.

    That is every term of the signature, and every term that most of the error's lines hold. A name in it,
    such as the command that failed, is spared where the title speaks of it without repeating the error.
    """
    generic = errors[errors["generic"].astype(bool)].set_index("id")["signature"]
    reports = reports[reports["id"].isin(generic.index)]
    lines = reports.assign(
        term=reports["line"].map(_terms), lines=reports.groupby("id")["id"].transform("size")
    )
    usual = lines.explode("term").groupby(["id", "term", "lines"], as_index=False).size()
    usual = usual[2 * usual["size"] > usual["lines"]].groupby("id")["term"].agg(set)

    def marked(wording: Callable[[str, str], set[str]]) -> sparse.csr_array:
        pairs = [(error, term) for error, text in generic.items() for term in wording(str(error), text)]
        held = reports[["id", "topic_id"]].merge(pd.DataFrame(pairs, columns=["id", "term"], dtype="str"))
        return _marked(positions(topic_ids, held["topic_id"]), held["term"], len(topic_ids), vocabulary)

    whole = marked(lambda error, signature: _terms(signature) | usual.get(error, set()))
    names = marked(lambda _, signature: _terms(" ".join(_NAME.findall(signature))))
    in_own_words = (whole - names).multiply(titles.sign()).sum(axis=1) < _REPEATED
    return whole - sparse.diags_array(in_own_words.astype(np.float32)) @ names.multiply(titles.sign())


def last_name(signature: str) -> str | None:
    """What a signature quotes last, which tells apart errors that are otherwise worded alike.

    >>> last_name("'NoneType' object has no attribute 'id'"), last_name("Out of memory")
    ("'id'", None)
    """
    return next(reversed(_NAME.findall(signature)), None)


def without_names(signature: str) -> str:
    """The wording that is left of a signature without what it quotes.

    >>> without_names("No module named 'ink'") == without_names("No module named 'pen'")
    True
    """
    return _NAME.sub("", signature)


def _marked(rows: np.ndarray, held: pd.Series, size: int, vocabulary: pd.Index) -> sparse.csr_array:
    places = np.array([rows, vocabulary.get_indexer(pd.Index(held, dtype="str"))], np.int32)
    rows, columns = places[:, (places >= 0).all(axis=0)]
    marks = np.ones(len(rows), np.float32)
    return sparse.csr_array((marks, (rows, columns)), shape=(size, len(vocabulary))).sign()


def _terms(text: str) -> set[str]:
    return {term for word in _WORD.findall(text) for term in _word_terms(word)}
