"""Which remedies of a family are the same one."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.analysis.search.vectors import inverse_frequency, unit_rows, weighted
from graphkit.model.frames import positions

ALIKE = 0.3  # The mean cosine from which two groups of remedies are one.


def step_vectors(steps: pd.Series, counts: TermCounts) -> sparse.csr_array:
    """A unit TF-IDF vector for each text. A term is as rare as it is among all of the forum's posts."""
    own = count_terms(steps[:1], pd.DataFrame({"text": steps, "code": ""}))
    rarity = inverse_frequency(counts.posts)
    rarity = np.append(rarity, rarity.max(initial=1))[positions(counts.vocabulary, own.vocabulary)]
    return unit_rows(weighted(own.posts, rarity))


def same_remedies(vectors: sparse.csr_array, families: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Average linkage (Sokal and Michener, 1958) within each family.

    Returns, for each row, the first row of its group, and its mean cosine with the group, itself included.

    >>> same_remedies(sparse.csr_array([[1.0, 0], [0, 1], [1, 0], [1, 0]]), np.array([7, 7, 7, 8]))[0]
    array([0, 1, 0, 3])
    """
    first, likeness = np.arange(len(families)), np.ones(len(families))
    for rows in pd.Series(families).groupby(families).indices.values():
        if len(rows) > 1:
            cosines = (vectors[rows] @ vectors[rows].T).toarray().clip(0, 1)
            np.fill_diagonal(cosines, 1)
            tree = linkage(squareform(1 - cosines, checks=False), "average")
            groups = fcluster(tree, 1 - ALIKE, "distance")
            together = groups[:, None] == groups
            first[rows] = rows[together.argmax(axis=1)]
            likeness[rows] = (cosines * together).sum(axis=1) / together.sum(axis=1)
    return first, likeness
