"""Measures families: by reading samples of them, and by whether their ids last.

    python benchmarks/measure_families.py draw GRAPH within|linked|names --seed N
    python benchmarks/measure_families.py score
    python benchmarks/measure_families.py lasting FORUM.jsonl[.xz]

`draw` prints a sample to read: pairs of topics `within` one family, pairs of problems of which one has
`linked` to the other, or families with their `names`. labels/family_samples.jsonl holds a model's verdict on
each, by the rule in docs/families.md, and `score` counts those. `lasting` builds a forum without and with its
newest tenth.
"""

from __future__ import annotations

import argparse
import random
from itertools import combinations
from pathlib import Path

import corpus
import pandas as pd

import graphkit

SAMPLES = Path(__file__).with_name("labels") / "family_samples.jsonl"
SIZE = 40
SHOWN = {"question": 420, "error": 140, "fix": 220}  # Characters.


def draw(folder: Path, kind: str, seed: int) -> None:
    graph = graphkit.load(folder)
    families, topics = graph.families(), graph.topics().set_index("topic_id")
    posts = graph.table("Post").set_index("id")
    texts = posts.set_index(["topic_id", "post_number"])["text"]
    if kind == "names":
        for family in families.sample(min(SIZE, len(families)), random_state=seed).itertuples():
            print(f"\n{family.id}: {family.label}", *topics["title"].loc[family.topic_ids], sep="\n  ")
        return
    if kind == "within":
        pairs = {pair for ids in families["topic_ids"] for pair in combinations(sorted(ids), 2)}
    else:
        links, problems = graph.table("REFERENCES"), set(topics.index[topics["intent"] == "problem"])
        ends = zip(links["source"].map(posts["topic_id"]), links["target"], strict=True)
        pairs = {(min(a, b), max(a, b)) for a, b in ends if a != b and {a, b} <= problems}
    for number, pair in enumerate(random.Random(seed).sample(sorted(pairs), min(SIZE, len(pairs)))):
        print(f"\n#{number}")
        for topic in topics.loc[list(pair)].itertuples():
            parts = (
                texts.get((topic.Index, 1)),
                topic.error_line,
                texts.get((topic.Index, topic.fix_post_number)),
            )
            print(topic.Index, topic.title)
            for (name, length), text in zip(SHOWN.items(), parts, strict=True):
                if isinstance(text, str):
                    print(f"  {name}: {' '.join(text.split())[:length]}")


def score() -> None:
    verdicts = pd.read_json(SAMPLES, lines=True).groupby(["kind", "forum", "seed"])["right"]
    print(verdicts.agg(right="sum", of="size", share="mean").round(2).to_string())


def lasting(dump: Path) -> None:
    topics = corpus.read(dump)
    site, earlier = corpus.host(topics), topics[: len(topics) * 9 // 10]
    with corpus.graph_of(earlier, site) as before, corpus.graph_of(topics, site) as after:
        old, new = before.families(), after.families()
    homes = new.explode("topic_ids").set_index("topic_ids")["id"]
    lives_on = old["topic_ids"].map(lambda ids: homes.reindex(ids).dropna().duplicated().any())
    kept = old["id"].isin(new["id"])
    print(f"Of {len(old):,} families, {lives_on.mean():.0%} still have two of their topics together.")
    print(f"Of those, {kept[lives_on].mean():.0%} keep their id,", end=" ")
    print(f"and --family takes the old id of {old['id'][lives_on].isin(homes.index).mean():.0%}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    tasks = parser.add_subparsers(required=True)
    commands = {task: tasks.add_parser(task.__name__) for task in (draw, score, lasting)}
    for task, command in commands.items():
        command.set_defaults(task=task)
    commands[draw].add_argument("folder", type=Path)
    commands[draw].add_argument("kind", choices=["within", "linked", "names"])
    commands[draw].add_argument("--seed", type=int, required=True)
    commands[lasting].add_argument("dump", type=Path)
    given = vars(parser.parse_args())
    given.pop("task")(**given)


if __name__ == "__main__":
    main()
