"""Fits the shipped weights of the reply model, and rewrites graphkit/analysis/threads/weights.json.

    python benchmarks/fit_weights.py FORUM

The forum needs stated reply targets. The script also prints how often the model picks the right post in
topics that it was not fitted on, which `quality.py` cannot say of this forum.
"""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from labelled import read_forum

from graphkit.analysis.search.terms import count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads import conditional_logit, parents
from graphkit.analysis.threads.weights import WEIGHTS_FILE

FOLDS = 5
STRENGTH = 3.0


@dataclasses.dataclass
class Examples:
    """Candidates in groups, each with its topic."""

    features: pd.DataFrame
    groups: np.ndarray
    chosen: np.ndarray
    topics: np.ndarray

    def fit(self, rows: np.ndarray) -> np.ndarray:
        rows = rows & np.isin(self.groups, self.groups[self.chosen])
        prior = np.zeros(self.features.shape[1])
        return conditional_logit.fit(
            self.features.to_numpy()[rows], self.groups[rows], self.chosen[rows], prior, STRENGTH
        )

    def held_out_hits(self) -> Iterator[bool]:
        for fold in range(FOLDS):
            held_out = self.topics % FOLDS == fold
            scores = self.features.to_numpy() @ self.fit(~held_out)
            rows = pd.DataFrame({"group": self.groups, "score": scores, "hit": self.chosen})[held_out]
            yield from rows.sort_values("score").drop_duplicates("group", keep="last")["hit"]


def main(dump: Path) -> None:
    forum = read_forum(dump)
    vectors = post_vectors(count_terms(forum.topics["title"], forum.bodies))
    stated = parents.stated_parents(forum.posts)
    features = parents.candidate_parents(forum, vectors, np.flatnonzero(stated >= 0))
    row, parent = (features.index.get_level_values(level).to_numpy() for level in ("row", "parent"))
    examples = Examples(features, row, stated[row] == parent, forum.posts["topic_row"].to_numpy()[row])

    fitted = examples.fit(np.ones(len(row), bool))
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    weights["replies"] = dict(zip(features.columns, fitted.round(2).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    hits = list(examples.held_out_hits())
    print(f"held-out accuracy {np.mean(hits):.3f} ({len(hits):,} cases)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
