"""Which topics belong together: those that share words, errors or links."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.top_products import strongest, top_products
from graphkit.analysis.search.vectors import cosines, inverse_frequency, topic_counts, unit_rows, weighted
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup

TERMS_A_TOPIC = 30
TOPICS_A_TERM = 500  # The cap that keeps the search for neighbours linear in the number of topics.
NEIGHBOURS = 12
STORED_NEIGHBOURS = 5
RARITY_POWER = 0.8
ERROR_SHARE = 0.1  # How much of a topic's vector its errors make up.
WEAKEST = 0.04
LINK_WEIGHT = 0.5


def subject_vectors(counts: TermCounts, forum: Forum) -> sparse.csr_array:
    """A unit vector of each topic's most telling terms. A page it links to counts as a term."""
    rows = lookup(forum.posts, "topic_row", forum.links_to["source"])
    pages = incidence(rows.to_numpy(np.int64), forum.links_to["target"], len(forum.topics))
    terms = sparse.hstack([topic_counts(counts, forum.posts, reply_weight=1), 2 * pages], format="csr")
    idf = inverse_frequency(terms)
    return unit_rows(strongest(weighted(terms, idf**RARITY_POWER * is_shared(terms)), TERMS_A_TOPIC))


def ties(
    words: sparse.csr_array, errors: pd.DataFrame, links: pd.DataFrame, workers: int = 1
) -> pd.DataFrame:
    """Pairs of topic rows (`source` > `target`) with a `weight`, a `reason` and whether they are `close`.

    Each topic is tied to the topics it links to and to its nearest neighbours by cosine, over its `words`
    and its `errors` (`row`, `id`) together. A tie counts half when only one end chose it.
    """
    size = words.shape[0]
    reported = incidence(errors["row"].to_numpy(), errors["id"], size)
    reported = unit_rows(weighted(reported, inverse_frequency(reported) * is_shared(reported)))
    blend = [np.float32(np.sqrt(1 - ERROR_SHARE)) * words, np.float32(np.sqrt(ERROR_SHARE)) * reported]
    vectors = unit_rows(sparse.hstack(blend, format="csr"))
    postings = strongest(vectors.T.tocsr(), TOPICS_A_TERM)
    near = top_products(vectors, postings, NEIGHBOURS + 1, workers).tocoo()
    found = pd.DataFrame({"source": near.row, "target": near.col, "weight": near.data / 2, "linked": False})
    found = found[(found["source"] != found["target"]) & (near.data >= WEAKEST)]
    found["close"] = (
        found.groupby("source")["weight"].rank(method="first", ascending=False) <= STORED_NEIGHBOURS
    )
    linked = _unordered(links[links["target"] >= 0]).drop_duplicates()
    pairs = pd.concat([_unordered(found), linked.assign(weight=LINK_WEIGHT, linked=True, close=True)])
    pairs = pairs.groupby(["source", "target"], as_index=False).sum()
    shares_error = cosines(reported, pairs["source"].to_numpy(), pairs["target"].to_numpy()) > 0
    reasons = pd.array(["error", "link", "words"], "str").take(
        np.select([shares_error, pairs["linked"] > 0], [0, 1], 2)
    )
    return pairs.assign(
        weight=pairs["weight"].astype(float).clip(upper=1).round(3), reason=reasons, close=pairs["close"] > 0
    )


def incidence(rows: np.ndarray, things: pd.Series, size: int) -> sparse.csr_array:
    """A matrix of `size` rows by things, which counts each pair that is given."""
    columns, distinct = pd.factorize(things, sort=True)
    places = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape=(size, len(distinct)))


def is_shared(counts: sparse.csr_array) -> np.ndarray:
    """Whether each column is in more than one row; the others cannot tie anything."""
    return np.asarray(counts.count_nonzero(axis=0) > 1)


def _unordered(pairs: pd.DataFrame) -> pd.DataFrame:
    ends = pairs[["source", "target"]].to_numpy(np.int64)
    return pairs.assign(source=ends.max(axis=1), target=ends.min(axis=1))
