"""A graph's tables, whether they are on disk, worked out on demand, or some rows of others."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from graphkit.exceptions import BadGraph
from graphkit.model.frames import to_frame
from graphkit.model.manifest import Manifest

SEARCH_INDEX = "search_index"  # The one table that is not part of the graph model.

Columns = Sequence[str] | None


class Source(Protocol):
    """Where one table comes from."""

    def __len__(self) -> int: ...
    def read(self, columns: Columns = None) -> pa.Table: ...
    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table: ...
    def batches(self, size: int) -> Iterator[pa.RecordBatch]: ...


class Stored:
    """A Parquet file. It is opened at once, so that a rebuild cannot change what this sees."""

    def __init__(self, file: Path, expected: pa.Schema | None) -> None:
        self._file = file
        with self._reading():
            # By name, Arrow would take `run:1` for an address, and refuse a name that is not UTF-8.
            self._parquet = pq.ParquetFile(pa.OSFile(os.fsencode(file)), page_checksum_verification=True)
        if expected is not None and not self._parquet.schema_arrow.equals(expected):
            raise BadGraph(f"{file} does not have the columns that graphkit wrote. Build the graph again.")

    def __len__(self) -> int:
        return int(self._parquet.metadata.num_rows)

    def read(self, columns: Columns = None) -> pa.Table:
        with self._reading():
            return self._parquet.read(columns)

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        """One row group is in memory at a time, and it is read only as far as its last wanted row."""
        ascending, start = np.sort(rows), 0
        with self._reading():
            parts = []
            for group in range(self._parquet.num_row_groups):
                end = start + self._parquet.metadata.row_group(group).num_rows
                wanted = ascending[slice(*np.searchsorted(ascending, [start, end]))] - start
                if len(wanted):
                    parts.append(
                        next(self._parquet.iter_batches(wanted[-1] + 1, [group], columns)).take(wanted)
                    )
                start = end
            taken = pa.Table.from_batches(parts) if parts else self._parquet.read_row_groups([], columns)
        return taken if np.array_equal(rows, ascending) else taken.take(np.searchsorted(ascending, rows))

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        with self._reading():
            yield from self._parquet.iter_batches(size)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowInvalid) as error:
            raise BadGraph(f"{self._file} is missing or damaged. Build the graph again.") from error


class Computed:
    """A table in memory, made when it is first read."""

    def __init__(self, make: Callable[[], pa.Table]) -> None:
        self._table = cache(make)

    @classmethod
    def of(cls, table: pa.Table) -> Computed:
        return cls(lambda: table)

    def __len__(self) -> int:
        return len(self._table())

    def read(self, columns: Columns = None) -> pa.Table:
        return self._table() if columns is None else self._table().select(columns)

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        return self.read(columns).take(rows)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        for start in range(0, len(self), size):  # Of that size, however the table is chunked.
            yield from self._table().slice(start, size).combine_chunks().to_batches()


class Selected:
    """The rows of another source whose positions `choose` gives, in ascending order."""

    def __init__(self, source: Source, choose: Callable[[], np.ndarray]) -> None:
        self._source, self._rows = source, cache(choose)

    def __len__(self) -> int:
        return len(self._rows())

    def read(self, columns: Columns = None) -> pa.Table:
        return self._source.take(self._rows(), columns)

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        return self._source.take(self._rows()[rows], columns)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        for start in range(0, len(self), size):
            yield from (
                self._source.take(self._rows()[start : start + size], None).combine_chunks().to_batches()
            )


class Widened:
    """Another source, with every column of `wanted`. Those that it lacks are null.

    The columns named in `made` come from `make`, which is called when one of them is first read.
    """

    def __init__(
        self,
        source: Source,
        wanted: pa.Schema,
        made: Sequence[str] = (),
        make: Callable[[], pa.Table] = lambda: pa.table({}),
    ) -> None:
        self._source, self._wanted, self._made, self._make = source, wanted, made, cache(make)

    def __len__(self) -> int:
        return len(self._source)

    def read(self, columns: Columns = None) -> pa.Table:
        return self._filled(self._source.read(self._among(columns)), np.arange(len(self)), columns)

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        return self._filled(self._source.take(rows, self._among(columns)), rows, columns)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        start = 0
        for batch in self._source.batches(size):
            yield from self._filled(pa.table(batch), np.arange(start, start + len(batch)), None).to_batches()
            start += len(batch)

    @cached_property
    def _held(self) -> list[str]:
        return list(self._source.take(np.zeros(0, np.int64), None).schema.names)

    def _among(self, columns: Columns) -> Columns:
        return columns and [name for name in columns if name in self._held]

    def _filled(self, table: pa.Table, rows: np.ndarray, columns: Columns) -> pa.Table:
        def column(name: str) -> pa.ChunkedArray | pa.Array:
            if name in self._made:
                return self._make()[name].take(rows)
            return table[name] if name in self._held else pa.nulls(len(rows), self._wanted.field(name).type)

        return pa.table({name: column(name) for name in columns or self._wanted.names})


@dataclass(frozen=True, eq=False)
class Tables:
    """The tables of a graph or of a view, by their names in the schema. Columns are read when asked for."""

    manifest: Manifest
    sources: Mapping[str, Source] = field(repr=False)
    path: Path | None = None
    within: Tables | None = None  # The whole graph, if this is a view of it,
    filters: Mapping[str, str] = field(default_factory=dict)  # and the filters that chose its topics.

    @property
    def whole(self) -> Tables:
        return self.within or self

    @property
    def now(self) -> pd.Timestamp:
        """The forum's "now" or, if that is earlier, the end of the view's period. NaT without dates."""
        return pd.Timestamp(self.manifest.now)

    def topic_ids(self) -> pd.Series:
        """The ids of the topics in the dump, without those that are only linked to."""
        topics = self.frame("Topic", ["id", "in_dump"])
        return topics.loc[topics["in_dump"], "id"]

    def require_current(self, needed_by: str) -> None:
        """Refuse a folder of format 1, whose findings lack what is asked for."""
        if not self.manifest.has_outcomes:
            raise BadGraph(
                f"{needed_by} needs findings that {self.path} lacks, since an older graphkit built it. "
                f"`graphkit update --graph {self.path}` adds them, without the dump."
            )

    def count(self, name: str) -> int:
        return len(self.sources[name])

    def arrow(self, name: str, columns: Columns = None) -> pa.Table:
        return self.sources[name].read(columns)

    def frame(self, name: str, columns: Columns = None) -> pd.DataFrame:
        return to_frame(self.arrow(name, columns))

    def take(self, name: str, rows: Sequence[int] | np.ndarray, columns: Columns) -> pa.Table:
        """The rows at these positions, without reading the rest of a large table."""
        return self.sources[name].take(np.asarray(rows, dtype=np.int64), columns)

    def rows_with(
        self, name: str, key: str, values: pd.Series | Sequence[object], columns: Columns
    ) -> pd.DataFrame:
        """The rows that have one of these values in the column `key`."""
        return to_frame(self.take(name, np.flatnonzero(self.frame(name, [key])[key].isin(values)), columns))

    def batches(self, name: str, rows: int) -> Iterator[pa.RecordBatch]:
        """The whole table, at most `rows` rows at a time."""
        return self.sources[name].batches(rows)

    def replace(self, **sources: Source) -> Tables:
        """A copy with these tables in place of its own. The folder is not changed."""
        return replace(self, sources={**self.sources, **sources})
