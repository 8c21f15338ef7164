"""Measures the system and the versions that graphkit reads from questions.

    python benchmarks/environments.py measure GRAPHS
    python benchmarks/environments.py draw GRAPHS FORUM [--seed N] [--size N]

GRAPHS is a folder with a graph for each forum that labels/environments.jsonl names, such as GRAPHS/slicer.
`draw` prints two random samples to label: `found`, of the topics for which graphkit gives a system or a
version, and `rest`, of the others. The rules were tuned on topics with even ids and on those of the
`tune` sample, so neither are drawn.

The labels are model-labelled. A label has the `versions` that the title and question state, to two numbers,
and the `system`: that of the asker or of the problem, or null if they name none, or several alike. Paths,
installers' logs and least versions that something requires state nothing. `also` has what is true of the
question but need not be found, such as the rows of a package list or a second spelling.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import pandas as pd

import graphkit
from graphkit.analysis.accuracy.scores import interval

LABELS = Path(__file__).with_name("labels") / "environments.jsonl"


def read(graph: Path) -> pd.DataFrame:
    topics = graphkit.load(graph).tables.frame("Topic", ["id", "in_dump", "system", "versions"])
    topics = topics[topics["in_dump"] & (topics["id"] % 2 == 1)].rename(columns={"id": "topic_id"})
    is_found = topics["system"].notna() | (topics["versions"].str.len() > 0)
    return topics.assign(sample=is_found.map({True: "found", False: "rest"}))


def draw(graph: Path, seed: int, size: int) -> None:
    labels, every = pd.read_json(LABELS, lines=True), read(graph)
    seen = labels.loc[labels["forum"] == graph.name, "topic_id"]
    for sample, topics in every[~every["topic_id"].isin(seen)].groupby("sample"):
        for topic in topics["topic_id"].sample(size, random_state=seed).tolist():
            label = {"forum": graph.name, "topic_id": topic, "sample": sample}
            print(json.dumps(label | {"system": None, "versions": [], "also": []}))


def measure(graph: Path, labels: pd.DataFrame) -> None:
    topics = read(graph)
    rows = labels.merge(topics.drop(columns="sample"), on="topic_id", suffixes=("", "_given"))
    given, stated, also = (rows[name].map(_folded) for name in ("versions_given", "versions", "also"))
    rows = rows.assign(
        given=given.map(len),
        wrong=(given - stated - also).map(len),
        stated=stated.map(len),
        missed=(stated - given).map(len),
        has_system=rows["system"].notna(),
        same_system=rows["system"] == rows["system_given"],
        weight=rows["sample"].map(topics["sample"].value_counts() / rows["sample"].value_counts()),
    )
    found = rows[rows["sample"] == "found"]
    is_right = (found["wrong"] == 0) & (found["same_system"] | found["system_given"].isna())
    print(f"{graph.name}: {(topics['sample'] == 'found').mean():.0%} of topics have a system or a version")
    _print("topics with nothing wrong", is_right.sum(), len(found))
    _print("systems right", found["same_system"].sum(), found["system_given"].count())
    _print("versions right", (found["given"] - found["wrong"]).sum(), found["given"].sum())
    rows["missed_system"] = rows["has_system"] & ~rows["same_system"]
    for name, missed, stated in (
        ("systems", "missed_system", "has_system"),
        ("versions", "missed", "stated"),
    ):
        counts = ", ".join(
            f"{own[missed].sum()} of {own[stated].sum()} in {key}" for key, own in rows.groupby("sample")
        )
        share = rows["weight"].dot(rows[missed]) / rows["weight"].dot(rows[stated])
        print(f"  {name + ' missed':28}{share:.0%} of the forum's ({counts})")


def _folded(versions: list[str]) -> set[str]:
    return {version.lower() for version in versions}


def _print(name: str, right: int, cases: int) -> None:
    low, high = interval(right, cases)
    print(f"  {name:28}{right} of {cases}, {right / cases:.0%} ({low:.0%} to {high:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["measure", "draw"])
    parser.add_argument("graphs", type=Path)
    parser.add_argument("forum", nargs="?", default="slicer")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=50)
    options = parser.parse_args()
    if options.command == "draw":
        draw(options.graphs / options.forum, options.seed, options.size)
        return
    for forum, labels in pd.read_json(LABELS, lines=True).query("sample != 'tune'").groupby("forum"):
        measure(options.graphs / forum, labels)


if __name__ == "__main__":
    main()
