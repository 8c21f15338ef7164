"""Fits the shipped weights of the reply and solution models, and rewrites graphkit/analysis/weights.json.

    python benchmarks/fit_weights.py FORUM

The forum needs stated reply targets and accepted answers. The script also prints how often each model picks
the right post in topics that it was not fitted on, which `quality.py` cannot say of this forum.
"""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from graphkit.analysis.search.terms import count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads import conditional_logit, parents, solutions
from graphkit.analysis.threads.solutions.features import Threads, post_features
from graphkit.analysis.threads.weights import WEIGHTS_FILE
from graphkit.facts.copies import read_copies
from graphkit.facts.forum import resolve
from graphkit.facts.merge import merge
from graphkit.workers import cores

FOLDS = 5
STRENGTH = 3.0


@dataclasses.dataclass
class Examples:
    """Candidates in groups, of which those that are `scored` count towards the accuracy."""

    features: pd.DataFrame
    groups: np.ndarray
    chosen: np.ndarray
    topics: np.ndarray
    scored: np.ndarray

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
            rows = pd.DataFrame({"group": self.groups, "score": scores, "hit": self.chosen})[
                held_out & self.scored
            ]
            yield from rows.sort_values("score").drop_duplicates("group", keep="last")["hit"]


def main(dump: Path) -> None:
    seen = read_copies([dump], cores(), shown=True)
    forum = resolve(merge(seen.tables))
    vectors = post_vectors(count_terms(forum.topics["title"], forum.posts))
    topic, weights = forum.posts["topic_row"].to_numpy(), json.loads(WEIGHTS_FILE.read_bytes())

    def refit(model: str, examples: Examples) -> None:
        fitted = examples.fit(np.ones(len(examples.groups), bool))
        weights[model] = dict(zip(examples.features.columns, fitted.round(2).tolist(), strict=True))
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
        hits = list(examples.held_out_hits())
        print(f"{model}: held-out accuracy {np.mean(hits):.3f} ({len(hits):,} cases)")

    stated = parents.stated_parents(forum.posts)
    features = parents.candidate_parents(forum, vectors, np.flatnonzero(stated >= 0))
    row, parent = (features.index.get_level_values(level).to_numpy() for level in ("row", "parent"))
    refit("replies", Examples(features, row, stated[row] == parent, topic[row], np.ones(len(row), bool)))

    tree = parents.reply_parents(forum, vectors)["parent"].to_numpy()
    features = post_features(Threads(forum, tree, solutions.read_cues(forum)), vectors)
    accepted = forum.posts["accepted"].to_numpy() & (tree >= 0)
    rows = (tree >= 0) & np.isin(topic, topic[accepted])
    has_choice = np.bincount(topic)[topic] > 3
    refit("solutions", Examples(features[rows], topic[rows], accepted[rows], topic[rows], has_choice[rows]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
