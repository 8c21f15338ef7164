"""Finds the earlier topics closest to a question, by words, errors and the links between topics."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphkit.analysis.search.questions import Question
from graphkit.analysis.search.terms import PROSE_READ, count_terms
from graphkit.analysis.search.vectors import TITLE_WEIGHT, unit_rows, weighted
from graphkit.model.frames import half_lives, lookup, positions
from graphkit.model.tables import SEARCH_INDEX, Tables
from graphkit.text.words import stem, words_in

SAME_ERROR = 0.3  # Added to the similarity of the one topic with the same error; less when many have it.
CLOSE, MOST_WORDS = 0.75, 8  # The least product of similarity and shared words (up to so many) that is close.
FAR_BEHIND = 0.3  # Topics that score less than this share of the best are left out.
VOTERS = 50  # The most similar topics, whose links count as votes.
VOTE = 0.25
CITED, CITED_HALF_LIFE = 0.25, 365
FRESH, FRESH_HALF_LIFE = 0.4, 180
MARKED = 0.1
NO_ADVICE = 0.7  # What is left of the score of a topic that is unanswered, or waits for its asker.
LENGTH_POWER = 0.07


@dataclass(frozen=True)
class Match:
    """How one question meets the topics. The arrays have a value for each row of the topic table."""

    closeness: np.ndarray  # In words and errors, as a share of the best topic's; all 0 if none is close.
    scores: np.ndarray
    ranked: np.ndarray  # The rows worth showing, best first.
    same_error: np.ndarray
    cited: np.ndarray
    weights: pd.Series  # Of the question's terms.
    overlap: sparse.csr_array  # What each of them adds to each topic's similarity.
    words: list[list[str]]  # How the question spells each.

    def shared_words(self, row: int) -> list[str]:
        """The question's words, and parts of identifiers, whose terms a topic has, most telling first."""
        parts = self.overlap[[row]].tocoo()
        return [word for i in parts.col[np.argsort(-parts.data, kind="stable")] for word in self.words[i]]


class RelatedTopics:
    """Ranks topics for a batch of questions. Only the questions' own terms are read from the index.

    A topic's score is its TF-IDF similarity, plus votes from the similar topics that link to it, times a
    prior that favours topics which are often cited, recent, marked as solved and much discussed.
    """

    def __init__(self, tables: Tables, topics: pd.DataFrame, questions: Sequence[Question]) -> None:
        self._questions = questions
        texts = pd.DataFrame(
            [(q.title, q.text, q.code) for q in questions], columns=["title", "text", "code"]
        )
        counts = count_terms(texts["title"], texts)
        self._terms = counts.vocabulary
        idf, self._postings = _postings(tables, counts.vocabulary, len(topics))
        self._queries = unit_rows(weighted(TITLE_WEIGHT * counts.titles + counts.posts, idf))
        self._links, self._prior = _links_and_prior(tables, topics)

    def match(self, number: int, same_error: pd.DataFrame, eligible: np.ndarray) -> Match:
        """Match one question of the batch with the `eligible` topics.

        `same_error` has the `id` and topic `row` of each report of its errors.
        """
        query = self._queries[[number]].tocoo()
        overlap = (sparse.diags_array(query.data) @ self._postings[query.col]).T.tocsr()
        similarity = overlap.sum(axis=1) * eligible
        same_error = same_error[eligible[same_error["row"].to_numpy(np.int64)]]
        error_bonus = np.zeros(len(similarity))
        spread = same_error.groupby("id")["row"].transform("size").to_numpy(float)
        np.maximum.at(error_bonus, same_error["row"].to_numpy(np.int64), SAME_ERROR / spread**0.25)
        is_close = error_bonus.any() or _any_close(similarity, np.diff(overlap.indptr) * eligible, query.nnz)
        similarity += error_bonus
        closeness = similarity / similarity.max() if is_close else np.zeros(len(similarity))

        voters = np.argsort(-closeness, kind="stable")[:VOTERS]
        votes = closeness[voters] ** 2 @ self._links[voters]
        scores = (closeness + VOTE * votes) * self._prior * eligible
        shown = np.flatnonzero(scores > FAR_BEHIND * scores.max())
        ranked = shown[np.argsort(-scores[shown], kind="stable")]
        weights = pd.Series(query.data, self._terms[query.col])
        words = _as_written(weights.index, self._questions[number])
        return Match(closeness, scores, ranked, error_bonus > 0, votes > 0, weights, overlap, words)


