"""Reads all inputs into the fact tables, in which a topic or post may still stand several times."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from graphkit import progress, sources
from graphkit.facts.merge import PLACE
from graphkit.facts.rows import Columns, milliseconds, read_piece
from graphkit.model.fact_tables import FACT_TABLES, Facts, split_posts
from graphkit.workers import in_processes

_ORIGIN = pa.field("origin", pa.large_string())


@dataclass
class Copies:
    """The input as it was read. `topics` and `posts` have one more column: `origin`, the file."""

    facts: Facts
    summary: sources.InputSummary
    warnings: list[str]

    @property
    def topics(self) -> pa.Table:
        return self.facts["topics"]

    @property
    def posts(self) -> pa.Table:
        return self.facts["posts"]

    def unplaced_marks(self) -> list[str]:
        """A warning for each accepted answer that a page names, and that no copy holds."""
        if not self.summary.marks:
            return []
        places = (
            self.facts[name].select(PLACE).to_pydict() for name in ("posts", "other_posts", "deletions")
        )
        held = {place for columns in places for place in zip(*columns.values(), strict=True)}
        lost = {mark[1:]: mark for mark in sorted(self.summary.marks) if mark[1:] not in held}
        return [
            f"{file}: the accepted answer is post {number}, which no saved page holds; save all its pages"
            for file, _, number in lost.values()
        ]

    def after(self, stored: Facts, origin: str) -> Copies:
        """These copies, behind the facts that a graph folder holds already."""
        tables = {}
        for name, table in self.facts.tables.items():
            earlier = stored[name]
            if _ORIGIN.name in table.schema.names:
                earlier = earlier.append_column(
                    _ORIGIN, pa.repeat(pa.scalar(origin, _ORIGIN.type), len(earlier))
                )
            tables[name] = pa.concat_tables([earlier, table])
        bodies = stored.bodies.plus(batch.arrow() for batch in self.facts.bodies.batches())
        return Copies(Facts(tables, bodies), self.summary, self.warnings)


def read_copies(inputs: Sequence[sources.Input], workers: int = 1, shown: bool = False) -> Copies:
    """Stream the inputs through the worker processes. Only one piece's rows are Python objects at a time."""
    tables = {name: [_schema(name).empty_table()] for name in FACT_TABLES}
    logs, warnings = [], set()

    def read_posts(advance: progress.Advance) -> Iterator[pa.Table]:
        for rows in in_processes(read_piece, sources.pieces(inputs, advance), workers):
            logs.append(rows.log)
            warnings.update(rows.warnings)
            for name, columns in rows.tables.items():
                if name == "posts":
                    yield _table(name, columns)
                else:
                    tables[name].append(_table(name, columns))

    with progress.task("Reading", sources.input_size(inputs), shown=shown) as advance:
        bodies, posts = split_posts(read_posts(advance), _schema("posts"))
    summary = sources.summarise(logs)
    named = [
        {"id": c.id, "name": c.name, "saved_at": milliseconds(c.fetched_at) or 0} for c in summary.categories
    ]
    tables["categories"].append(pa.Table.from_pylist(named, _schema("categories")))
    joined = {name: pa.concat_tables(pieces) for name, pieces in tables.items()}
    return Copies(Facts(joined | {"posts": posts}, bodies), summary, [*summary.warnings, *sorted(warnings)])


def _schema(name: str) -> pa.Schema:
    return FACT_TABLES[name].append(_ORIGIN) if name in ("topics", "posts") else FACT_TABLES[name]


def _table(name: str, columns: Columns) -> pa.Table:
    return pa.Table.from_pydict(columns, _schema(name))
