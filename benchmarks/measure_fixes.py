"""How many first-ranked fixes state a remedy for their family.

    python benchmarks/measure_fixes.py FOLDER              # the share among labels/first_fixes.jsonl
    python benchmarks/measure_fixes.py FOLDER --draw SEED  # a fresh sample to read

FOLDER holds a graph of each forum, under the forum's name. A fresh sample leaves out the posts that are
labelled already. Each ends in a line for the labels file, whose `verdict` is one of:

    remedy      the quoted text says what to do about the problem that most of the family's topics have
    own_topic   it is a remedy, but not for that problem
    none        it states no remedy

Seed 5 is the sample of the shipped weights and thresholds. The earlier seeds served to choose the thresholds.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import pandas as pd

import graphkit

LABELS = Path(__file__).with_name("labels")
SIZES = {"slicer": 20, "redash": 15, "pytorch-qa": 10, "urho3d": 10, "mangoh": 5}
POST = ["forum", "topic_id", "post_number"]


def first_fixes(folder: Path) -> pd.DataFrame:
    """Each family's first fix, as `graphkit fixes` shows it, with the `titles` of the family's topics."""
    parts = []
    for forum in SIZES:
        graph = graphkit.load(folder / forum)
        titles = graph.table("Topic").groupby("family_id")["title"].agg(list).rename("titles")
        parts.append(graph.fixes().query("rank == 1").assign(forum=forum).join(titles, on="family_id"))
    return pd.concat(parts).sort_values(POST, ignore_index=True)


def draw(fixes: pd.DataFrame, seed: int) -> None:
    seen = pd.concat([read("remedies"), read("first_fixes")])
    fresh = fixes[~fixes.set_index(POST).index.isin(seen.set_index(POST).index)]
    for forum, size in SIZES.items():
        own = fresh[fresh["forum"] == forum]
        for fix in own.sample(min(size, len(own)), random_state=seed).to_dict("records"):
            print(f"# {fix['family']}\n  Topics: {' | '.join(fix['titles'])}\n  Answers: {fix['title']}")
            print(fix["text"])
            print(
                json.dumps({**{name: fix[name] for name in POST}, "seed": seed, "verdict": None}), end="\n\n"
            )


def score(fixes: pd.DataFrame) -> None:
    labels = read("first_fixes")
    current = labels.merge(fixes[POST])
    print(f"{len(current)} of {len(labels)} labelled fixes still rank first.")
    for seed, sample in current.groupby("seed"):
        print(f"\nSeed {seed}: {(sample['verdict'] == 'remedy').mean():.0%} of {len(sample)} state a remedy")
        print(pd.crosstab(sample["forum"], sample["verdict"], margins=True))


def read(name: str) -> pd.DataFrame:
    return pd.read_json(LABELS / f"{name}.jsonl", lines=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draw", type=int, metavar="SEED")
    given = parser.parse_args()
    if given.draw is None:
        score(first_fixes(given.folder))
    else:
        draw(first_fixes(given.folder), given.draw)
