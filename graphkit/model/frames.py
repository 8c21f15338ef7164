"""Conversions between Arrow tables and DataFrames, with the same types everywhere."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.model.schema import Kind, Label, Relationship

ARROW_TYPES: dict[Kind, pa.DataType] = {
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "string": pa.large_string(),
    "datetime": pa.timestamp("ms", tz="UTC"),
    "strings": pa.list_(pa.string()),
}
_PANDAS_TYPES = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def to_frame(table: pa.Table) -> pd.DataFrame:
    """A DataFrame whose integers and booleans may be null, and whose list cells are Python lists."""
    frame = table.to_pandas(types_mapper=_PANDAS_TYPES.get)
    for column in table.schema:
        if pa.types.is_list(column.type):
            frame[column.name] = pd.Series(table[column.name].to_pylist(), dtype=object)
    return frame


def to_arrow(frame: pd.DataFrame, model: Label | Relationship) -> pa.Table:
    """The columns that the schema declares, with its types; relationships in the order of their ends."""
    columns = {}
    for name, kind, _ in model.columns:
        values = pa.array(frame[name], from_pandas=True)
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


def positions(keys: pd.Series, wanted: Any) -> np.ndarray:
    """Where each wanted value stands among the unique `keys`, or -1."""
    found: np.ndarray = pd.Index(keys).get_indexer(pd.Index(wanted))
    return found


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


def excerpts(posts: pd.DataFrame, length: int = 200) -> pd.Series:
    """The opening of each post on one line: its prose and then its code."""
    opening = posts["text"].str[: 2 * length] + " " + posts["code"].str[: 2 * length]
    line = opening.str.replace(r"\s+", " ", regex=True).str.strip()
    return line.where(line.str.len() <= length, line.str[: length - 1] + "…")


def half_lives(times: pd.Series, now: pd.Timestamp, days: float) -> np.ndarray:
    """A weight that halves every so many days before `now`; 1 where the time is unknown."""
    if pd.isna(now):
        return np.ones(len(times))
    ages = ((now - times) / pd.Timedelta(days=days)).fillna(0).clip(0, 60)
    weights: np.ndarray = np.exp2(-ages.to_numpy(float))
    return weights
