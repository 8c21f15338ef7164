"""The text of posts. It is most of a forum, so a build keeps it on disk and reads some posts at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.model.frames import in_batches
from graphkit.model.scratch import Scratch
from graphkit.model.tables import Columns

BODY = ("text", "code", "layout")
BATCH = 8_000  # Posts whose text is in memory at a time.


@dataclass(frozen=True, eq=False)
class Bodies:
    """The `text`, `code` and `layout` of some posts, by their rows.

    >>> bodies = Bodies().plus([pa.table({"text": ["a", "b"], "code": ["", "ls"], "layout": [None, "[]"]})])
    >>> bodies[np.array([1, 0])].arrow().to_pydict()
    {'text': ['b', 'a'], 'code': ['ls', ''], 'layout': ['[]', None]}
    """

    _scratch: Scratch = field(default_factory=Scratch)
    _numbers: np.ndarray = field(default_factory=lambda: np.zeros((0, len(BODY)), np.int64))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, rows: np.ndarray | slice) -> Bodies:
        """The posts in these rows, or in this mask. No text is read."""
        return Bodies(self._scratch, self._numbers[rows])

    def plus(self, tables: Iterable[pa.Table]) -> Bodies:
        """These posts, followed by those of the tables."""
        added = (np.column_stack([self._scratch.put(table[name]) for name in BODY]) for table in tables)
        return Bodies(self._scratch, np.concatenate([self._numbers, *added]))

    def arrow(self, columns: Sequence[str] = BODY) -> pa.Table:
        stored = {name: self._scratch.get(self._numbers[:, BODY.index(name)]) for name in columns}
        return pa.table({name: strings.view(pa.large_string()) for name, strings in stored.items()})

    def frame(self, columns: Sequence[str] = BODY) -> pd.DataFrame:
        return self.arrow(columns).to_pandas()

    def batches(self, size: int = BATCH) -> Iterator[Bodies]:
        """At least one batch, even if that is empty."""
        return (self[start : start + size] for start in range(0, len(self) or 1, size))

    def measure(self, column: str, function: Callable[[pd.Series], pd.Series | np.ndarray]) -> np.ndarray:
        """A value for each post, which `function` works out from a batch of that column."""
        return np.concatenate([function(batch.frame([column])[column]) for batch in self.batches()])

    @cached_property
    def checksums(self) -> pd.DataFrame:
        """Of each post's three strings: they tell an update whether a post has changed."""
        return pd.DataFrame({name: self.measure(name, checksums) for name in BODY})


def checksums(texts: pd.Series) -> np.ndarray:
    """The CRC-32 of each text. Null gets that of a byte which no text holds."""
    contents = pa.array(texts, pa.large_string()).cast(pa.large_binary()).fill_null(b"\xff")
    return np.fromiter(map(crc32, contents.to_numpy(zero_copy_only=False)), np.uint32, len(texts))


class WithBodies:
    """The source of a table of posts that is in memory but for its `bodies`. `names` orders the columns."""

    def __init__(self, table: pa.Table, bodies: Bodies, names: Sequence[str]) -> None:
        self._table, self._bodies, self._names = table, bodies, names

    def __len__(self) -> int:
        return len(self._table)

    def read(self, columns: Columns = None) -> pa.Table:
        return self._joined(self._table, np.arange(len(self)), columns)

    def take(self, rows: np.ndarray, columns: Columns) -> pa.Table:
        held = [name for name in columns or self._names if name not in BODY]
        return self._joined(self._table.select(held).take(rows), rows, columns)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        for rows in in_batches(np.arange(len(self)), size):
            yield from (
                self._joined(self._table.slice(rows[0], size), rows, None).combine_chunks().to_batches()
            )

    def _joined(self, held: pa.Table, rows: np.ndarray, columns: Columns) -> pa.Table:
        names = columns or self._names
        bodies = self._bodies[rows].arrow([name for name in names if name in BODY])
        return pa.table({name: (bodies if name in BODY else held)[name] for name in names})