def _any_close(similarity: np.ndarray, shared: np.ndarray, asked: int) -> bool:
    """Whether a topic holds two thirds of the words asked, or so many that the likeness is no accident."""
    return bool(
        asked and (3 * shared.max() >= 2 * asked or (similarity * shared.clip(max=MOST_WORDS)).max() >= CLOSE)
    )


def _postings(tables: Tables, wanted: pd.Index, size: int) -> tuple[np.ndarray, sparse.csr_array]:
    """The rarity of each wanted term, and a matrix of those terms by topics. Unknown terms are rarest."""
    vocabulary = tables.arrow(SEARCH_INDEX, ["term"])["term"]
    is_wanted = pc.is_in(vocabulary, pa.array(wanted, vocabulary.type)).to_numpy()
    known = tables.take(SEARCH_INDEX, np.flatnonzero(is_wanted), ["term", "idf", "rows", "weights"])
    places = wanted.get_indexer(known["term"].to_pandas())
    idf = np.full(len(wanted), np.log((size + 1) / 0.5), np.float32)
    idf[places] = known["idf"].to_numpy()
    lengths = np.zeros(len(wanted) + 1, np.int64)
    lengths[places + 1] = pc.list_value_length(known["rows"]).to_numpy()
    weights, rows = (pc.list_flatten(known[column]).to_numpy() for column in ("weights", "rows"))
    return idf, sparse.csr_array((weights, rows, lengths.cumsum()), shape=(len(wanted), size))


def _links_and_prior(tables: Tables, topics: pd.DataFrame) -> tuple[sparse.csr_array, np.ndarray]:
    """The links between topics in the dump, each weaker the more its source has, and each topic's prior."""
    references, posts = tables.frame("REFERENCES"), tables.frame("Post", ["id", "topic_id", "created_at"])
    citing = posts[posts["id"].isin(references["source"])]
    now = tables.now
    links = pd.DataFrame(
        {
            "source": positions(topics["id"], lookup(citing, "topic_id", references["source"])),
            "target": positions(topics["id"], references["target"]),
            "weight": half_lives(lookup(citing, "created_at", references["source"]), now, CITED_HALF_LIFE),
        }
    ).drop_duplicates(["source", "target"])
    links = links[topics["in_dump"].to_numpy(bool)[links["target"]]]
    size = len(topics)
    shares = links.groupby("source")["target"].transform("size").to_numpy(float) ** -0.5
    prior = (
        (1 + CITED * np.log1p(np.bincount(links["target"], links["weight"], size)))
        * (1 + FRESH * half_lives(topics["created_at"], now, FRESH_HALF_LIFE))
        * (1 + MARKED * topics["status"].isin(["accepted"]).to_numpy())
        * np.where(topics["outcome"].isin(["unanswered", "waiting"]), NO_ADVICE, 1)
        * topics["posts"].fillna(1).to_numpy(float) ** LENGTH_POWER
    )
    return sparse.csr_array((shares, (links["source"], links["target"])), shape=(size, size)), prior


def _as_written(stems: pd.Index, question: Question) -> list[list[str]]:
    text = f"{question.title} {question.text[:PROSE_READ]} {question.code[:PROSE_READ]}"
    spellings: dict[str, list[str]] = {}
    for token in dict.fromkeys(re.findall(r"\w+", text)):
        for word in words_in(token):
            spellings.setdefault(stem(word), []).append(word)
    return [spellings.get(each, [each]) for each in stems]
