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
_SUBJECT = 0.75  # The weight that a term loses if it stands in all of the family's titles.


def step_vectors(offered: pd.DataFrame, counts: TermCounts) -> sparse.csr_array:
    """A unit TF-IDF vector for the `steps` of each row, which has a `topic_row` and a `family_id`.

    A term is as rare as it is among all of the forum's posts. One from the family's titles names the
    problem, which all its remedies share, and counts for less.
    """
    own = count_terms(offered["steps"][:1], pd.DataFrame({"text": offered["steps"], "code": ""}))
    places = positions(counts.vocabulary, own.vocabulary)
    known = np.flatnonzero(places >= 0)
    vectors = weighted(own.posts[:, known], inverse_frequency(counts.posts)[places[known]])
    titles = counts.titles[offered["topic_row"].to_numpy(np.int64)][:, places[known]].sign()
    family = pd.factorize(offered["family_id"])[0]
    shares = sparse.diags_array(1 / np.bincount(family)) @ summing(family, family.max() + 1) @ titles
    return unit_rows(sparse.csr_array(vectors - _SUBJECT * vectors.multiply(shares.tocsr()[family])))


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


def summing(groups: np.ndarray, size: int) -> sparse.csr_array:
    """The matrix that adds up the rows of each group."""
    entries = (np.ones(len(groups), np.float32), (groups, np.arange(len(groups))))
    return sparse.csr_array(entries, shape=(size, len(groups)))
