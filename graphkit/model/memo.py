"""Remembers what was found in each post, so that an update reads only the posts that changed."""

from __future__ import annotations

import hashlib
import platform
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

Result = TypeVar("Result")

COLUMNS = pa.schema({"key": pa.uint64(), "result": pa.large_binary()})

_PACKAGE = Path(__file__).parent.parent
_BATCH = 4_000  # Results held as Python objects at a time.


class Memo:
    """Memoizes steps that are a pure function of one row. `tables` has each step's latest results.

    A step's results replace its earlier ones, so nothing stays of a post that is gone.
    """

    def __init__(self, tables: Mapping[str, pa.Table] | None = None) -> None:
        self.tables = dict(tables or {})

    def map(
        self,
        step: str,
        work: Callable[[np.ndarray], Iterable[Result]],
        keys: np.ndarray,
        result_type: Any,
    ) -> Iterator[Result]:
        """A result for each key. `work` gets the places of the keys that are new, and gives their results.

        >>> memo, asked = Memo(), []
        >>> def work(places):
        ...     asked.append(places.tolist())
        ...     return ["read"] * len(places)
        >>> for keys in ([7, 8], [7, 9, 8]):
        ...     results = list(memo.map("reading", work, np.array(keys, np.uint64), str))
        >>> asked, results
        ([[0, 1], [1]], ['read', 'read', 'read'])
        """
        earlier = self.tables.get(step, COLUMNS.empty_table())
        places = pd.Index(earlier["key"].to_numpy()).get_indexer(keys)
        new = np.flatnonzero(places < 0)
        encoded, chunks = map(msgspec.msgpack.encode, work(new)), earlier["result"].chunks
        while batch := list(islice(encoded, _BATCH)):
            chunks.append(pa.array(batch, pa.large_binary()))
        places[new] = len(earlier) + np.arange(len(new))
        results = pa.chunked_array(chunks, pa.large_binary()).take(places)
        self.tables[step] = pa.table([keys, results], schema=COLUMNS)
        decode = msgspec.msgpack.Decoder(result_type).decode
        batches = (results.slice(start, _BATCH).to_pylist() for start in range(0, len(keys), _BATCH))
        return (decode(result) for batch in batches for result in batch)


def keys_of(rows: pd.DataFrame, settings: object = None) -> np.ndarray:
    """A hash of each row, and of the settings of the step. The rows must differ, as they do with an id."""
    numbers = {name: _checksums(cells) if cells.dtype == "str" else cells for name, cells in rows.items()}
    hashed = pd.DataFrame(numbers, rows.index).assign(settings=crc32(msgspec.json.encode(settings)))
    return np.asarray(pd.util.hash_pandas_object(hashed, index=False))


@cache
def code_digest() -> str:
    """A hash of all that decides a step's result but for its input, so that no old result is trusted."""
    digest = hashlib.sha256(f"{platform.python_version()} {pa.__version__}".encode())
    for file in sorted(
        file for part in ("text", "model", "analysis") for file in (_PACKAGE / part).rglob("*")
    ):
        if file.is_file() and file.parent.name != "__pycache__":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _checksums(texts: pd.Series) -> np.ndarray:
    content = pa.chunked_array(pa.array(texts, pa.large_string())).cast(pa.large_binary())
    batches = (content.slice(start, _BATCH).to_pylist() for start in range(0, len(texts), _BATCH))
    sums = (-1 if text is None else crc32(text) for batch in batches for text in batch)
    return np.fromiter(sums, np.int64, len(texts))
