"""Posts and topics as TF-IDF vectors (Salton and Buckley, 1988)."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.terms import TermCounts

TITLE_WEIGHT = 4.0

_CHUNK = 50_000


def post_vectors(counts: TermCounts) -> sparse.csr_array:
    """A unit vector for each post."""
    return unit_rows(weighted(counts.posts, inverse_frequency(counts.posts)))


def topic_counts(counts: TermCounts, posts: pd.DataFrame, reply_weight: float) -> sparse.csr_array:
    """The terms of each topic: its title's several times over, its question's, and its replies'."""
    weights = np.where(posts["post_number"] == 1, 1, reply_weight).astype(np.float32)
    places = (posts["topic_row"].to_numpy(np.int32), np.arange(len(posts), dtype=np.int32))
    return sparse.csr_array((weights, places)) @ counts.posts + np.float32(TITLE_WEIGHT) * counts.titles


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Each term's inverse document frequency, always above 0."""
    holders = np.zeros(counts.shape[1], np.int64)
    np.add.at(holders, counts.indices, 1)  # Unlike bincount, this does not copy the indices.
    rarity: np.ndarray = np.log((counts.shape[0] + 1) / (holders + 0.5)).astype(np.float32)
    return rarity


def weighted(counts: sparse.csr_array, term_weights: np.ndarray) -> sparse.csr_array:
    """The logarithm of each count, times its term's weight."""
    values = np.log1p(counts.data)
    values *= term_weights[counts.indices]
    return sparse.csr_array((values, counts.indices, counts.indptr), shape=counts.shape)


def unit_rows(matrix: sparse.csr_array, pivot: float = 0) -> sparse.csr_array:
    """Each row scaled to length 1.

    With a `pivot` above 0 long rows stay somewhat longer, because plain cosines favour short texts
    (Singhal, Buckley and Mitra, 1996).
    """
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
    lengths = np.sqrt(squares.sum(axis=1))
    lengths[lengths == 0] = 1
    lengths = lengths ** (1 - pivot) * np.median(lengths) ** pivot
    np.divide(matrix.data, np.repeat(lengths, np.diff(matrix.indptr)), out=squares.data)
    return squares


def cosines(vectors: sparse.csr_array, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The dot product of each pair of rows."""
    chunks = (slice(start, start + _CHUNK) for start in range(0, len(left), _CHUNK))
    return np.concatenate([[], *(vectors[left[c]].multiply(vectors[right[c]]).sum(axis=1) for c in chunks)])
