"""The graph folder: `manifest.json`, which names a subfolder with one Parquet file a table.

A build writes a new subfolder and then swaps the manifest, so a reader sees the old graph or the new one.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from graphkit.exceptions import BadGraph
from graphkit.model import schema
from graphkit.model.frames import to_frame

FORMAT_VERSION = 1
SEARCH_INDEX = "search_index"  # The one table that is not part of the graph model.

_MANIFEST = "manifest.json"
_OWN_ENTRY = re.compile(r"\.lock|\.staging|tables-[0-9a-f]{16}")
_ROW_GROUP = 8_192  # Small enough that reading one thread's text is instant.


class Manifest(msgspec.Struct, kw_only=True):
    """What a graph was built from, and what it holds."""

    format: str = "graphkit"
    format_version: int = FORMAT_VERSION
    fingerprint: str = ""  # A hash of the tables: equal graphs have equal fingerprints.
    base_url: str | None = None
    options: dict[str, Any] = {}
    counts: dict[str, int] = {}
    left_out: dict[str, int] = {}
    warnings: list[str] = []
    skipped: str | None = None  # One line on the files that held no forum data.


class Tables:
    """A graph's tables, by the names in `schema.TABLES`. Columns are read when they are asked for."""

    def __init__(
        self, manifest: Manifest, sources: Mapping[str, pa.Table | pq.ParquetFile], path: Path | None = None
    ) -> None:
        self.manifest = manifest
        self.path = path
        self._sources = dict(sources)

    def arrow(self, name: str, columns: Sequence[str] | None = None) -> pa.Table:
        source = self._sources[name]
        if isinstance(source, pa.Table):
            return source if columns is None else source.select(columns)
        with _reading(self.path, name):
            return source.read(columns)

    def frame(self, name: str, columns: Sequence[str] | None = None) -> pd.DataFrame:
        return to_frame(self.arrow(name, columns))

    def take(self, name: str, rows: Sequence[int] | np.ndarray, columns: Sequence[str]) -> pa.Table:
        """The rows at these positions, without reading the rest of a large table."""
        source, wanted = self._sources[name], np.asarray(rows, dtype=np.int64)
        if isinstance(source, pa.Table):
            return source.select(columns).take(wanted)
        sizes = np.array([source.metadata.row_group(i).num_rows for i in range(source.num_row_groups)])
        starts = np.cumsum(sizes) - sizes
        groups, group_of = np.unique(np.searchsorted(starts, wanted, side="right") - 1, return_inverse=True)
        starts_as_read = np.cumsum(sizes[groups]) - sizes[groups]
        with _reading(self.path, name):
            read = source.read_row_groups(groups.tolist(), columns)
        return read.take(wanted - (starts[groups] - starts_as_read)[group_of])

    def batches(self, name: str, rows: int) -> Iterator[pa.RecordBatch]:
        """The whole table, at most `rows` rows at a time."""
        source = self._sources[name]
        with _reading(self.path, name):
            yield from source.to_batches(rows) if isinstance(source, pa.Table) else source.iter_batches(rows)

    def replace(self, manifest: Manifest | None = None, **tables: pa.Table) -> Tables:
        """A copy with these tables in place of the stored ones. The folder is not changed."""
        return Tables(manifest or self.manifest, {**self._sources, **tables}, self.path)


def read(path: Path) -> Tables:
    """Open a graph folder. Every file is opened now, so that a rebuild cannot change what this sees."""
    manifest = _read_manifest(path)
    sources = {}
    for name in (*schema.TABLES, SEARCH_INDEX):
        file = path / f"tables-{manifest.fingerprint}" / f"{name}.parquet"
        if not file.exists() and _read_manifest(path).fingerprint != manifest.fingerprint:
            return read(path)  # A build finished meanwhile.
        with _reading(path, name):
            sources[name] = pq.ParquetFile(file, page_checksum_verification=True)
    return Tables(manifest, sources, path)


def check_replaceable(path: Path) -> None:
    """Refuse a path that holds anything but a graph, or the remains of an interrupted first build."""
    if not path.exists() or _names_graphkit(path / _MANIFEST):
        return
    if path.is_dir():
        entries = {entry.name for entry in path.iterdir()}
        others = {name for name in entries if not _OWN_ENTRY.fullmatch(name)}
        if not others or (others == {_MANIFEST} and ".lock" in entries and len(entries) > 2):
            return
    raise BadGraph(f"{path} is not a graph folder, so it was left alone. Choose another with --graph.")


def write(path: Path, manifest: Manifest, tables: Mapping[str, pa.Table], workers: int = 1) -> None:
    """Store a graph in place of any earlier one. Files that are not graphkit's are left as they are."""
    from filelock import FileLock

    from graphkit.workers import in_threads

    check_replaceable(path)
    staging = path / ".staging"
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / ".lock"):
            staging.mkdir(exist_ok=True)
            files = in_threads(
                lambda name: _write_table(tables[name], staging / f"{name}.parquet"), tables, workers
            )
            counts = {name: tables[name].num_rows for name in schema.TABLES}
            manifest = msgspec.structs.replace(manifest, fingerprint=_fingerprint(files), counts=counts)
            (staging / _MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
            folder = path / f"tables-{manifest.fingerprint}"
            folder.mkdir(exist_ok=True)
            for file in files:
                _commit(file, folder / file.name)
            _commit(staging / _MANIFEST, path / _MANIFEST)
            for entry in path.iterdir():
                if entry != folder and entry.is_dir() and _OWN_ENTRY.fullmatch(entry.name):
                    shutil.rmtree(entry, ignore_errors=True)
    except OSError as error:
        raise BadGraph(f"{path}: cannot write the graph: {error.strerror or error}") from error


def _write_table(table: pa.Table, file: Path) -> Path:
    pq.write_table(
        table.combine_chunks(),
        file,
        row_group_size=_ROW_GROUP,
        compression="zstd",
        write_statistics=False,
        write_page_checksum=True,
    )
    return file


def _fingerprint(files: Sequence[Path]) -> str:
    whole = hashlib.sha256()
    for file in sorted(files):
        with file.open("rb") as content:
            whole.update(hashlib.file_digest(content, "sha256").digest())
    return whole.hexdigest()[:16]


def _commit(file: Path, target: Path) -> None:
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.replace(target)


def _names_graphkit(file: Path) -> bool:
    try:
        content = msgspec.json.decode(file.read_bytes())
    except (OSError, msgspec.DecodeError):
        return False
    return isinstance(content, dict) and content.get("format") == "graphkit"


def _read_manifest(path: Path) -> Manifest:
    file = path / _MANIFEST
    if not file.is_file():
        raise BadGraph(f"No graph at {path}. Make one with `graphkit build INPUT`, or name it with --graph.")
    try:
        content = msgspec.json.decode(file.read_bytes(), type=dict[str, Any])
        if content.get("format") != "graphkit":
            raise BadGraph(f"{file} is not the manifest of a graphkit graph.")
        if (version := content.get("format_version")) != FORMAT_VERSION:
            raise BadGraph(
                f"{path} has format {version}; this graphkit reads {FORMAT_VERSION}. Upgrade graphkit."
            )
        return msgspec.convert(content, Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise BadGraph(f"{file} is damaged ({error}). Build the graph again.") from error


@contextmanager
def _reading(path: Path | None, name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowInvalid) as error:
        raise BadGraph(f"{path}: {name}.parquet is missing or damaged. Build the graph again.") from error
