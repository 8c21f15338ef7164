"""Conversions between Arrow tables and DataFrames, with the same types everywhere."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model.schema import Kind, Label, Relationship
from graphkit.text.blocks import Block, opening, unpack
from graphkit.text.secrets import block_without_secrets

ARROW_TYPES: dict[Kind, pa.DataType] = {
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "string": pa.large_string(),
    "datetime": pa.timestamp("ms", tz="UTC"),
    "strings": pa.list_(pa.string()),
    "ints": pa.list_(pa.int64()),
}
_PANDAS_TYPES = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def to_frame(table: pa.Table) -> pd.DataFrame:
    """A DataFrame whose integers and booleans may be null, and whose list cells are Python lists."""
    frame = table.to_pandas(types_mapper=_PANDAS_TYPES.get)
    for column in table.schema:
        if pa.types.is_list(column.type):
            frame[column.name] = pd.Series(table[column.name].to_pylist(), dtype=object)
    return frame


def arrow_schema(model: Label | Relationship) -> pa.Schema:
    return pa.schema({name: ARROW_TYPES[kind] for name, kind, _ in model.columns})


def to_arrow(frame: pd.DataFrame, model: Label | Relationship) -> pa.Table:
    """The columns that the schema declares, null where the frame lacks one. Relationships are sorted."""
    columns = {}
    for name, kind, _ in model.columns:
        values = pa.array(frame[name], from_pandas=True) if name in frame else pa.nulls(len(frame))
        wanted = ARROW_TYPES[kind]
        columns[name] = (
            pa.nulls(len(values), wanted) if values.null_count == len(values) else values.cast(wanted)
        )
    table = pa.table(columns)
    return (
        table
        if isinstance(model, Label)
        else table.sort_by([("source", "ascending"), ("target", "ascending")])
    )


def explode(table: pa.Table, column: str, owners: pd.Series, owner_name: str) -> pd.DataFrame:
    """A row for each item of a list column, beside its owner. A struct's fields become columns."""
    lists = table[column].combine_chunks()
    items = lists.flatten()
    frame = to_frame(
        pa.Table.from_struct_array(items) if items.type.num_fields else pa.table({"item": items})
    )
    frame[owner_name] = owners.array.take(pc.list_parent_indices(lists).to_numpy())
    return frame


def positions(keys: pd.Series, wanted: Any) -> np.ndarray:
    """Where each wanted value stands among the unique `keys`, or -1."""
    found: np.ndarray = pd.Index(keys).get_indexer(pd.Index(wanted))
    return found


def is_among(texts: pd.Series, many: pd.Series | pd.Index) -> np.ndarray:
    """`isin` for text, without the Python object that pandas makes of each of the `many`."""
    values, allowed = (pa.array(each, pa.large_string()) for each in (texts, many))
    return np.asarray(pc.is_in(values, allowed))


def lookup(frame: pd.DataFrame, column: str, ids: pd.Series, key: str = "id") -> pd.Series:
    """The `column` of the row of `frame` that has each of these ids; null where there is none."""
    return pd.Series(frame[column].array.take(positions(frame[key], ids), allow_fill=True), index=ids.index)


def rows_numbered(posts: pd.DataFrame, column: str) -> np.ndarray:
    """For each post, the row of the post in its topic whose number stands in `column`, or -1."""
    places = pd.MultiIndex.from_frame(posts[["topic_id", "post_number"]])
    rows: np.ndarray = places.get_indexer(pd.MultiIndex.from_frame(posts[["topic_id", column]].fillna(-1)))
    return rows


def both_ways(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each pair as it stands, and again with its `source` and `target` swapped."""
    return pd.concat([pairs, pairs.rename(columns={"source": "target", "target": "source"})])


def lists_by(frame: pd.DataFrame, key: str, column: str, ids: pd.Series) -> pd.Series:
    """For each id, the list of `column` in the rows of `frame` that have it as their `key`, in order."""
    lists: dict[Any, list[Any]] = {}
    for owner, value in zip(frame[key].tolist(), frame[column].tolist(), strict=True):
        lists.setdefault(owner, []).append(value)
    return pd.Series([lists.get(owner, []) for owner in ids.tolist()], index=ids.index, dtype=object)


def hours_between(start: pd.Series, end: pd.Series) -> pd.Series:
    """Never negative, because imports and moved posts can put a reply before its question."""
    return ((end - start).dt.total_seconds() / 3600).clip(lower=0).round(3)


def in_batches(rows: np.ndarray, size: int) -> Iterator[np.ndarray]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def plain_rows(frame: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """The rows as tuples of Python's own values, with None for what is missing."""
    return zip(*(cells.to_numpy(object, na_value=None) for _, cells in frame.items()), strict=True)


def plain_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows as dicts of plain values, with None for every kind of null."""
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))


def post_blocks(posts: pd.DataFrame) -> list[list[Block]]:
    """Each post as it was written, from its `text`, `code` and `layout`."""
    return [unpack(*post) for post in plain_rows(posts[["text", "code", "layout"]])]


def excerpts(posts: pd.DataFrame) -> pd.Series:
    """The opening of each post, on one line and without secrets."""
    masked = (list(map(block_without_secrets, blocks)) for blocks in post_blocks(posts))
    return pd.Series(map(opening, masked), posts.index, "str")


def half_lives(times: pd.Series, now: pd.Timestamp, days: float) -> np.ndarray:
    """A weight that halves every so many days before `now`; 1 where the time is unknown."""
    if pd.isna(now):
        return np.ones(len(times))
    ages = ((now - times) / pd.Timedelta(days=days)).fillna(0).clip(0, 60)
    weights: np.ndarray = np.exp2(-ages.to_numpy(float))
    return weights
