"""Measures the outcome model on labelled threads, each forum with a fit that has never seen it.

    python benchmarks/measure_endings.py FOLDER

FOLDER holds the labelled forums. Marks and tags in titles are hidden, except where their use is measured.
"""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from fit_endings import fit
from labelled import FITTED, drawn_at_random, labelled_threads, of_forums

from graphkit.analysis.threads.endings import endings_of
from graphkit.analysis.threads.reading.model import Models, shipped
from graphkit.analysis.threads.reading.names import PATTERNS, ROLES
from graphkit.analysis.threads.reading.roles import patterns_of
from graphkit.analysis.threads.reading.threads import Threads, at

RESOLVED, NEEDS_HELP = ["solved", "answered"], ["open", "unanswered"]


def compared(threads: Threads, models: Models) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Topics and replies, with what is shown beside what is labelled."""
    found, starts, rank = endings_of(threads, models), threads.starts, threads["fix_rank"]
    names = ("forum", "topic_id", "sure", "intent", "ending", "fix_kind")
    topics = pd.DataFrame({name: threads[name][starts] for name in names}).join(
        found.topics.add_prefix("shown_")
    )
    pattern = patterns_of(threads, pd.Index(ROLES).get_indexer(threads["role"]), threads.first(rank == 1))
    topics = topics.assign(
        shown=found.topics["outcome"].fillna("other"),
        has_fix=threads.most(rank) > 0,
        right_fix=at(rank, found.topics["fix_row"].to_numpy()) > 0,
        has_mark=threads.most(threads["mark"]),
        marked_fix=at(threads["mark"], found.topics["fix_row"].to_numpy()),
        pattern=np.array([*PATTERNS, ""])[pattern],
    )
    posts = pd.DataFrame({"role": threads["role"], "shown": found.posts["role"]})
    return topics, posts[posts["role"] != ""]


def measures(topics: pd.DataFrame) -> dict[str, float]:
    label, shown = topics["ending"], topics["shown"]
    coarse = [np.select([side.isin(RESOLVED), side == "other"], [0, 1], 2) for side in (label, shown)]
    return {
        "threads": len(topics),
        "outcome": (label == shown).mean(),
        "resolved_or_not": np.mean(coarse[0] == coarse[1]),
        "share_off_by": shown.isin(RESOLVED).mean() - label.isin(RESOLVED).mean(),
        "help_precision": label[shown.isin(NEEDS_HELP)].isin(NEEDS_HELP).mean(),
        "help_recall": shown[label.isin(NEEDS_HELP)].isin(NEEDS_HELP).mean(),
        "fix_post": topics["right_fix"][topics["has_fix"]].mean(),
        "fix_kind": (topics["fix_kind"] == topics["shown_fix_kind"])[topics["fix_kind"] != ""].mean(),
        "intent": (topics["intent"] == topics["shown_intent"]).mean(),
        "pattern": (topics["pattern"] == topics["shown_pattern"])[topics["has_fix"]].mean(),
    }


def by_class(label: pd.Series, shown: pd.Series) -> pd.DataFrame:
    right = label == shown
    columns = {"labelled": label.value_counts(), "shown": shown.value_counts()}
    return pd.DataFrame(
        columns | {"precision": right.groupby(shown).mean(), "recall": right.groupby(label).mean()}
    )


def calibration(topics: pd.DataFrame) -> pd.DataFrame:
    bands = pd.cut(topics["shown_confidence"], [0, 0.5, 0.7, 0.9, 1.01], right=False)
    return (
        topics.assign(right=topics["ending"] == topics["shown"])
        .groupby(bands)
        .agg(threads=("right", "size"), confidence=("shown_confidence", "mean"), right=("right", "mean"))
    )


def held_out(threads: Threads, fits: dict[str, Models]) -> tuple[pd.DataFrame, pd.DataFrame]:
    pairs = [compared(of_forums(threads, forum), models) for forum, models in fits.items()]
    return tuple(pd.concat(frames, ignore_index=True) for frames in zip(*pairs, strict=True))


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(3).to_string()}")


def report(threads: Threads, fits: dict[str, Models]) -> None:
    topics, posts = held_out(threads, fits)
    blind = held_out(threads, {forum: Models(each.structure, each.structure) for forum, each in fits.items()})
    rows = {forum: measures(some) for forum, some in topics.groupby("forum")}
    rows |= {"together": measures(topics), "structure only": measures(blind[0])}
    for forum in sorted(set(threads["forum"]) - set(FITTED)):
        rows[forum] = measures(compared(of_forums(threads, forum), shipped())[0])
    show("Each forum left out of the fit", pd.DataFrame(rows).T)
    show("Outcomes", by_class(topics["ending"], topics["shown"]))
    show("Calibration", calibration(topics))
    show(
        f"Roles: {(posts['role'] == posts['shown']).mean():.3f} right",
        by_class(posts["role"], posts["shown"]),
    )
    marked = topics[topics["has_mark"]]
    print(
        f"\nOf {len(marked)} with a hidden mark, {marked['shown'].isin(RESOLVED).mean():.3f} are shown "
        f"as resolved and {marked['marked_fix'].mean():.3f} by the marked post."
    )


def fits_without_each(threads: Threads) -> dict[str, Models]:
    return {forum: fit(of_forums(threads, *(name for name in FITTED if name != forum))) for forum in FITTED}


if __name__ == "__main__":
    labelled = labelled_threads(Path(sys.argv[1]))
    report(drawn_at_random(labelled), fits_without_each(labelled))
