"""How a table differs from what the database holds of it, found by comparing a hash of each row."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.backends.neo4j import transactions
from graphkit.backends.neo4j.statements import Table
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model import schema
from graphkit.model.frames import positions
from graphkit.model.tables import Tables

MEMBERSHIP = {"Cluster": "IN_CLUSTER", "Family": "IN_FAMILY", "Fix": "GIVES"}

_NULL = np.uint64(0x9E3779B97F4A7C15)
# A day's topics change these in most rows. Half of a hash leaves them out, so they can be written alone.
_RESTLESS = {
    "User": ("rank", "pagerank", "betweenness"),
    "Topic": ("cluster_id",),
    "Error": ("cluster_id",),
}
_HALF = 31

# One statement for all labels and one for all types, since planning one takes longer than running it.
_NODES = """
    MATCH (x) UNWIND labels(x) AS name WITH x, name WHERE name IN $names AND x.graphkit_id IS NOT NULL
    WITH x, name, coalesce(toIntegerOrNull(x.graphkit_build), 0) AS hash"""
# A cluster's id is added to a hash only when it is read, so that a new id leaves the relationships right.
_RELATIONSHIPS = """
    MATCH (a)-[x]->(b) WITH a, x, b, type(x) AS name WHERE name IN $names
    WITH a, x, b, name, x.graphkit_build AS stored WHERE stored IS NOT NULL
    WITH a, x, b, name, coalesce(toIntegerOrNull(stored), 0)
      + CASE name WHEN 'IN_CLUSTER' THEN coalesce(toIntegerOrNull(b.graphkit_id), 0) ELSE 0 END AS hash"""
_STALE = "WHERE hash IN $hashes OR name IN $all RETURN name, collect([elementId(x), hash, {key}])"
_ENDS = """CASE WHEN $ends[name][0] IN labels(a) AND $ends[name][1] IN labels(b)
    THEN [a.graphkit_id, b.graphkit_id] END"""
_DOUBT_LOOSE_ENDS = f"""
    MATCH (x) WHERE NOT x:{"|".join(schema.LABELS)} WITH x
    MATCH (x)-[r]-() WHERE r.graphkit_build <> 0 WITH DISTINCT r LIMIT $rows
    SET r.graphkit_build = 0 RETURN count(*)"""


@dataclass(frozen=True)
class Changes:
    table: Table
    hashes: np.ndarray  # Of each row of the table, as they are stored.
    wanted: np.ndarray  # Whether each row has to be written,
    slight: np.ndarray  # and whether it differs only in its restless columns.
    # What the database holds that equals no row: the key of each, by its element id. The key of a
    # relationship is the pair of its ends' keys, and None where an end is no longer in the graph.
    stale: dict[str, Any]

    def batches(self, tables: Tables) -> Iterator[tuple[Table, pa.RecordBatch, np.ndarray]]:
        """For each transaction: the table or its restless columns, the rows to write, and their hashes."""
        for table, rows in ((self.table, self.wanted & ~self.slight), (_restless(self.table), self.slight)):
            places, names = np.flatnonzero(rows), [column.name for column in table.columns]
            for start in range(0, len(places), transactions.BATCH_ROWS):
                chosen = places[start : start + transactions.BATCH_ROWS]
                (batch,) = tables.take(table.name, chosen, names).combine_chunks().to_batches()
                yield from ((table, *part) for part in _halved_to_fit(batch, self.hashes[chosen]))

    def in_full(self) -> Changes:
        return replace(self, wanted=np.ones_like(self.wanted), slight=np.zeros_like(self.slight))


def node_changes(database: Transactions, tables: Tables) -> list[Changes]:
    return _changes(database, tables, schema.LABELS, _NODES, "x.graphkit_id", trust=True)


def relationship_changes(database: Transactions, tables: Tables, *, trust: bool) -> list[Changes]:
    """Without `trust` in the stored hashes, everything is stale and every row is wanted."""
    database.write_all(_DOUBT_LOOSE_ENDS)
    return _changes(database, tables, schema.RELATIONSHIPS, _RELATIONSHIPS, _ENDS, trust=trust)


def left_over(found: Changes, tables: Tables) -> list[str]:
    """The element ids of the stale relationships that no row will update, and of any second copies."""
    if not found.stale:
        return []
    ends = tables.arrow(found.table.name, ["source", "target"]).filter(found.wanted)
    unclaimed, left = set(zip(*ends.to_pydict().values(), strict=True)), []
    for element, key in found.stale.items():
        if key in unclaimed:
            unclaimed.remove(key)
        else:
            left.append(element)
    return left


def _changes(
    database: Transactions, tables: Tables, models: Mapping[str, Table], match: str, key: str, *, trust: bool
) -> list[Changes]:
    as_array = partial(np.array, dtype=np.int64)
    held = database.read_by_name(f"{match} RETURN name, collect(hash)", as_array, names=list(models))
    compared, doubted, some, every = {}, [], [], []
    for name, table in models.items():
        parts = (_hashes(table, batch) for batch in tables.batches(name, transactions.BATCH_ROWS))
        stored = as_read = np.concatenate([np.zeros(0, np.int64), *parts])
        if name in MEMBERSHIP:
            stored = as_read = stored ^ _member_hashes(tables, name)
        elif name == "IN_CLUSTER":
            as_read = stored + tables.arrow(name, ["target"])["target"].to_numpy()
        theirs = pd.Series(held.pop(name, None), dtype=np.int64)
        is_sound = theirs.isin(as_read) & ~theirs.duplicated(keep=False) & trust
        compared[name] = stored, ~pd.Series(as_read).isin(theirs[is_sound]).to_numpy()
        if is_sound.all():
            continue
        if is_sound.any():
            some.append(name)
            doubted += theirs[~is_sound].unique().tolist()
        else:
            every.append(name)
    stale = {}
    if some or every:
        ends = {name: [each.source.name, each.target.name] for name, each in schema.RELATIONSHIPS.items()}
        statement = f"{match} {_STALE.format(key=key)}"
        stale = database.read_by_name(
            statement, list, names=some + every, hashes=doubted, all=every, ends=ends
        )
    return [_table_changes(tables, models[name], *compared[name], stale.get(name, [])) for name in models]


def _table_changes(
    tables: Tables, table: Table, hashes: np.ndarray, wanted: np.ndarray, stale: list[Any]
) -> Changes:
    slight = np.zeros_like(wanted)
    if stale and table.name in _RESTLESS:
        halves = {key: held >> _HALF for _, held, key in stale}
        ids = tables.arrow(table.name, ["id"])["id"].to_pylist()
        slight = wanted & (np.array([halves.get(key, -1) for key in ids], np.int64) == hashes >> _HALF)
    keys = {element: tuple(key) if isinstance(key, list) else key for element, _, key in stale}
    return Changes(table, hashes, wanted, slight, keys)


def _restless(table: Table) -> Table:
    names = ("id", *_RESTLESS.get(table.name, ()))
    return replace(table, properties=tuple(column for column in table.properties if column.name in names))


def _hashes(table: Table, batch: pa.RecordBatch) -> np.ndarray:
    """62 bits for each row. They cover the columns' names too, so a new schema rewrites the table."""
    names, restless = [column.name for column in table.columns], _RESTLESS.get(table.name, ())
    lasting = [
        name for name in names if name not in restless and (table.name, name) != ("IN_CLUSTER", "target")
    ]
    seed = np.full(len(batch), zlib.crc32(" ".join([table.name, *names]).encode()), np.uint64)
    high = reduce(_mixed, map(batch.column, lasting), seed)
    low = reduce(_mixed, map(batch.column, restless), high)
    hashes: np.ndarray = (high >> (64 - _HALF) << _HALF | low % (1 << _HALF)).astype(np.int64)
    return hashes


