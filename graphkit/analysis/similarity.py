"""Which topics belong together."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from graphkit.analysis.vectors import strongest


def ties(
    vectors: sparse.csr_array, errors: pd.DataFrame, links: pd.DataFrame, workers: int = 1
) -> pd.DataFrame:
    """Pairs of topic rows (`source` > `target`) with a `weight` and a `reason`."""
    top = sparse.csr_matrix(strongest(vectors, 30))
    near = sp_matmul_topn(top, top.T.tocsr(), 11, n_threads=workers).tocoo()
    found = pd.DataFrame(
        {
            "source": np.maximum(near.row, near.col),
            "target": np.minimum(near.row, near.col),
            "weight": near.data,
            "reason": "words",
        }
    )
    return found[found["source"] != found["target"]].drop_duplicates(["source", "target"])
