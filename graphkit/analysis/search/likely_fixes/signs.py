"""What speaks for and against one topic's fix helping another, and which pairs are worth the question."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.own_errors import own_errors
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.top_products import strongest, top_products
from graphkit.analysis.search.vectors import TITLE_WEIGHT, cosines, inverse_frequency, unit_rows, weighted
from graphkit.model.frames import lookup, positions, rows_numbered
from graphkit.model.schema import RESOLVED
from graphkit.model.tables import Tables

NEIGHBOURS = 5
TERMS_A_TEXT = 40
TOPICS_A_TERM = 300  # The cap that keeps the search for neighbours linear in the number of topics.
FIXES_AN_ERROR = 20  # And the same for errors.
RARITY_POWER = 0.7
FULL_TITLE = 3  # A title that is as telling as so many of the rarest words says enough,
FULL_FIX = 30  # and so does a fix of so many terms.

_TOPIC = ["id", "in_dump", "created_at", "intent", "outcome", "fix_post_number", "error_id"]


class Signs:
    """Compares requests that have no fix (`source`) with topics that have one (`target`), by their rows."""

    def __init__(self, tables: Tables, counts: TermCounts) -> None:
        topics = tables.frame("Topic", _TOPIC).query("in_dump")
        posts = tables.frame("Post", ["id", "topic_id", "post_number"])
        rows = positions(topics["id"], posts["topic_id"])
        posts["fix_number"] = topics["fix_post_number"].array[rows]
        fix_rows = np.unique(rows_numbered(posts, "fix_number"))
        is_fix = np.isin(np.arange(len(posts)), fix_rows)
        generic = lookup(tables.frame("Error", ["id", "generic"]), "generic", topics["error_id"])
        self.topics = topics.assign(
            fix_id=lookup(posts[is_fix], "id", topics["id"], key="topic_id"),
            cause=topics["error_id"].mask(generic.fillna(True)),
        )
        self._has_fix = self.topics["fix_id"].notna().to_numpy()
        self._lacks_fix = (topics["outcome"].notna() & ~topics["outcome"].isin(RESOLVED)).to_numpy(bool)
        own = own_errors(tables)
        own = own.assign(target=positions(topics["id"], own["topic_id"]))
        self._fixed = own.loc[self._has_fix[own["target"]], ["id", "target"]]
        self._seen = _linked(tables, self.topics, posts)

        def summed(chosen: np.ndarray) -> sparse.csr_array:
            taken = np.flatnonzero(chosen).astype(np.int32)
            entries = (np.ones(len(taken), np.float32), (rows[taken].astype(np.int32), taken))
            return sparse.csr_array(entries, shape=(len(topics), len(posts))) @ counts.posts

        self._bodies = summed((posts["post_number"] == 1).to_numpy(bool))
        self._questions = self._bodies + np.float32(TITLE_WEIGHT) * counts.titles
        self._rarity = inverse_frequency(self._questions)
        self._titles = weighted(counts.titles.sign(), self._rarity / np.log(2) / np.log(2 * len(topics) + 2))
        self._fix_terms = np.diff(summed(is_fix).indptr)

    def candidates(self, workers: int = 1) -> pd.DataFrame:
        """Pairs that are close in words, or in which the fix answers the request's main error.

        A topic that the request's thread links to has been seen, and a fix that links back tells it nothing.
        """
        needy, fixed = np.flatnonzero(self._lacks_fix), np.flatnonzero(self._has_fix)
        words = unit_rows(strongest(weighted(self._questions, self._rarity**RARITY_POWER), TERMS_A_TEXT))
        postings = strongest(words[fixed].T.tocsr(), TOPICS_A_TERM)
        near = top_products(words[needy], postings, NEIGHBOURS, workers).tocoo()
        by_words = pd.DataFrame({"source": needy[near.row], "target": fixed[near.col]})
        causes = pd.DataFrame({"source": needy, "id": self.topics["cause"].array[needy]})
        by_error = causes.merge(self._fixed.groupby("id").tail(FIXES_AN_ERROR))[["source", "target"]]
        pairs = pd.concat([by_words, by_error]).drop_duplicates()
        return pairs[~_among(pairs, self._seen)].sort_values(["source", "target"], ignore_index=True)

    def of(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """A column a sign, each from 0 to 1."""
        left, right = pairs["source"].to_numpy(), pairs["target"].to_numpy()
        one, other = (self.topics.iloc[rows].reset_index(drop=True) for rows in (left, right))
        years = (one["created_at"] - other["created_at"]).abs() / pd.Timedelta(days=365)
        told, titles = self._questions.sign(), self._titles
        shares = unit_rows(weighted(self._questions, self._rarity**RARITY_POWER)).power(2)
        unasked = titles[right] - titles[right].multiply(told[left])
        found = {
            "constant": 1,
            "same_cause": self.same_cause(pairs),
            # Rarity counts for little here: one rare word makes one subject, and many plain ones one problem.
            "questions": cosines(
                unit_rows(weighted(self._questions, np.ones_like(self._rarity))), left, right
            ),
            "bodies": cosines(unit_rows(weighted(self._bodies, np.sqrt(self._rarity))), left, right),
            "question_met": shares[left].multiply(told[right]).sum(axis=1),
            "title_met": np.minimum(titles[left].multiply(told[right]).sum(axis=1) / FULL_TITLE, 1),
            "other_subject": unasked.max(axis=1).toarray(),  # The rarest word of its title that is not asked.
            "same_intent": one["intent"].fillna("") == other["intent"].fillna(""),
            "same_time": np.exp2(-years.fillna(1)),
            "fix_length": np.minimum(self._fix_terms[right] / FULL_FIX, 1),
            "early_fix": 1
            / (other["fix_post_number"] - 1).clip(lower=1),  # A late one often answers a sequel.
        }
        return pd.DataFrame(found).astype(float)

    def same_cause(self, pairs: pd.DataFrame) -> np.ndarray:
        """Whether the fix answers a report of the request's main error, and that is not generic."""
        causes = self.topics["cause"].array[pairs["source"]]
        return _among(pd.DataFrame({"id": causes, "target": pairs["target"].array}), self._fixed)


def _linked(tables: Tables, topics: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """The rows of a `source` and a `target` that it links to, or whose fix links to it."""
    links = tables.frame("REFERENCES", ["source", "target"])
    ends = lookup(posts, "topic_id", links["source"]), links["target"]
    by, to = (positions(topics["id"], ids) for ids in ends)
    back = links["source"].isin(topics["fix_id"]).to_numpy(bool)
    return pd.DataFrame({"source": np.r_[by, to[back]], "target": np.r_[to, by[back]]})


def _among(rows: pd.DataFrame, known: pd.DataFrame) -> np.ndarray:
    return np.asarray(pd.MultiIndex.from_frame(rows).isin(pd.MultiIndex.from_frame(known[rows.columns])))
