"""SciPy, which stands in where sparse-dot-topn has no wheel, gives what the library gives."""

import importlib.util
import sys

import numpy as np
import pytest
from scipy import sparse

import graphkit
from graphkit.analysis.search import top_products as module
from graphkit.analysis.search.top_products import top_products
from graphkit.sample import SAMPLE


@pytest.fixture
def remove_library(monkeypatch):
    def remove():
        monkeypatch.setitem(sys.modules, "sparse_dot_topn", None)
        monkeypatch.setattr(module, "_ENTRIES_AT_ONCE", 500)

    return remove


@pytest.fixture
def library():
    if sys.platform != "linux":  # Its choice among equals comes from the C++ library's heap, not its manual.
        pytest.skip("only the Linux wheel's choice among equal entries is known")
    if not importlib.util.find_spec("sparse_dot_topn"):
        pytest.skip("sparse-dot-topn has no wheel for this platform")


def factors(seed):
    """Small whole numbers, so that many entries are equal; some rows are empty and some entries negative."""
    random = np.random.default_rng(seed)
    left = random.integers(-1, 4, (60, 20)) * (random.random((60, 20)) < 0.15)
    right = random.integers(0, 3, (20, 80)) * (random.random((20, 80)) < 0.4)
    return sparse.csr_array(left.astype(np.float32)), sparse.csr_array(right.astype(np.float32))


@pytest.mark.parametrize("count", [1, 7, 100])
def test_scipy_finds_the_largest_positive_entries(remove_library, count):
    left, right = factors(count)
    remove_library()
    found, whole = top_products(left, right, count, workers=2).toarray(), (left @ right).toarray().clip(0)
    assert (found == whole * (found > 0)).all()
    assert (np.sort(found)[:, -count:] == np.sort(whole)[:, -count:]).all()
    assert (found > 0).sum(axis=1).max() <= count


@pytest.mark.parametrize("count", [1, 2, 7, 16, 100])
def test_both_choose_the_same_among_equal_entries_and_keep_one_order(library, remove_library, count):
    left, right = factors(count)
    expected = top_products(left, right, count)
    remove_library()
    found = top_products(left, right, count)
    for part in ("indptr", "indices", "data"):
        assert getattr(found, part).tolist() == getattr(expected, part).tolist()


def test_both_build_the_same_graph(library, remove_library, sample, tmp_path):
    remove_library()
    built = graphkit.build(SAMPLE, tmp_path, workers=1)
    assert built.tables.manifest.fingerprint == sample.tables.manifest.fingerprint
