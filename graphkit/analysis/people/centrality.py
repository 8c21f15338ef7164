"""PageRank and betweenness on the help network."""

from __future__ import annotations

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

PIVOTS = 256

_BATCH = 16


def help_network_scores(helped: pd.DataFrame) -> pd.DataFrame:
    """Both scores for each user `id` in `HELPED`. Rank flows from asker to answerer, by topics answered."""
    ends, ids = pd.factorize(pd.concat([helped["target"], helped["source"]]), sort=True)
    asks = sparse.csr_array((helped["topics"].to_numpy(float), np.split(ends, 2)), shape=(len(ids), len(ids)))
    ranks = nx.pagerank(nx.DiGraph(asks), tol=1e-12, max_iter=500)
    scores = {"pagerank": [ranks[node] for node in range(len(ids))], "betweenness": betweenness(asks)}
    return pd.DataFrame({"id": ids, **scores}).round(9)


def betweenness(adjacency: sparse.csr_array, pivots: int = PIVOTS, seed: int = 0) -> np.ndarray:
    """The share of directed shortest paths that pass through each node, ignoring weights.

    Brandes's algorithm (2001) as matrix products. Exact when at most `pivots` nodes have exits; beyond
    that it is estimated from so many random sources (Brandes and Pich, 2007), which keeps it linear.
    NetworkX's own is too slow for a whole forum, and a test holds this one to its results.

    >>> betweenness(sparse.csr_array([[0, 1, 0], [0, 0, 1], [0, 0, 0]]))
    array([0. , 0.5, 0. ])
    """
    size = adjacency.shape[0]
    forward = (adjacency > 0).astype(np.float64)
    starts = np.flatnonzero(forward.sum(axis=1))
    if size < 3 or not len(starts):
        return np.zeros(size)
    sources = np.random.default_rng(seed).permutation(starts)[:pivots]
    backward = forward.T.tocsr()
    total = np.zeros(size)
    for first in range(0, len(sources), _BATCH):
        total += _dependencies(forward, backward, sources[first : first + _BATCH])
    return total * float(len(starts) / len(sources) / (size - 1) / (size - 2))


def _dependencies(forward: sparse.csr_array, backward: sparse.csr_array, sources: np.ndarray) -> np.ndarray:
    """Breadth-first search from each source (a row each), then the sweep back towards it."""
    shape = (len(sources), forward.shape[0])
    level = sparse.coo_array((np.ones(len(sources)), (np.arange(len(sources)), sources)), shape=shape)
    reached = np.zeros(shape, bool)
    levels = []  # Each holds the number of shortest paths to the nodes at one distance.
    while level.nnz:
        reached[level.coords] = True
        levels.append(level)
        onward = (level.tocsr() @ forward).tocoo()
        new = ~reached[onward.coords]
        level = sparse.coo_array((onward.data[new], (onward.row[new], onward.col[new])), shape=shape)

    dependency = np.zeros(shape)
    for far, near in zip(levels[:1:-1], levels[-2:0:-1], strict=True):
        per_path = sparse.csr_array(((1 + dependency[far.coords]) / far.data, far.coords), shape=shape)
        passed = (per_path @ backward).multiply(near).tocoo()
        dependency[passed.coords] = passed.data
    total: np.ndarray = dependency.sum(axis=0)
    return total
