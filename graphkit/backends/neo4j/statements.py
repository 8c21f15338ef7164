"""The Cypher that writes a graph, generated from the schema. Data only ever travels in parameters.

Two properties tell what graphkit wrote from anything else in the database, whatever its labels:

- `graphkit_id`, on nodes, is the unique key. Other people's nodes lack it, so they are never matched.
- `graphkit_build`, on nodes and relationships, is the fingerprint of the graph that wrote them last.
  Whatever has another fingerprint at the end of a push is no longer in the graph.

A topic also has `graphkit_now`, the forum's "now", so that no query has to work it out.

A batch is one list a column, which is half the size of one map a row.
"""

from __future__ import annotations

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model.schema import TOPIC, Label, Property, Relationship

BOOKKEEPING = ("graphkit_id", "graphkit_build", "graphkit_now")


def columns(table: Label | Relationship, batch: pa.RecordBatch) -> dict[str, Any]:
    """A batch as the `$columns` that `write` expects."""
    return {column.name: _values(column, batch[column.name]) for column in table.columns}


def constraint(label: Label) -> str:
    return (
        f"CREATE CONSTRAINT graphkit_{label.name.lower()}_key IF NOT EXISTS "
        f"FOR (n:{label.name}) REQUIRE n.graphkit_id IS UNIQUE"
    )


def write(table: Label | Relationship) -> str:
    """Create or update a batch. A null removes its property; properties that others added stay."""
    own = ["graphkit_build: $build", *(["graphkit_now: datetime($now)"] if table is TOPIC else [])]
    fields = ", ".join([*own, *map(_field, table.properties)])
    rows = f"UNWIND range(0, size($columns.{table.columns[0].name}) - 1) AS i WITH i, {{{fields}}} AS row"
    if isinstance(table, Label):
        return f"{rows} MERGE (n:{table.name} {{graphkit_id: row.id}}) SET n += row"
    # MERGE would adopt a relationship of the same type that someone else made between the same nodes.
    return f"""{rows}
        MATCH (a:{table.source.name} {{graphkit_id: $columns.source[i]}})
        MATCH (b:{table.target.name} {{graphkit_id: $columns.target[i]}})
        OPTIONAL MATCH (a)-[old:{table.name}]->(b) WHERE old.graphkit_build IS NOT NULL
        SET old += row
        WITH a, b, row WHERE old IS NULL
        CREATE (a)-[new:{table.name}]->(b) SET new = row"""


def remove(table: Label | Relationship) -> str:
    """Delete up to `$rows` of what an earlier push wrote and `$build` did not, and return how many."""
    if isinstance(table, Label):
        return f"{_left_over(table)} AND NOT EXISTS {{ (n)--() }} WITH n LIMIT $rows DELETE n RETURN count(*)"
    return f"""MATCH ()-[r:{table.name}]->() WHERE r.graphkit_build <> $build
        WITH r LIMIT $rows DELETE r RETURN count(*)"""


def retire(label: Label) -> str:
    """Empty and relabel the nodes that `remove` had to leave: others' relationships would go with them."""
    content = ", ".join(["n.graphkit_now", *(f"n.{column.name}" for column in label.properties[1:])])
    return f"{_left_over(label)} REMOVE n:{label.name}, {content} SET n:GraphkitGone, n.kind = '{label.name}'"


def revive(label: Label) -> str:
    """Give retired nodes their label back, for this push to fill, remove or retire again."""
    return f"""MATCH (n:GraphkitGone {{kind: '{label.name}'}}) WHERE n.graphkit_id IS NOT NULL
        REMOVE n:GraphkitGone, n.kind SET n:{label.name}"""


def _left_over(label: Label) -> str:
    return f"MATCH (n:{label.name}) WHERE n.graphkit_id IS NOT NULL AND n.graphkit_build <> $build"


def _field(column: Property) -> str:
    value = f"$columns.{column.name}[i]"
    return f"{column.name}: datetime({value})" if column.kind == "datetime" else f"{column.name}: {value}"


def _values(column: Property, values: pa.Array) -> Any:
    if column.kind == "datetime":
        values = pc.strftime(values.cast(pa.timestamp(values.type.unit)), "%Y-%m-%dT%H:%M:%SZ")
    return values.to_pylist()
