"""Format 2, whose topics have no system and no versions. Its facts are those of today."""

from __future__ import annotations

import pyarrow as pa

from graphkit.model import schema
from graphkit.model.frames import arrow_schema

_ADDED_SINCE = {("Topic", "system"), ("Topic", "versions")}


def columns() -> dict[str, pa.Schema]:
    """Each table's columns."""
    return {
        table: pa.schema(column for column in arrow_schema(model) if (table, column.name) not in _ADDED_SINCE)
        for table, model in schema.TABLES.items()
    }
