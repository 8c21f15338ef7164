"""Families of related topics."""

from __future__ import annotations

import graspologic_native
import numpy as np
import pandas as pd
from scipy import sparse


def communities(ties: pd.DataFrame, size: int, seed: int = 0) -> pd.DataFrame:
    """`source` (a topic row), `target` (its cluster), `weight` and `reason`."""
    half = sparse.csr_array(
        (ties["weight"].to_numpy(float), (ties["source"], ties["target"])), shape=(size, size)
    )
    both = (half + half.T).tocsr()
    found = {}
    if both.nnz:
        _, found = graspologic_native.leiden_csr(
            both.indptr.astype(np.int64),
            both.indices.astype(np.int32),
            both.data,
            size,
            resolution=max(1, size**0.5 / 25),
            seed=seed,
        )
    group = pd.Series(found, dtype=int).sort_index()
    sizes = group.value_counts()
    sizes = sizes[sizes > 1]
    ids = group.map(pd.Series(np.arange(1, len(sizes) + 1), index=sizes.index)).dropna().astype(int)
    return pd.DataFrame({"source": ids.index, "target": ids.to_numpy(), "weight": 1.0, "reason": "words"})
