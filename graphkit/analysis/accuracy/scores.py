"""The result of one measure, and how far it can be trusted."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd


class Score(NamedTuple):
    """Whether graphkit, and a simple rule, were right in each case. Both are indexed by what was asked."""

    measure: str
    right: pd.Series
    baseline: pd.Series


def interval(right: int, cases: int) -> tuple[float, float]:
    """The 95% score interval of a share (Wilson, 1927). Newcombe (1998) works this example:

    >>> [round(end, 4) for end in interval(81, 263)]
    [0.2553, 0.3662]
    """
    from scipy import stats

    low, high = stats.binomtest(right, cases).proportion_ci(0.95, "wilson")
    return float(low), float(high)
