"""Fits the outcome model on labels/, and rewrites graphkit/analysis/threads/reading/weights/.

    python benchmarks/fit_endings.py FOLDER

FOLDER holds the labelled forums. `measure_endings.py` says how good the fit is.
"""

from __future__ import annotations

import csv
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from fit_posts import fit_kinds, fit_posts, linear_of, matrix, regression, vocabulary_of
from labelled import FITTED, drawn_at_random, labelled_threads, of_forums, read_whole

from graphkit.analysis.threads.reading import fixes, outcomes, posts, verdicts
from graphkit.analysis.threads.reading.model import FOLDER, TERM_UNIT, Linear, Model, Models, Vocabulary
from graphkit.analysis.threads.reading.names import ENDINGS, OTHER, ROLES, STEPS
from graphkit.analysis.threads.reading.roles import roles_of
from graphkit.analysis.threads.reading.threads import Threads
from graphkit.analysis.threads.reading.wording import see, term_scores

CHOICE_STRENGTH = 10.0
LESSER_FIX = 0.15  # The weight of a labelled fix post that is not the best.
OUTCOME_FREEDOM = 0.1


def fit(threads: Threads) -> Models:
    return Models(
        *(fit_threads(*read_as_strangers(threads, each)) for each in (vocabulary_of(threads), None))
    )


def read_as_strangers(threads: Threads, vocabulary: Vocabulary | None) -> tuple[Threads, Model]:
    """The threads with each forum's posts judged by a fit on the others, and the fit on all.

    The later steps so learn how far to trust the first on a forum that it has never seen.
    """
    seen, forum = see(threads, vocabulary), threads["forum"]
    seen = seen._replace(features=posts.structure(threads.plus(seen.counts)) | seen.features)
    found: dict[str, np.ndarray] = {}
    for name in np.unique(forum):
        others = Model(vocabulary, fit_posts(threads, seen, forum != name))
        features = seen.features | term_scores(threads, seen, others)
        for column, chances in posts.chances(threads, features, others).items():
            found[column] = np.where(forum == name, chances, found.get(column, 0))
    threads = threads.plus(seen.features | found)
    steps = fit_posts(threads, seen, forum != "") | fit_kinds(threads, seen)
    return read_whole(threads), Model(vocabulary, steps)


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
    usual = drawn_at_random(threads.plus({"choice": chances}))
    leanings = fit_leanings(usual, outcomes.outcome_scores(usual, usual["choice"], outcome))
    return Model(model.vocabulary, model.steps | {"choice": choice, "outcome": outcome} | leanings)


def fit_leanings(threads: Threads, scores: np.ndarray) -> dict[str, Linear]:
    decide = partial(verdicts.decide, threads, verdicts.known_of(threads), scores)
    of_outcomes = leaning(ENDINGS, threads["ending"][threads.starts], lambda shift: decide(shift).ending)
    decided = decide(np.array(of_outcomes.features["constant"]))
    labelled = (threads["role"] != "") & (decided.ending != OTHER)[threads.topic]
    of_roles = leaning(
        ROLES, threads["role"][labelled], lambda shift: roles_of(threads, decided, shift)[labelled]
    )
    return {"outcome_leaning": of_outcomes, "role_leaning": of_roles}


def leaning(
    classes: tuple[str, ...], labels: np.ndarray, shown: Callable[[np.ndarray], np.ndarray]
) -> Linear:
    """What to add to the scores so that each class is shown as often as it is labelled."""
    wanted, shift = np.array([np.sum(labels == name) for name in classes]), np.zeros(len(classes))
    for _ in range(25):
        shift += np.log((wanted + 1) / (np.bincount(shown(shift), minlength=len(classes)) + 1))
        shift = (shift - shift.mean()).clip(-2, 2)
    return linear_of(pd.DataFrame([shift], index=["constant"], columns=classes))


def write(models: Models) -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, model in models._asdict().items():
        steps = []
        for step, linear in model.steps.items():
            rows = {"classes": linear.classes} | linear.features
            lines = ",\n".join(f"    {json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items())
            steps.append(f'  "{step}": {{\n{lines}\n  }}')
        (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(steps) + "\n}\n", encoding="utf-8")
    phrases, stems = models.english.vocabulary
    tables = {
        "phrase": pd.DataFrame(index=phrases.names),
        "stem": pd.DataFrame({"rarity": stems.rarity}, stems.names),
    }
    for step, linear in models.english.steps.items():
        if linear.terms is not None:
            units = pd.DataFrame(np.rint(linear.terms / TERM_UNIT), dtype="Int64").replace(0, None)
            for label, column in zip(linear.classes, units, strict=True):
                tables["phrase" if step in STEPS else "stem"][f"{step}.{label}"] = units[column].array
    for name, table in tables.items():
        table.to_csv(
            FOLDER / f"{name}s.tsv", sep="\t", index_label=name, quoting=csv.QUOTE_NONE, lineterminator="\n"
        )


if __name__ == "__main__":
    write(fit(of_forums(labelled_threads(Path(sys.argv[1])), *FITTED)))
