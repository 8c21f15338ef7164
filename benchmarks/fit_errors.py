"""Fits the weights that choose a question's main error, and rewrites graphkit/text/errors/weights.json.

    python benchmarks/fit_errors.py FOLDER

FOLDER holds the labelled forums. measure_errors.py gives the figures, from fits that leave a forum out.
Every fit also has labels/errors-written.jsonl: made-up questions about tools that those forums do not use.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from error_labels import LABELS, Label, dumps, holds, labels_of, words
from labelled import read_forum
from scipy.optimize import minimize

from graphkit.analysis.errors.lines import own_text
from graphkit.analysis.errors.reported import posts_to_read
from graphkit.facts.forum import Forum
from graphkit.text.errors.question import candidates

STRENGTH = 0.7  # The precision of the Gaussian prior on each weight.
LEANING = 0.25  # Added to every score: rivals share their chances, but each must pass 0 alone.


class Example(NamedTuple):
    """The signs of a question's candidates, and which of these are right. The first stands for none."""

    label: Label
    signs: list[list[str]]
    right: list[bool]


def example(label: Label, title: str, body: str) -> Example:
    lines = [(error.line, each.signs) for each in candidates(title, body) if (error := each.error())]
    lines = [
        (line, signs)
        for line, signs in lines
        if holds(line, label.error) or not any(holds(line, other) for other in label.also)
    ]
    right = [holds(line, label.error) for line, _ in lines]
    return Example(label, [[], *(signs for _, signs in lines)], [not label.error, *right])


def examples_of(forum: Forum, labels: Sequence[Label]) -> list[Example]:
    roots = dict(zip(forum.topics["id"], forum.topics["root_id"], strict=True))
    posts = {
        post[0]: post[1:] for post in chain.from_iterable(posts_to_read(forum, np.arange(len(forum.posts))))
    }
    asked = ((label, *posts[roots[label.topic_id]]) for label in labels if not label.unseen)
    return [example(label, title, own_text(*body)) for label, title, *body in asked]


@cache
def written() -> list[Example]:
    lines = LABELS.with_stem("errors-written").read_text(encoding="utf-8").splitlines()
    return [
        example(Label("", 0, frozenset(words(row["error"] or "")), []), row["title"], row["body"])
        for row in map(json.loads, lines)
    ]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """The weights under which a right candidate, whichever it is, is likeliest to be chosen."""
    examples = [each for each in (*examples, *written()) if any(each.right)]
    rows = [signs for each in examples for signs in each.signs]
    names = sorted({sign for signs in rows for sign in signs})
    features = np.array([[name in signs for name in names] for signs in map(set, rows)], float)
    right = np.concatenate([each.right for each in examples])
    group = np.repeat(np.arange(len(examples)), [len(each.right) for each in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(features @ weights)
        of_all, of_right = np.bincount(group, odds), np.bincount(group, odds * right)
        slope = features.T @ (odds / of_all[group] - odds * right / of_right[group])
        return np.log(of_all / of_right).sum() + STRENGTH * weights @ weights / 2, slope + STRENGTH * weights

    weights = dict(
        zip(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x, strict=True)
    )
    weights["any"] += LEANING
    return {name: round(float(weight), 2) for name, weight in weights.items()}


def main(folder: Path) -> None:
    examples = [
        each
        for name, dump in dumps(folder).items()
        for each in examples_of(read_forum(dump), labels_of(name, dump))
    ]
    file = Path(str(files("graphkit.text.errors") / "weights.json"))
    file.write_text(json.dumps(fit(examples), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
