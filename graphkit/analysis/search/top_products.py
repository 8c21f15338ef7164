"""The largest entries in each row of a sparse matrix, or of a product that is too large to compute whole."""

from __future__ import annotations

import heapq
import warnings
from itertools import pairwise

import numpy as np
from scipy import sparse

_ENTRIES_AT_ONCE = 1_000_000


def strongest(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """Only the `count` largest entries of each row.

    >>> strongest(sparse.csr_array([[1.0, 3.0, 2.0]]), 2).toarray()
    array([[0., 3., 2.]])
    """
    identity = sparse.eye_array(matrix.shape[1], dtype=matrix.dtype, format="csr")

    def of_band(band: sparse.csr_array) -> sparse.csr_array:
        is_long = np.diff(band.indptr) > count
        both = sparse.vstack([band[~is_long], top_products(band[is_long], identity, count)], format="csr")
        return both[np.argsort(np.argsort(is_long, kind="stable"))]

    return sparse.vstack([of_band(matrix[rows]) for rows in _bands(np.diff(matrix.indptr))], format="csr")


def top_products(
    left: sparse.csr_array, right: sparse.csr_array, count: int, workers: int = 1
) -> sparse.csr_array:
    """The `count` largest positive entries in each row of `left @ right`.

    sparse-dot-topn finds them. Where it has no wheel, as on Linux on ARM, SciPy finds the same more slowly.
    """
    if not (left.data.any() and right.data.any()):  # The library returns a malformed matrix for no entries.
        return sparse.csr_array((left.shape[0], right.shape[1]), dtype=left.dtype)
    try:
        from sparse_dot_topn import sp_matmul_topn
    except ImportError:
        return _in_bands(left, right, count, workers)
    warnings.filterwarnings("ignore", module="sparse_dot_topn")  # That it was built without threads.
    matrices = sparse.csr_matrix(left), sparse.csr_matrix(right)
    return sparse.csr_array(sp_matmul_topn(*matrices, count, threshold=0, n_threads=workers))


def _in_bands(left: sparse.csr_array, right: sparse.csr_array, count: int, workers: int) -> sparse.csr_array:
    """Multiplies a band of rows at a time, so that memory stays small however full the product is."""
    from graphkit.workers import in_threads

    reached = sparse.csr_array((np.diff(right.indptr)[left.indices], left.indices, left.indptr), left.shape)
    bands = _bands(np.minimum(reached.sum(axis=1), right.shape[1]))
    return sparse.vstack(in_threads(lambda band: _cut(left[band] @ right, count), bands, workers), "csr")


def _bands(entries: np.ndarray) -> list[slice]:
    """One or more runs of rows that are small enough to work on at once, given the entries of each row."""
    _, starts = np.unique(entries.cumsum() // _ENTRIES_AT_ONCE, return_index=True)
    return [slice(*ends) for ends in pairwise([0, *starts[1:], len(entries)])]


def _cut(product: sparse.csr_array, count: int) -> sparse.csr_array:
    """Drop, in place, all but the `count` largest positive entries of each row."""
    product.data.clip(min=0, out=product.data)
    for row in np.flatnonzero(np.diff(product.indptr) > count):
        values = product.data[product.indptr[row] : product.indptr[row + 1]]
        is_kept = values >= np.partition(values, -count)[-count]
        if is_kept.sum() > count:
            is_kept = np.isin(np.arange(len(values)), _left_in_heap(values.tolist(), count))
        values[~is_kept] = 0
    product.eliminate_zeros()
    return product.copy()  # Lets go of the memory of what was dropped.


class _Entry(float):
    """A value that knows its place, and is compared without it."""

    place = -1


def _left_in_heap(values: list[float], count: int) -> list[int]:
    """The places of the `count` largest values. A heap chooses among equals as sparse-dot-topn's does."""
    heap = [_Entry(0)] * count
    for place, value in enumerate(values):
        if value > heap[0]:
            entry = _Entry(value)
            entry.place = place
            heapq.heappop(heap)
            heapq.heappush(heap, entry)
    return [entry.place for entry in heap]
