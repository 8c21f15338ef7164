"""Fits the outcome model on labels/threads.jsonl, and rewrites graphkit/analysis/threads/reading/weights/.

    python benchmarks/fit_endings.py FOLDER

FOLDER holds the labelled forums. `measure_endings.py` says how good the fit is.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from fit_posts import common_phrases, fit_posts, linear_of, matrix, regression
from labelled import FITTED, labelled_threads, of_forums

from graphkit.analysis.threads.reading import fixes, outcomes, posts, verdicts
from graphkit.analysis.threads.reading.model import FOLDER, PHRASE_UNIT, Linear, Model, Models
from graphkit.analysis.threads.reading.names import ENDINGS
from graphkit.analysis.threads.reading.phrases import Phrases
from graphkit.analysis.threads.reading.threads import Threads

CHOICE_STRENGTH = 10.0
LESSER_FIX = 0.15  # The weight of a labelled fix post that is not the best.
OUTCOME_FREEDOM = 0.1


def fit(threads: Threads) -> Models:
    return Models(
        *(fit_threads(*read_as_strangers(threads, each)) for each in (common_phrases(threads), None))
    )


def read_as_strangers(threads: Threads, phrases: Phrases | None) -> tuple[Threads, Model]:
    """The threads with each forum's posts judged by a fit on the others, and the fit on all.

    The later steps so learn how far to trust the first on a forum that it has never seen.
    """
    seen, forum = posts.see(threads, phrases), threads["forum"]
    found: dict[str, np.ndarray] = {}
    for name in np.unique(forum):
        others = Model(phrases, fit_posts(threads, seen, forum != name))
        for column, chances in posts.chances(threads, seen, others).items():
            found[column] = np.where(forum == name, chances, found.get(column, 0))
    return threads.plus({**seen.features, **found}), Model(phrases, fit_posts(threads, seen, forum != ""))


def fit_threads(threads: Threads, model: Model) -> Model:
    """The model with its later steps: the choice of the fix, the outcome, and the leaning."""
    rank, endings = threads["fix_rank"], threads["ending"][threads.starts]
    blank = Linear(["fix"], {})
    choice = fixes.refitted(threads, np.where(rank > 1, LESSER_FIX, rank), blank, CHOICE_STRENGTH)
    choice = linear_of(pd.DataFrame(choice.features, index=choice.classes).T)
    chances = fixes.fix_chances(threads, fixes.fix_features(threads), choice)
    features = outcomes.outcome_features(threads, chances)
    weights = regression(matrix(features), endings, OUTCOME_FREEDOM)[list(ENDINGS)]
    outcome = linear_of(weights.set_axis([*features, "constant"]))
    scores = outcomes.outcome_scores(threads, chances, outcome)
    leaning = fit_leaning(threads.plus({"choice": chances}), scores, endings)
    return Model(model.phrases, model.steps | {"choice": choice, "outcome": outcome, "leaning": leaning})


def fit_leaning(threads: Threads, scores: np.ndarray, endings: np.ndarray) -> Linear:
    """What to add to the scores so that each ending is shown as often as it is labelled."""
    known, leaning = verdicts.known_of(threads), np.zeros(len(ENDINGS))
    wanted = np.array([np.sum(endings == ending) for ending in ENDINGS])
    for _ in range(25):
        shown = np.bincount(verdicts.decide(threads, known, scores, leaning).ending, minlength=len(ENDINGS))
        leaning += 0.5 * np.log((wanted + 1) / (shown + 1))
    return linear_of(pd.DataFrame([leaning.clip(-2, 2)], index=["constant"], columns=ENDINGS))


def write(models: Models) -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, model in models._asdict().items():
        steps = []
        for step, linear in model.steps.items():
            rows = {"classes": linear.classes} | linear.features
            lines = ",\n".join(f"    {json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items())
            steps.append(f'  "{step}": {{\n{lines}\n  }}')
        (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(steps) + "\n}\n", encoding="utf-8")
    columns = {
        f"{step}.{label}": np.rint(weights / PHRASE_UNIT).astype(int)
        for step, linear in models.english.steps.items()
        if linear.phrases is not None
        for label, weights in zip(linear.classes, linear.phrases.T, strict=True)
    }
    table = pd.DataFrame(columns, index=pd.Index(models.english.phrases.names, name="phrase"), dtype="Int64")
    table.replace(0, None).to_csv(FOLDER / "phrases.tsv", sep="\t", quoting=3, lineterminator="\n")


if __name__ == "__main__":
    write(fit(of_forums(labelled_threads(Path(sys.argv[1])), *FITTED)))
