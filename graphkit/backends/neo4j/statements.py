"""The Cypher that writes a graph, generated from the schema. Data only ever travels in parameters.

Two properties tell what graphkit wrote from anything else in the database, whatever its labels:

- `graphkit_id`, on nodes, is the unique key. Other people's nodes lack it, so they are never matched.
- `graphkit_build`, on nodes and relationships, is a hash of the row that was written. Releases up to 0.2.0
  put the graph's fingerprint there, as text.

A batch is one list a column, which is half the size of one map a row.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model.schema import Label, Property, Relationship

Table = Label | Relationship

# The last three are on topics: the forum's "now", the graph's fingerprint, and the format of its schema.
BOOKKEEPING = ("graphkit_id", "graphkit_build", "graphkit_now", "graphkit_graph", "graphkit_format")

# Gives those three to the topics that `write` did not touch.
STAMP = """
    MATCH (t:Topic) WHERE t.graphkit_id IS NOT NULL
      AND any(name IN keys($stamp) WHERE coalesce(t[name], '') <> coalesce($stamp[name], ''))
    WITH t LIMIT $rows SET t += $stamp RETURN count(*)"""


def columns(table: Table, batch: pa.RecordBatch, hashes: np.ndarray) -> dict[str, Any]:
    """A batch as the `$columns` that `write` expects."""
    values = {column.name: _values(column, batch[column.name]) for column in table.columns}
    return values | {"graphkit_build": hashes.tolist()}


def constraint(label: Label) -> str:
    return (
        f"CREATE CONSTRAINT graphkit_{label.name.lower()}_key IF NOT EXISTS "
        f"FOR (n:{label.name}) REQUIRE n.graphkit_id IS UNIQUE"
    )


def ours(table: Table) -> str:
    """Match as `x` what pushes wrote of this table. A relationship leads from `a` to `b`."""
    if isinstance(table, Label):
        return f"MATCH (x:{table.name}) WHERE x.graphkit_id IS NOT NULL"
    return f"MATCH (a)-[x:{table.name}]->(b) WHERE x.graphkit_build IS NOT NULL"


def write(table: Table) -> str:
    """Create or update a batch. A null removes its property; properties that others added stay."""
    fields = ", ".join(["graphkit_build: $columns.graphkit_build[i]", *map(_field, table.properties)])
    rows = f"UNWIND range(0, size($columns.graphkit_build) - 1) AS i WITH i, {{{fields}}} AS row"
    if isinstance(table, Label):
        stamp = ", n += $stamp" if table.name == "Topic" else ""
        return f"{rows} MERGE (n:{table.name} {{graphkit_id: row.id}}) SET n += row{stamp}"
    # MERGE would adopt a relationship of the same type that someone else made between the same nodes.
    return f"""{rows}
        MATCH (a:{table.source.name} {{graphkit_id: $columns.source[i]}})
        MATCH (b:{table.target.name} {{graphkit_id: $columns.target[i]}})
        OPTIONAL MATCH (a)-[old:{table.name}]->(b) WHERE old.graphkit_build IS NOT NULL
        SET old += row
        WITH a, b, row WHERE old IS NULL
        CREATE (a)-[new:{table.name}]->(b) SET new = row"""


def _field(column: Property) -> str:
    value = f"$columns.{column.name}[i]"
    return f"{column.name}: datetime({value})" if column.kind == "datetime" else f"{column.name}: {value}"


def _values(column: Property, values: pa.Array) -> Any:
    if column.kind == "datetime":
        values = pc.strftime(values.cast(pa.timestamp(values.type.unit)), "%Y-%m-%dT%H:%M:%SZ")
    return values.to_pylist()
