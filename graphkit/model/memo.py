"""Remembers what was found in each post, so that an update reads only the posts that changed."""

from __future__ import annotations

import hashlib
import platform
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.model.bodies import BATCH, checksums
from graphkit.model.frames import in_batches
from graphkit.model.scratch import Scratch

COLUMNS = pa.schema({"key": pa.uint64(), "result": pa.large_binary()})

_PACKAGE = Path(__file__).parent.parent


class Results(NamedTuple):
    """What a step found in each of its rows, as bytes."""

    keys: np.ndarray
    numbers: np.ndarray
    scratch: Scratch

    def of(self, rows: np.ndarray) -> list[bytes]:
        return list(self.scratch.get(self.numbers[rows]).to_numpy(zero_copy_only=False))

    def each(self) -> Iterator[bytes]:
        return (result for rows in in_batches(np.arange(len(self.keys)), BATCH) for result in self.of(rows))

    def tables(self) -> Iterator[pa.Table]:
        """As they are stored: at least one table, even if that is empty."""
        for rows in (slice(start, start + BATCH) for start in range(0, len(self.keys) or 1, BATCH)):
            yield pa.table([self.keys[rows], self.scratch.get(self.numbers[rows])], schema=COLUMNS)


class Memo:
    """Memoizes steps that are a pure function of one row. `steps` has each one's latest results.

    A step's results replace its earlier ones, so nothing stays of a post that is gone.
    """

    def __init__(self) -> None:
        self.steps: dict[str, Results] = {}
        self._scratch = Scratch()

    def load(self, step: str, tables: Iterable[pa.Table | pa.RecordBatch]) -> None:
        """Take over a step's stored results."""
        keys, numbers = [np.zeros(0, np.uint64)], [np.zeros(0, np.int64)]
        for table in tables:
            keys.append(np.array(table["key"]))
            numbers.append(self._scratch.put(table["result"]))
        self.steps[step] = Results(np.concatenate(keys), np.concatenate(numbers), self._scratch)

    def map(
        self, step: str, work: Callable[[np.ndarray], Iterable[list[bytes]]], keys: np.ndarray
    ) -> Results:
        """A result for each key. `work` gets the places of the new keys, and gives their results in batches.

        >>> memo, asked = Memo(), []
        >>> def work(places):
        ...     asked.append(places.tolist())
        ...     yield [b"read"] * len(places)
        >>> for keys in ([7, 8], [7, 9, 8]):
        ...     results = memo.map("reading", work, np.array(keys, np.uint64))
        >>> asked, list(results.each())
        ([[0, 1], [1]], [b'read', b'read', b'read'])
        """
        if step not in self.steps:
            self.load(step, [])
        earlier = self.steps[step]
        places = pd.Index(earlier.keys).get_indexer(keys)
        new = np.flatnonzero(places < 0)
        found = (self._scratch.put(pa.array(batch, pa.large_binary())) for batch in work(new))
        places[new] = len(earlier.keys) + np.arange(len(new))
        self.steps[step] = Results(keys, np.concatenate([earlier.numbers, *found])[places], self._scratch)
        return self.steps[step]


def keys_of(rows: pd.DataFrame, settings: object = None) -> np.ndarray:
    """A hash of each row, and of the settings of the step. The rows must differ, as they do with an id."""
    numbers = {name: checksums(cells) if cells.dtype == "str" else cells for name, cells in rows.items()}
    hashed = pd.DataFrame(numbers, rows.index).assign(settings=crc32(msgspec.json.encode(settings)))
    return np.asarray(pd.util.hash_pandas_object(hashed, index=False))


@cache
def code_digest() -> str:
    """A hash of all that decides a step's result but for its input, so that no old result is trusted."""
    digest = hashlib.sha256(f"{platform.python_version()} {pa.__version__} {np.__version__}".encode())
    for file in sorted(
        file for part in ("text", "model", "analysis") for file in (_PACKAGE / part).rglob("*")
    ):
        if file.is_file() and file.parent.name != "__pycache__":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
