"""The tags with which members say in a title that a topic is solved."""

from __future__ import annotations

import numpy as np
import pandas as pd

_SOLVED = r"(?:(?:re)?solved|resuelto|solucionado|resolvido|r[ée]solu|risolto|gelöst|opgelost|решено|已解决|解決済み?)"
_EITHER = rf"(?:{_SOLVED}|fixed)"
_OPEN, _CLOSE, _INSIDE = r"[\[(<{【（][\s√✓✔✅]*", r"[\s!.]*[\])>}】）]", r"[^\])>}?]*"
_TAG = "|".join(
    [
        rf"(?i:{_OPEN}(?:(?:now|self|problem|issue)[ -]|\w+/)?{_EITHER}{_CLOSE}:?)",
        rf"(?i:{_OPEN}{_SOLVED}(?:[,:]| by| in| with| via){_INSIDE}{_CLOSE}:?)",
        rf"(?i:\[fixed (?:by|in) {_INSIDE}\])",
        rf"(?i:^\W*{_EITHER}\s*(?:[:!|]|[-–—]+\s))",
        rf"(?i:(?:\s[-–—|]+|[:.!?])\s*{_SOLVED}[\s!.]*$|\s[-–—|]+\s*fixed[\s!.]*$)",
        r"^\W*(?:RE)?SOLVED\b",
    ]
)


def says_solved(titles: pd.Series) -> np.ndarray:
    """Whether each title carries such a tag.

    >>> says_solved(pd.Series(["Crash (fixed)", "[Not solved] Crash", "Fixed-size buffers"])).tolist()
    [True, False, False]
    """
    return np.asarray(titles.str.contains(_TAG, na=False), bool)


def untagged(titles: pd.Series) -> pd.Series:
    """The titles without those tags, as the model was fitted on them."""
    return titles.str.replace(_TAG, "", regex=True)
