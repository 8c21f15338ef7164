"""The tags with which members say in a title that a topic is solved."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_ABROAD = "resuelto|solucionado|resolvido|r[ée]solu|risolto|gelöst|opgelost|решено|已解决|解決済み?"
_SOLVED = f"(?:solved|resolved|{_ABROAD})"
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


def says_solved(titles: pa.Array) -> np.ndarray:
    """Whether each title carries such a tag.

    >>> says_solved(pa.array(["Crash (fixed)", "[Not solved] Crash", "Fixed-size buffers"])).tolist()
    [True, False, False]
    """
    return np.asarray(pc.match_substring_regex(titles, _TAG).fill_null(False))


def untagged(titles: pa.Array) -> pa.Array:
    """The titles without those tags, as the model was fitted on them."""
    return pc.replace_substring_regex(titles, _TAG, "")
