"""Hides which post each reply answers, and finds that again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from graphkit.analysis.accuracy.scores import Score
from graphkit.analysis.accuracy.trial import Trial
from graphkit.analysis.threads.parents import reply_parents, stated_parents


def against_reply_targets(trial: Trial) -> Iterator[Score]:
    """All stored targets are hidden at once. The baseline is the post just before."""
    posts, rows = trial.forum.posts, trial.posts.index.to_numpy()
    stated = stated_parents(posts)
    rows = rows[stated[rows] >= 0]
    if len(rows):
        blind = replace(trial.forum, posts=posts.assign(reply_to=pd.Series(dtype="Int64")))
        found = reply_parents(blind, trial.vectors)["parent"].to_numpy()
        ids = posts["id"].iloc[rows]
        yield Score("parent", *(pd.Series(each == stated[rows], ids) for each in (found[rows], rows - 1)))
