"""The inverted index that `ask` searches."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.top_products import strongest
from graphkit.analysis.search.vectors import inverse_frequency, topic_counts, unit_rows, weighted

REPLY_WEIGHT = 0.3
PIVOT = 0.4
TERMS_A_TOPIC = 250


def search_index(counts: TermCounts, posts: pd.DataFrame) -> pa.Table:
    """A row a term, in order: its `idf`, the `rows` of the topics that hold it, and its `weights` there.

    Rarity counts in full on the side of the question, so here only its square root does.
    """
    terms = topic_counts(counts, posts, REPLY_WEIGHT)
    idf = inverse_frequency(terms)
    postings = strongest(unit_rows(weighted(terms, np.sqrt(idf)), PIVOT), TERMS_A_TOPIC).tocsc()
    offsets = postings.indptr.astype(np.int64)
    return pa.table(
        {
            "term": pa.array(counts.vocabulary, pa.large_string()),
            "idf": idf,
            "rows": pa.LargeListArray.from_arrays(offsets, postings.indices.astype(np.int32)),
            "weights": pa.LargeListArray.from_arrays(offsets, postings.data.astype(np.float32)),
        }
    )
