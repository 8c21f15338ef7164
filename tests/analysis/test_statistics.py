"""Each statistic against SciPy or a published example. More examples are in the docstrings."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from graphkit.analysis.statistics.concentration import absence_factors
from graphkit.analysis.statistics.onset import onset
from graphkit.analysis.statistics.shares import difference_interval, share_interval
from graphkit.analysis.statistics.survival import median_waits, survival_curves

# Weeks of remission in the trial of Freireich and others (1963). A negative one had not ended.
TREATED = [6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35]
PLACEBO = [1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23]


def waits(**groups):
    rows = [(name, abs(time), time > 0) for name, times in groups.items() for time in times]
    return pd.DataFrame(rows, columns=["group", "time", "ended"])


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([0.95, 0.975]))
def test_the_interval_of_a_share_is_scipys(hits, misses, confidence):
    if hits + misses == 0:
        assert np.isnan(share_interval(0, 0)).all()
    else:
        expected = stats.binomtest(hits, hits + misses).proportion_ci(confidence, "wilson")
        assert share_interval(hits, hits + misses, confidence) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((9, 10, 3, 10), (0.1705, 0.8090)),
        ((5, 56, 0, 29), (-0.0381, 0.1926)),
        ((0, 10, 0, 20), (-0.1611, 0.2775)),
        ((10, 10, 0, 20), (0.6791, 1.0)),
    ],
)
def test_the_interval_of_a_difference_is_newcombes(counts, expected):
    assert difference_interval(*counts) == pytest.approx(expected, abs=5e-5)


@pytest.mark.filterwarnings("ignore:The confidence interval is undefined")
@given(st.lists(st.lists(st.integers(-12, 12).filter(bool), min_size=1, max_size=25), min_size=1, max_size=3))
def test_the_survival_curve_of_each_group_is_scipys(groups):
    given_waits = waits(**{str(number): times for number, times in enumerate(groups)})
    curves = survival_curves(given_waits)
    for name, own in given_waits.groupby("group"):
        curve = curves[curves["group"] == name]
        assert curve["time"].tolist() == sorted(set(own.loc[own["ended"], "time"]))
        expected = stats.ecdf(stats.CensoredData.right_censored(own["time"], ~own["ended"])).sf
        limits = expected.confidence_interval(method="log-log")
        at = np.isin(expected.quantiles, curve["time"])
        for column, function in (("waiting", expected), ("low", limits.low), ("high", limits.high)):
            np.testing.assert_allclose(curve[column], function.probabilities[at], atol=1e-9)


def test_the_medians_of_the_remission_trial():
    medians = median_waits(waits(treated=TREATED, placebo=PLACEBO))
    np.testing.assert_equal(medians.loc[["treated", "placebo"]].to_numpy(), [[23, 13, np.nan], [8, 4, 11]])


def test_a_median_is_reached_at_exactly_half_and_not_before():
    medians = median_waits(waits(half=range(1, 25), less=[1, -2, -3], none=[-5]))["median"]
    np.testing.assert_equal(medians.to_dict(), {"half": 12, "less": np.nan, "none": np.nan})


def test_the_absence_factor_stops_at_exactly_half():
    counts, groups = pd.Series([1, 5, 1, 3, 1, 2, 1, 1, 1]), pd.Series(list("babababbc"))
    assert absence_factors(counts, groups).to_dict() == {"a": 1, "b": 3, "c": 1}


def test_a_steady_or_falling_rate_has_no_onset_and_a_jump_is_found_where_it_is():
    random = np.random.default_rng(0)
    steady = [onset(random.random(1000) < rate) for rate in (0.02, 0.1, 0.3) for _ in range(200)]
    assert np.mean([found is not None for found in steady]) < 0.01
    jump = random.random(1000) < np.repeat([0.01, 0.3], [600, 400])
    assert onset(jump) == pytest.approx(600, abs=30)
    assert [onset(series) for series in (jump[::-1], jump[:0], jump[:1], np.zeros(50))] == [None] * 4
