"""Topics as TF-IDF vectors."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.terms import TermCounts

TITLE_WEIGHT = 3.0
REPLY_WEIGHT = 0.5


def topic_vectors(counts: TermCounts, posts: pd.DataFrame) -> tuple[sparse.csr_array, np.ndarray]:
    """Unit vectors of the topics, and each term's inverse document frequency."""
    weight = np.where(posts["post_number"] == 1, 1, REPLY_WEIGHT).astype(np.float32)
    of_topic = sparse.csr_array((weight, (posts["topic_row"].to_numpy(), np.arange(len(posts)))))
    vectors = (of_topic @ counts.posts + TITLE_WEIGHT * counts.titles).tocsr()
    idf = np.log((vectors.shape[0] + 1) / (np.bincount(vectors.indices, minlength=vectors.shape[1]) + 0.5))
    vectors.data = (np.log1p(vectors.data) * idf[vectors.indices]).astype(np.float32)
    return unit_rows(vectors), idf


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to length 1."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix).tocsr()


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """Only the `count` largest entries of each row."""
    from sparse_dot_topn import sp_matmul_topn

    identity = sparse.eye_array(matrix.shape[1], dtype=matrix.dtype, format="csr")
    return sparse.csr_array(sp_matmul_topn(sparse.csr_matrix(matrix), sparse.csr_matrix(identity), count))
