"""The result of one measure, and how far it can be trusted."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd

from graphkit.analysis.statistics.shares import share_interval


class Score(NamedTuple):
    """Whether graphkit, and a simple rule, were right in each case. Both are indexed by what was asked."""

    measure: str
    right: pd.Series
    baseline: pd.Series


def interval(right: int, cases: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    low, high = share_interval(right, cases)
    return float(low), float(high)
