"""Measures what `--anonymize` leaves, and what it spoils.

    python benchmarks/anonymizing.py forum.graph [--names Ada Grace ...] [--show 20]

It looks for the usernames and display names of the five busiest authors, and for the `--names` that a reader
of the forum knows them by, in every text property of the graph before and after. The search is its own, and
blunter than graphkit's: any case and accents, and inside longer words. `--show` prints examples.
"""

from __future__ import annotations

import argparse
import random
import re
import time
import unicodedata
from pathlib import Path

import graphkit
from graphkit.model import schema
from graphkit.model.tables import Tables
from graphkit.reports.anonymize import anonymized

BUSIEST = 5
WATCHED = [
    ("Topic", "title"),
    ("Error", "signature"),
    ("Family", "label"),
    ("Cluster", "label"),
    ("Post", "code"),
]
# Home folders and prompts are meant to change, and so do not count in code.
OWN_MACHINE = re.compile(r"(?i)(?:home|users)[/\\]+[^/\\\n]+|[\w.+-]{1,64}@[\w.-]+")


def all_text(tables: Tables) -> str:
    columns = (
        tables.arrow(table, [name])[name].to_pylist()
        for table, model in schema.TABLES.items()
        for name, kind, _ in model.columns
        if kind in ("string", "strings")
    )
    return "\n".join(str(value) for column in columns for value in column if value)


def plain(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).lower()


def places(name: str, text: str) -> list[int]:
    return [found.start() for found in re.finditer(re.escape(plain(name)), text)]


def sample(items: list, size: int) -> list:
    return random.Random(0).sample(items, min(size, len(items)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph", type=Path)
    parser.add_argument("--names", nargs="*", default=[])
    parser.add_argument("--show", type=int, default=0)
    options = parser.parse_args()

    before = graphkit.load(options.graph).tables
    started = time.process_time()
    after = anonymized(before)
    for table in schema.TABLES:
        after.count(table)
    print(f"Anonymizing took {time.process_time() - started:.1f} s of processor time.")

    busiest = before.frame("User").query("not is_bot").nlargest(BUSIEST, "posts")
    old, new = plain(all_text(before)), plain(all_text(after))
    print(f"\n{'Name':<20}{'Before':>8}{'Left':>6}{'Of those, inside another word':>31}")
    for name in dict.fromkeys([*busiest["username"], *busiest["name"].dropna(), *options.names]):
        left = places(name, new)
        inside = sum(bool(re.search("[a-z]", new[at - 1] + new[at + len(plain(name))])) for at in left)
        print(f"{name:<20}{len(places(name, old)):>8}{len(left):>6}{inside:>31}")
        for at in sample(left, options.show):
            print("   ", repr(new[max(0, at - 40) : at + 40]))

    print(f"\n{'Property':<20}{'Values':>8}{'Changed':>9}")
    for table, name in WATCHED:
        pairs = before.frame(table, ["id", name]).merge(after.frame(table, ["id", name]), on="id").dropna()
        written = [(was, now) for _, was, now in pairs.itertuples(index=False) if was]
        changed = [(was, now) for was, now in written if was != now]
        if name == "code":
            changed = [pair for pair in changed if len({OWN_MACHINE.sub("", text) for text in pair}) > 1]
        share = len(changed) / max(1, len(written))
        print(f"{table + '.' + name:<20}{len(written):>8}{len(changed):>9}{share:>8.2%}")
        for was, now in sample(changed, options.show):
            at = next((at for at, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), 0)
            print("   ", *(repr(text[max(0, at - 30) : at + 30]) for text in (was, now)))


if __name__ == "__main__":
    main()
