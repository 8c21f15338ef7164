"""Fits and measures the rule behind `solved_elsewhere` and the likely fix of `queue` and `ask --topic`.

    python benchmarks/likely_fixes.py fit GRAPHS
    python benchmarks/likely_fixes.py sample GRAPHS [--seed N] [--size N]

GRAPHS is a folder with a graph for each forum that labels/likely_fixes.jsonl names, such as GRAPHS/slicer.
`fit` measures the rule on each forum with weights from the others, and writes the weights from all.
`sample` draws `solved_elsewhere` rows at random, and counts those that are labelled as helping. It prints a
line to label for each row that has none. A label's `use` is `fit` for the weights, `tune` for
the threshold, or `test`.

The labels are model-labelled. A fix `helps` if it gives the asker a remedy or an answer, or points to one,
that fits their request and that they have not said they tried. Sharing a subject is not enough.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression

import graphkit
from graphkit.analysis.accuracy.scores import interval
from graphkit.analysis.search.likely_fixes import LIKELY, WEIGHTS_FILE, stored_counts
from graphkit.analysis.search.likely_fixes.signs import Signs
from graphkit.model.frames import lookup, positions

LABELS = Path(__file__).with_name("labels") / "likely_fixes.jsonl"
PAIR = ["forum", "topic_id", "fix_topic_id", "fix_post_number"]


def fit(labels: pd.DataFrame, graphs: Path) -> None:
    labels = labels[labels["use"] == "fit"]
    signs = pd.concat(_signs(graphs / forum, own) for forum, own in labels.groupby("forum"))
    labels = labels.loc[signs.index]
    chances = pd.concat(
        pd.Series(_fitted(signs.drop(own.index), labels).predict_proba(own)[:, 1], own.index)
        for _, own in signs.groupby(labels["forum"])
    )
    print(f"{len(labels)} pairs, of which {labels['helps'].sum()} help. With each forum left out of the fit:")
    for forum, shown in labels.loc[chances.index[chances >= LIKELY]].groupby("forum"):
        print(f"  {forum:12}{_share(shown['helps'])}")
    bands = labels.groupby(pd.cut(chances, [0, 0.2, 0.4, LIKELY, 1]))["helps"]
    print(*(f"  chance {band!s:14}{_share(helps)}" for band, helps in bands), sep="\n")
    model = _fitted(signs, labels)
    weights = pd.Series(model.coef_[0], signs.columns)
    weights["constant"] += model.intercept_[0]
    WEIGHTS_FILE.write_text(json.dumps(weights.round(2).to_dict(), indent=2) + "\n", encoding="utf-8")


def sample(labels: pd.DataFrame, graphs: Path, seed: int, size: int) -> None:
    """Topics that were fitted or tuned on are not drawn."""
    rows = pd.concat([_solved_elsewhere(graphs, forum) for forum in sorted(set(labels["forum"]))])
    fitted = labels.loc[labels["use"] != "test", PAIR[:2]].drop_duplicates()
    fresh = rows.merge(fitted, how="left", indicator=True).query("_merge == 'left_only'")[PAIR]
    drawn = fresh.sample(min(size, len(fresh)), random_state=seed).merge(labels, how="left")
    for row in drawn[drawn["helps"].isna()][PAIR].to_dict("records"):
        print(json.dumps(row | {"helps": None, "use": "test"}))
    if len(helps := drawn["helps"].dropna()):
        print(f"Would help: {_share(helps)}")


def _solved_elsewhere(graphs: Path, forum: str) -> pd.DataFrame:
    graph = graphkit.load(graphs / forum)
    rows, topics = graph.gaps().query("kind == 'solved_elsewhere'"), graph.table("Topic")
    needing = topics["outcome"].isin(["open", "unanswered"]).sum()
    print(f"{forum:12}{len(rows):4} rows for {needing:,} topics that need help")
    return rows.assign(forum=forum, fix_post_number=lookup(topics, "fix_post_number", rows["fix_topic_id"]))[
        PAIR
    ]


def _signs(graph: Path, labels: pd.DataFrame) -> pd.DataFrame:
    """Of the pairs whose fix is still the post that was read."""
    tables = graphkit.load(graph).tables
    signs = Signs(tables, stored_counts(tables))
    fixes = lookup(signs.topics, "fix_post_number", labels["fix_topic_id"])
    labels = labels[(fixes == labels["fix_post_number"]).fillna(False)]
    ends = {"source": labels["topic_id"], "target": labels["fix_topic_id"]}
    pairs = pd.DataFrame({end: positions(signs.topics["id"], ids) for end, ids in ends.items()})
    return signs.of(pairs).set_index(labels.index)


def _fitted(signs: pd.DataFrame, labels: pd.DataFrame) -> LogisticRegression:
    return LogisticRegression(C=5, max_iter=1_000).fit(signs, labels.loc[signs.index, "helps"])


def _share(helps: pd.Series) -> str:
    low, high = interval(int(helps.sum()), len(helps))
    return f"{helps.sum()} of {len(helps)}, {helps.mean():.0%} ({low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["fit", "sample"])
    parser.add_argument("graphs", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=30)
    given = parser.parse_args()
    labels = pd.read_json(LABELS, lines=True)
    if given.task == "fit":
        fit(labels, given.graphs)
    else:
        sample(labels, given.graphs, given.seed, given.size)


if __name__ == "__main__":
    main()