def _member_hashes(tables: Tables, label: str) -> np.ndarray:
    """For each group, 62 bits that depend on its members, since two groups' rows may be alike."""
    ends, ids = tables.frame(MEMBERSHIP[label], ["source", "target"]), tables.frame(label, ["id"])["id"]
    hashes = np.zeros(len(ids), np.uint64)
    np.add.at(hashes, positions(ids, ends["target"]), pd.util.hash_array(ends["source"].to_numpy(np.int64)))
    return (hashes >> 2).astype(np.int64)


def _mixed(hashes: Any, values: pa.Array) -> Any:
    return pd.util.hash_array(hashes + np.where(values.is_null(), _NULL, _value_hashes(values)))


def _value_hashes(values: pa.Array) -> Any:
    if pa.types.is_list(values.type):
        values = pa.array(map(repr, values.to_pylist()), pa.large_string())
    if pa.types.is_large_string(values.type):
        return pd.util.hash_array(pc.fill_null(values, "").to_numpy(zero_copy_only=False), categorize=False)
    numbers = values if pa.types.is_floating(values.type) else values.cast(pa.int64())
    return pd.util.hash_array(pc.fill_null(numbers, 0).to_numpy())


def _halved_to_fit(batch: pa.RecordBatch, hashes: np.ndarray) -> Iterator[tuple[pa.RecordBatch, np.ndarray]]:
    if batch.nbytes <= transactions.BATCH_BYTES or len(batch) == 1:
        yield batch, hashes
    else:
        half = len(batch) // 2
        yield from _halved_to_fit(batch[:half], hashes[:half])
        yield from _halved_to_fit(batch[half:], hashes[half:])
