"""The inverted index that `ask` searches."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse


def search_index(vocabulary: pd.Index, idf: np.ndarray, vectors: sparse.csr_array) -> pa.Table:
    """A row a term, in order: its `idf`, the `rows` of the topics that hold it, and its `weights` there."""
    postings = vectors.tocsc()
    offsets = postings.indptr.astype(np.int64)
    return pa.table(
        {
            "term": pa.array(vocabulary, pa.large_string()),
            "idf": idf.astype(np.float32),
            "rows": pa.LargeListArray.from_arrays(offsets, postings.indices.astype(np.int32)),
            "weights": pa.LargeListArray.from_arrays(offsets, postings.data.astype(np.float32)),
        }
    )
