"""Clusters of related topics."""

from __future__ import annotations

import graspologic_native
import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.model.frames import both_ways

MOST_CLUSTERS = 70

_TRIES = 6


def communities(ties: pd.DataFrame, size: int, seed: int = 0) -> pd.DataFrame:
    """Cluster `size` topics on their ties: `source` (a topic row), `target`, `weight` and `reason`.

    The method is Leiden on modularity (Traag, Waltman and van Eck, 2019). Its resolution is raised until
    two random topics share a cluster no more often than they would among `0.8 * sqrt(size)` equal ones (at
    most `MOST_CLUSTERS`), which rules out a giant. Clusters are numbered from 1, largest first. A topic
    without ties is in none.
    """
    ends = (ties["source"].to_numpy(), ties["target"].to_numpy())
    half = sparse.csr_array((ties["weight"].to_numpy(float), ends), shape=(size, size))
    network = half + half.T
    wanted = min(0.8 * np.sqrt(size), MOST_CLUSTERS)
    resolution = max(1, wanted / 16)
    tried = []
    for _ in range(_TRIES):
        groups = _leiden(network, resolution, seed)
        sizes = np.bincount(groups)
        coarseness = wanted * (sizes * (sizes - 1.0)).sum() / max(size * (size - 1), 1)
        tried.append((coarseness > 1, abs(1 - coarseness), groups))
        # The ceiling keeps a small forum's one large subject from being ground to dust.
        adjusted = max(1, min(resolution * (coarseness / 0.96) ** 1.2, wanted / 6))
        if 0.9 < coarseness <= 1 or adjusted == resolution:
            break
        resolution = adjusted
    return _memberships(ties, min(tried, key=lambda attempt: attempt[:2])[2])


def _leiden(network: sparse.csr_array, resolution: float, seed: int) -> np.ndarray:
    size = network.shape[0]
    groups = np.arange(size)
    if network.nnz:
        parts = (network.indptr.astype(np.int64), network.indices.astype(np.int32), network.data)
        _, found = graspologic_native.leiden_csr(*parts, size, resolution, iterations=3, seed=seed)
        groups[list(found)] = list(found.values())
    return groups


def _memberships(ties: pd.DataFrame, groups: np.ndarray) -> pd.DataFrame:
    """Each topic's cluster, the share of its ties that stay inside, and the reason of the strongest."""
    ends = both_ways(ties)
    inside = ends[groups[ends["source"]] == groups[ends["target"]]].sort_values("weight", kind="stable")
    members = inside.groupby("source").agg(weight=("weight", "sum"), reason=("reason", "last"))
    members["weight"] = (members["weight"] / ends.groupby("source")["weight"].sum()).round(3)
    group = pd.factorize(groups[members.index])[0]
    largest_first = np.argsort(-np.bincount(group), kind="stable")
    return members.assign(target=np.argsort(largest_first)[group] + 1).reset_index()
