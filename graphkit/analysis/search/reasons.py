"""Why a topic was found for a question, and whether that makes it a close match or a weak one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphkit.analysis.search.advice import Advice
from graphkit.analysis.search.own_errors import own_errors
from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.model.frames import lists_by, positions
from graphkit.model.tables import Tables
from graphkit.text.words import stem, words_in

MOST_ASKED = 0.75  # The share of a question's weight that a close topic's title and question hold,
IN_TITLE, MANY_TERMS = 0.55, 6  # with so much of it in the title, unless they share so many terms.
TITLE_TERMS = 3  # A title of so many terms is also close to any question that holds them all.
WORDS_SHOWN = 4

_SHORT_WORD = 4  # A longer one may go on with an ending.
_ERROR_REASONS = {
    "cause": "same error",
    "aside": "same error, but only after its fix",
    "generic": "same generic error, which has many causes",
}


class Reason(NamedTuple):
    words: str
    weak: bool
    error: str | None  # `cause` or `generic`, where the topic is about an error of the question.
    fit: float  # The share of its title's terms that the question has.


class Reasons:
    """Reads some topics, so that nothing is said of one that does not stand in it."""

    def __init__(self, tables: Tables, topics: pd.DataFrame, posts: pd.DataFrame) -> None:
        """`topics` are indexed by their rows in the graph, and `posts` are theirs."""
        self._tables, self._topics, self._posts = tables, topics, posts

    def of(self, advice: Advice, rows: np.ndarray) -> list[Reason]:
        """For each of these topic rows. The words of a generic error do not make a match close."""
        if not len(rows):
            return []
        match, places = advice.match, self._topics.index.get_indexer(rows)
        errors = self._errors[self._errors["id"].isin(advice.error_ids)]
        vague = list(map(stem, _words(errors.loc[errors["generic"], "signature"])))
        close, fits = self._in_words(match.weights.drop(vague, errors="ignore"), places)
        causes, reasons = set(errors.loc[~errors["generic"], "id"]), []
        for row, place, is_close, fit in zip(rows, places, close, fits, strict=True):
            own = self._own.get(self._topics["id"].iloc[place], set()).intersection(advice.error_ids)
            error = "cause" if own & causes else "generic" if own else None
            said = "aside" if match.same_error[row] and error != "cause" else error
            told = _words(errors["signature"]) if said else set()
            words = [word for word in match.shared_words(row) if word.lower() not in told]
            shared = ", ".join(_standing_in(self._texts[place], words))
            parts = [
                said and _ERROR_REASONS[said],
                shared and f"shares {shared}",
                match.cited[row] and "linked from similar topics",
            ]
            weak = not (error == "cause" or is_close)
            reasons.append(Reason("; ".join(filter(None, parts)) or "similar words", weak, error, fit))
        return reasons

    @cached_property
    def _errors(self) -> pd.DataFrame:
        return self._tables.frame("Error", ["id", "signature", "generic"])

    @cached_property
    def _own(self) -> dict[int, set[str]]:
        own = own_errors(self._tables)
        return dict(own[own["topic_id"].isin(self._topics["id"])].groupby("topic_id")["id"].agg(set))

    @cached_property
    def _texts(self) -> list[str]:
        posts = self._posts.assign(text=self._posts["text"] + "\n" + self._posts["code"])
        threads = lists_by(posts, "topic_id", "text", self._topics["id"])
        titles = self._topics["title"].fillna("")
        return ["\n".join([title, *thread]).lower() for title, thread in zip(titles, threads, strict=True)]

    @cached_property
    def _counts(self) -> TermCounts:
        """Of the titles and the questions."""
        first = self._posts.drop_duplicates("topic_id")
        return count_terms(
            self._topics["title"], first.iloc[positions(first["topic_id"], self._topics["id"])]
        )

    def _in_words(self, asked: pd.Series, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each topic is close, and its `fit`. `asked` has the weight of each term of the question."""
        columns = self._counts.vocabulary.get_indexer(asked.index)
        shares = (asked**2 / (asked**2).sum()).to_numpy()[columns >= 0]
        titles = self._counts.titles[places].sign()
        in_title = titles[:, columns[columns >= 0]]
        told = (in_title + self._counts.posts[places][:, columns[columns >= 0]]).sign()
        is_about = (in_title @ shares >= IN_TITLE) | (told.sum(axis=1) >= MANY_TERMS)
        fits = in_title.sum(axis=1) / np.maximum(titles.sum(axis=1), TITLE_TERMS)
        return ((told @ shares >= MOST_ASKED) & is_about) | (fits == 1), fits


def _words(texts: Iterable[str]) -> set[str]:
    return {word.lower() for token in re.findall(r"\w+", " ".join(texts)) for word in words_in(token)}


def _standing_in(text: str, words: Iterable[str]) -> list[str]:
    """The first few words that the text holds letter for letter, without those that are part of another."""
    found: list[str] = []
    for word in words:
        is_new = not any(word.lower() in other.lower() for other in found)
        end = "" if len(word) > _SHORT_WORD else "(?![a-z])"
        if is_new and re.search(rf"(?<![a-z]){re.escape(word.lower())}{end}", text):
            found = [other for other in found if other.lower() not in word.lower()] + [word]
        if len(found) == WORDS_SHOWN:
            break
    return found
