"""The graph in a database as `Tables`, so that the commands' own rules can look names up in it."""

from __future__ import annotations

from collections.abc import Iterator

import neo4j
import numpy as np
import pyarrow as pa

from graphkit.model import schema
from graphkit.model.frames import arrow_schema
from graphkit.model.manifest import Manifest
from graphkit.model.tables import Columns, Tables


def pushed_tables(opened: neo4j.Session) -> Tables:
    """A column is fetched whenever it is read, so the session must stay open."""
    return Tables(Manifest(), {name: _Pushed(opened, table) for name, table in schema.TABLES.items()})


class _Pushed:
    """The nodes of one label, or the relationships of one type, that a push wrote."""

    def __init__(self, opened: neo4j.Session, table: schema.Label | schema.Relationship) -> None:
        self._session, self._schema = opened, arrow_schema(table)
        if isinstance(table, schema.Label):
            self._key = "x.id"
            self._match = f"MATCH (x:{table.name}) WHERE x.graphkit_id IS NOT NULL"
        else:
            self._key = "source.id, target.id"
            self._match = (
                f"MATCH (source:{table.source.name})-[x:{table.name}]->(target:{table.target.name}) "
                "WHERE source.graphkit_id IS NOT NULL AND target.graphkit_id IS NOT NULL"
            )

    def __len__(self) -> int:
        return int(self._session.run(f"{self._match} RETURN count(x)").value()[0])

    def read(self, columns: Columns = None) -> pa.Table:
        fields = [self._schema.field(name) for name in columns or self._schema.names]
        values = ", ".join(map(_expression, fields))
        in_order = f"{self._match} WITH * ORDER BY {self._key} RETURN collect([{values}])"
        (rows,) = self._session.run(in_order).value()
        return pa.table([[row[i] for row in rows] for i in range(len(fields))], schema=pa.schema(fields))

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        return self.read(columns).take(rows)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        yield from self.read().to_batches(size)


def _expression(field: pa.Field) -> str:
    if field.name in ("source", "target"):
        return f"{field.name}.id"
    return f"x.{field.name}.epochMillis" if pa.types.is_timestamp(field.type) else f"x.{field.name}"
