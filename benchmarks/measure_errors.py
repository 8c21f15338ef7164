"""Measures each topic's main error on labelled questions, each forum with a fit that has never seen it.

    python benchmarks/measure_errors.py FOLDER

FOLDER holds the labelled forums. A shown line is right if it has 60% of the labelled error's words.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from error_labels import Label, dumps, holds, labels_of
from fit_errors import examples_of, fit
from labelled import read_forum

from graphkit.analysis.errors.reported import reported_errors
from graphkit.facts.forum import Forum
from graphkit.model.corrections import Corrections
from graphkit.model.memo import Memo
from graphkit.text.errors.question import WEIGHTS


def compared(forum: Forum, labels: Sequence[Label], weights: dict[str, float]) -> pd.DataFrame:
    """For each question, whether it has an error, and whether these weights show one and the right one."""
    with patch.dict(WEIGHTS, weights, clear=True):
        _, reports = reported_errors(forum, (), Corrections(), Memo())
    shown = reports[reports["main"]].set_index("topic_id")["line"].to_dict()
    return pd.DataFrame(
        {
            "forum": label.forum,
            "unseen": label.unseen,
            "labelled": bool(label.error),
            "shown": label.topic_id in shown,
            "right": holds(shown.get(label.topic_id), label.error),
        }
        for label in labels
        if not label.doubtful
    )


def measures(questions: pd.DataFrame) -> dict[str, float]:
    labelled, shown, right = questions[["labelled", "shown", "right"]].sum()
    return {
        "questions": len(questions),
        "errors": labelled,
        "recall": right / labelled,
        "precision": right / shown,
    }


def report(forums: dict[str, Forum], labels: dict[str, list[Label]]) -> None:
    examples = [each for name, forum in forums.items() for each in examples_of(forum, labels[name])]
    questions = pd.concat(
        compared(forum, labels[name], fit([each for each in examples if each.label.forum != name]))
        for name, forum in forums.items()
    )
    for unseen, sample in questions.groupby("unseen"):
        rows = {name: measures(some) for name, some in sample.groupby("forum")} | {
            "together": measures(sample)
        }
        print("Unseen questions" if unseen else "Questions on which the rules were designed")
        print(pd.DataFrame.from_dict(rows, orient="index").round(3).to_string(), end="\n\n")


if __name__ == "__main__":
    files = dumps(Path(sys.argv[1]))
    report(
        {name: read_forum(dump) for name, dump in files.items()},
        {name: labels_of(name, dump) for name, dump in files.items()},
    )
