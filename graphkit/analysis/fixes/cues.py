"""Finds the turns of phrase that cues.toml lists."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_READ = 500  # Characters of a sentence.


def cues_of(sentences: Sequence[str]) -> list[frozenset[str]]:
    """The names of the cues in each sentence.

    >>> [sorted(cues) for cues in cues_of(["Halve the batch.", "Thanks a lot!", "Which card?"])]
    [['advice'], ['courtesy'], ['asks']]
    """
    texts = _plain([sentence[:_READ] for sentence in sentences])
    found = {name: np.asarray(pc.match_substring_regex(texts, cue)) for name, cue in _patterns().items()}
    found["advice"] = found["advice"] | (found.pop("order") & ~found.pop("no_order"))
    codes = np.column_stack(list(found.values())) @ (1 << np.arange(len(found)))
    sets = {
        code: frozenset(name for place, name in enumerate(found) if code >> place & 1)
        for code in np.unique(codes).tolist()
    }
    return [sets[code] for code in codes.tolist()]


def holds(texts: pd.Series, cue: str) -> np.ndarray:
    """Whether each text holds the cue anywhere: a quick test of whole posts."""
    return np.asarray(pc.match_substring_regex(_plain(texts), _patterns()[cue]).fill_null(False))


def _plain(texts: Sequence[str] | pd.Series) -> pa.Array:
    plain = pc.utf8_lower(pa.array(texts, pa.large_string()))
    for old, new in (("'", ""), ("’", ""), ("\n", " ")):
        plain = pc.replace_substring(plain, old, new)
    return plain.cast(pa.large_binary())  # RE2 is faster on bytes.


@cache
def _patterns() -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    verbs = listed["verbs"].split()
    # The last letter may be dropped or doubled: "using", "copied", "dropped".
    root = "(?:re-?)?(?:" + "|".join(f"{verb.rstrip('ey')}{verb[-1]}?" for verb in verbs) + ")"
    parts = listed["parts"] | {
        "DO": f"(?:{'|'.join(verbs)})",
        "DOING": f"{root}ing",
        "DONE": f"(?:{root}i?ed|set|reset|put|ran|(?:re)?built|chose|made|wrote)",
    }

    def spelled_out(pattern: str) -> str:
        return re.sub(r"<([A-Z]+)>", lambda name: spelled_out(parts[name[1]]), pattern)

    return {name: spelled_out("|".join(patterns)) for name, patterns in listed["cues"].items()}
