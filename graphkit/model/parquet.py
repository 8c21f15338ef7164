"""Writes a table as Parquet, a row group at a time. `tables.Stored` reads it."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from itertools import chain
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from graphkit.model.scratch import temporary_file, writing_temporary
from graphkit.model.tables import Source

ROW_GROUP = 8_192  # Small enough that reading one thread's text is instant.


def write_table(source: Source, file: IO[bytes]) -> None:
    write_groups(map(pa.table, source.batches(ROW_GROUP)) if len(source) else iter([source.read()]), file)


def write_groups(groups: Iterator[pa.Table], file: IO[bytes]) -> None:
    """There must be at least one group, even if that is empty."""
    settings = {"compression": "zstd", "write_statistics": False, "write_page_checksum": True}
    settings["use_dictionary"] = False  # It costs time, and zstd finds the repeats as well.
    first = next(groups)
    with pq.ParquetWriter(file, first.schema, **settings) as writer:
        for group in chain([first], groups):
            writer.write_table(group)


class Draft:
    """A table that is written now, to free its memory, and waits in a temporary file for its folder."""

    def __init__(self, source: Source) -> None:
        with writing_temporary():
            self._file = temporary_file(self)
            write_table(source, self._file)
            self._file.flush()

    def copy_to(self, file: IO[bytes]) -> None:
        self._file.seek(0)
        shutil.copyfileobj(self._file, file)
