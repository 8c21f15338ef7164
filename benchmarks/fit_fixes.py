"""Fits the chance that a passage states a remedy, and rewrites graphkit/analysis/fixes/weights.json.

    python benchmarks/fit_fixes.py FOLDER

FOLDER holds a graph of each forum in labels/remedies.jsonl, under the forum's name. The script also prints
precision and recall on each forum when it is left out of the fit.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import graphkit
from graphkit.analysis.fixes.model import WEIGHTS_FILE, features, passage_features
from graphkit.analysis.fixes.offered import LIKELY
from graphkit.analysis.fixes.recurring import SURE
from graphkit.analysis.fixes.remedies import read_posts, remedy_of
from graphkit.model.frames import post_blocks

LABELS = Path(__file__).with_name("labels") / "remedies.jsonl"


def examples(folder: Path) -> pd.DataFrame:
    """Each labelled post that has a `passage`, with its topic's properties."""
    parts = []
    for forum, labels in pd.read_json(LABELS, lines=True).groupby("forum"):
        tables = graphkit.load(folder / forum).tables
        columns = ["topic_id", "post_number", "text", "code", "layout"]
        posts = labels.merge(tables.rows_with("Post", "topic_id", labels["topic_id"], columns))
        parts.append(posts.merge(tables.frame("Topic"), left_on="topic_id", right_on="id"))
    found = pd.concat(parts, ignore_index=True)
    found["passage"] = list(map(remedy_of, read_posts(post_blocks(found))))
    return found[[bool(passage) and not passage.diagnoses for passage in found["passage"]]]


def main(folder: Path) -> None:
    found = examples(folder)
    known, states = features(list(map(passage_features, found["passage"])), found), found["remedy"]
    model = LogisticRegression(C=0.5)
    chances = cross_val_predict(
        model, known, states, groups=found["forum"], cv=LeaveOneGroupOut(), method="predict_proba"
    )[:, 1]
    print(f"{len(found)} passages, of which {states.mean():.2f} state a remedy")
    for least in (LIKELY, SURE):
        kept = chances >= least
        print(f"from {least}: precision {states[kept].mean():.2f}, recall {kept[states].mean():.2f}")
    model.fit(known, states)
    weights = dict(zip(known, model.coef_[0].round(2).tolist(), strict=True))
    weights["intercept"] = round(float(model.intercept_[0]), 2)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
