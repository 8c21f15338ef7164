"""Reads the `system` and `versions` of every topic from its title and question."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model import schema
from graphkit.model.frames import ARROW_TYPES, arrow_schema, positions
from graphkit.model.tables import Tables, Widened
from graphkit.text import systems, versions

PROPERTIES = ("system", "versions")
_ORDINARY = [
    "the",
    "a",
    "an",
    "and",
    "or",
    "to",
    "from",
    "in",
    "on",
    "of",
    "for",
    "with",
    "is",
    "was",
    "are",
    "at",
    "by",
    "this",
    "that",
    "my",
    "new",
    "old",
    "latest",
    "stable",
    "nightly",
    "preview",
    "current",
    "version",
    "versions",
    "release",
    "using",
    "use",
    "used",
    "build",
    "as",
    "but",
    "than",
    "since",
]


def with_environments(tables: Tables) -> Tables:
    """The graph with each topic's `system` and `versions`, which are read when they are first asked for."""
    topics = Widened(
        tables.sources["Topic"], arrow_schema(schema.TOPIC), PROPERTIES, lambda: _environments(tables)
    )
    return tables.replace(Topic=topics)


def _environments(tables: Tables) -> pa.Table:
    topics = tables.arrow("Topic", ["id", "title", "in_dump"])
    rows = np.flatnonzero(tables.frame("Post", ["post_number"])["post_number"] == 1)
    questions = tables.take("Post", rows, ["topic_id", "text", "code"])
    owners = positions(topics["id"].to_pandas(), questions["topic_id"].to_numpy())
    texts = [
        (topics["title"], np.arange(len(topics))),
        (questions["text"], owners),
        (questions["code"], owners),
    ]

    named: dict[int, Counter[str]] = defaultdict(Counter)
    mentions = []
    for column, owners in texts:
        for row, line in _lines(column, owners, systems.SIGN):
            for system, labelled in systems.named_systems(line):
                named[row][system] += 100 if labelled else 1
        mentions += [
            (row, mention)
            for row, line in _lines(column, owners, versions.SIGN)
            for mention in versions.version_mentions(line)
        ]
    sure = Counter(name.lower() for _, (name, _, explicit) in set(mentions) if explicit)
    spellings = Counter(mention.name for _, mention in mentions)
    products = {
        name.lower(): name
        for name in sorted(spellings, key=lambda name: (spellings[name], name))
        if sure[name.lower()] > 1 and name.lower() not in _ORDINARY
    }
    stated: dict[int, set[str]] = defaultdict(set)
    for row, (name, number, _) in mentions:
        if name.lower() in products:
            stated[row].add(f"{products[name.lower()]} {number}")
    in_dump = topics["in_dump"].to_pylist()
    return pa.table(
        {
            "system": pa.array(
                [named[row].most_common(1)[0][0] if row in named else None for row in range(len(topics))],
                ARROW_TYPES["string"],
            ),
            "versions": pa.array(
                [sorted(stated.get(row, ())) if held else None for row, held in enumerate(in_dump)],
                ARROW_TYPES["strings"],
            ),
        }
    )


def _lines(texts: pa.ChunkedArray, owners: np.ndarray, sign: str) -> Iterator[tuple[int, str]]:
    split = pc.split_pattern(texts.combine_chunks(), "\n")
    lines = split.flatten()
    keep = pc.match_substring_regex(lines, sign)
    rows = owners[pc.list_parent_indices(split).filter(keep).to_numpy()]
    return zip(rows.tolist(), lines.filter(keep).to_pylist(), strict=True)
