"""The chance that a passage states a remedy: a logistic regression, which `benchmarks/fit_fixes.py` fits."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import pairwise
from math import log1p
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from graphkit.analysis.fixes.remedies import Remedy

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_STEPS = ("advice", "mended", "released", "proposal", "did")
_ANYWHERE = ("cause", "names", "inspects", "refers", "promises", "doubts", "fails", "asks")


def features(passages: Sequence[dict[str, float]], topics: pd.DataFrame) -> pd.DataFrame:
    """The `passage_features` of each passage, and what is known of its topic in the same row of `topics`."""
    frame = pd.DataFrame(passages, topics.index, dtype=float)
    is_solved = (topics["outcome"] == "solved").astype(float)
    return frame.assign(
        solved=is_solved,
        marked=(topics["outcome_basis"] == "marked").astype(float),
        outcome_confidence=topics["outcome_confidence"].astype(float).fillna(1),
        self_solved=topics["self_solved"].astype(float).fillna(0),
    )


def remedy_chances(passages: Sequence[dict[str, float]], topics: pd.DataFrame) -> np.ndarray:
    if not passages:
        return np.zeros(0)
    known, weights = features(passages, topics), json.loads(WEIGHTS_FILE.read_bytes())
    return np.asarray(
        expit(known.to_numpy() @ np.array([weights[name] for name in known]) + weights["intercept"])
    )


def passage_features(remedy: Remedy) -> dict[str, float]:
    steps = [piece for piece in remedy.steps if piece.kind == "prose"]
    prose = [piece for piece in remedy.pieces if piece.kind == "prose"]
    words = sum(piece.text.count(" ") + 1 for piece in prose)
    in_steps = {cue for piece in steps for cue in piece.cues}
    in_post = {cue for piece in remedy.post for cue in piece.cues}
    has_code = any(piece.kind == "code" for piece in remedy.pieces)
    has_link = any(block.links or block.kind == "preview" or "://" in block.text for block in remedy.blocks)
    return {
        **{cue: cue in in_steps for cue in _STEPS},
        **{cue: cue in in_post for cue in _ANYWHERE},
        "has_step": bool(steps),
        "step_share": len(steps) / max(len(prose), 1),
        "sure_step": any(not piece.cues & {"doubts", "promises", "inspects"} for piece in steps),
        "named_step": "names" in in_steps,
        "code": has_code,
        "introduced_code": any(a.text.endswith(":") and b.kind == "code" for a, b in pairwise(remedy.pieces)),
        "only_link": has_link and not steps,
        "words": log1p(words) / 3,
        "post_length": log1p(len(remedy.post)) / 2,
    }
