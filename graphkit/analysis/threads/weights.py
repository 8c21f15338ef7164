"""The shipped weights of the reply model. `benchmarks/fit_weights.py` writes the file."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def default_weights(model: str, features: Iterable[str]) -> np.ndarray:
    """The weight of each of these features in a model, such as `replies`."""
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[model]
    return np.array([weights[name] for name in features])
