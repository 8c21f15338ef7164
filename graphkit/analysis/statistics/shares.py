"""How far a share, or the difference of two, can be trusted."""

from __future__ import annotations

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE = 0.95


def normal_bound(confidence: float) -> float:
    """The number of standard deviations within which so much of a normal distribution lies."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def share_interval(
    hits: ArrayLike, cases: ArrayLike, confidence: float = CONFIDENCE
) -> tuple[np.ndarray, np.ndarray]:
    """The score interval of a share (Wilson, 1927); NaN without cases. Newcombe (1998) works this example:

    >>> [round(float(end), 4) for end in share_interval(81, 263)]
    [0.2553, 0.3662]
    """
    z, k, n = normal_bound(confidence), np.asarray(hits, float), _or_nan(cases)
    middle, reach = k + z**2 / 2, z * np.sqrt(k * (n - k) / n + z**2 / 4)
    return np.clip((middle - reach) / (n + z**2), 0, k / n), np.clip((middle + reach) / (n + z**2), k / n, 1)


def difference_interval(
    hits: ArrayLike,
    cases: ArrayLike,
    other_hits: ArrayLike,
    other_cases: ArrayLike,
    confidence: float = CONFIDENCE,
) -> tuple[np.ndarray, np.ndarray]:
    """The interval of one share less another, by the hybrid score method of Newcombe (1998). His example:

    >>> [round(float(end), 4) for end in difference_interval(56, 70, 48, 80)]
    [0.0524, 0.3339]
    """
    share, other = np.divide(hits, _or_nan(cases)), np.divide(other_hits, _or_nan(other_cases))
    low, high = share_interval(hits, cases, confidence)
    other_low, other_high = share_interval(other_hits, other_cases, confidence)
    return (
        share - other - np.hypot(share - low, other_high - other),
        share - other + np.hypot(high - share, other - other_low),
    )


def _or_nan(cases: ArrayLike) -> np.ndarray:
    counts = np.asarray(cases, float)
    return np.where(counts > 0, counts, np.nan)
