"""Where, in a series of cases, something rare became common."""

from __future__ import annotations

import numpy as np

RISE = 3  # How many times as common it must have become.
_EVIDENCE = 8  # The least log-likelihood ratio. A steady rate reaches it in fewer than one series of 100.


def onset(happened: np.ndarray) -> int | None:
    """The first case of the later, higher rate, or None if the rate never jumps.

    It is the most likely change point of a series of yes and no (Hinkley and Hinkley, 1970), so a few early
    cases do not move it:

    >>> onset(np.array([0] * 20 + [1] + [0] * 79 + [1, 0] * 20))
    100
    """
    cases, hits = len(happened), int(np.sum(happened))
    early_cases, early_hits = np.arange(1, cases), np.cumsum(happened)[:-1]
    late_cases, late_hits = cases - early_cases, hits - early_hits
    fits = _log_likelihood(early_hits, early_cases) + _log_likelihood(late_hits, late_cases)
    fits = np.where(late_hits * early_cases > early_hits * late_cases, fits, -np.inf)
    if not np.isfinite(fits).any():
        return None
    best = int(np.argmax(fits))
    is_sure = fits[best] - _log_likelihood(np.array(hits), np.array(cases)) >= _EVIDENCE
    is_steep = late_hits[best] / late_cases[best] >= RISE * early_hits[best] / early_cases[best]
    return best + 1 if is_sure and is_steep else None


def _log_likelihood(hits: np.ndarray, cases: np.ndarray) -> np.ndarray:
    counts = np.array([hits, cases - hits])
    fit: np.ndarray = (counts * np.log(np.maximum(counts, 1) / cases)).sum(axis=0)
    return fit
