"""The graph folder: `manifest.json`, which names one subfolder of facts and one of the graph's tables.

A build writes new subfolders and then swaps the manifest, so a reader sees the old graph or the new one.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

import msgspec
import pyarrow as pa

from graphkit.exceptions import BadGraph
from graphkit.model import corrections, format_1, format_2, memo, schema
from graphkit.model.fact_tables import FACT_TABLES
from graphkit.model.frames import arrow_schema
from graphkit.model.manifest import FORMAT_VERSION, Manifest
from graphkit.model.parquet import ROW_GROUP, Draft, write_groups, write_table
from graphkit.model.tables import SEARCH_INDEX, Source, Stored, Tables

Writer = Callable[[IO[bytes]], None]

_MANIFEST = "manifest.json"
_OWN_ENTRY = re.compile(r"\.lock|\.staging|(?:tables|facts|memo)-[0-9a-f]{16}")
_INDEX_COLUMNS = pa.schema(
    {
        "term": pa.large_string(),
        "idf": pa.float32(),
        "rows": pa.large_list(pa.int32()),
        "weights": pa.large_list(pa.float32()),
    }
)


def read(path: Path) -> Tables:
    """Open a graph folder of any released format, without changing it."""
    manifest = _read_manifest(path)
    expected = format_columns(manifest.format_version)
    folder = path / f"tables-{manifest.fingerprint}"
    try:
        sources = {
            name: Stored(folder / f"{name}.parquet", columns)
            for name, columns in {**expected, SEARCH_INDEX: _INDEX_COLUMNS}.items()
        }
    except BadGraph:
        if _read_manifest(path).fingerprint == manifest.fingerprint:
            raise
        return read(path)  # A build finished meanwhile.
    return Tables(manifest, sources, path)


def fact_sources(tables: Tables) -> dict[str, Source]:
    """The fact tables behind a stored graph."""
    if tables.manifest.format_version == 1:
        return format_1.facts(tables)
    folder = Path(tables.path or "", f"facts-{tables.manifest.facts}")
    return {name: Stored(folder / f"{name}.parquet", columns) for name, columns in FACT_TABLES.items()}


def holds_graph(path: Path) -> bool:
    """Whether a graph was ever stored in this folder, even one that is damaged now."""
    return (path / _MANIFEST).exists() and any(path.glob("tables-*"))


def read_memo(path: Path) -> memo.Memo:
    """What this very graphkit found in the posts before. A missing or damaged file only costs time."""
    found = memo.Memo()
    for file in (path / f"memo-{memo.code_digest()}").glob("*.parquet"):
        with suppress(BadGraph):
            found.load(file.stem, Stored(file, memo.COLUMNS).batches(ROW_GROUP))
    return found


def check_replaceable(path: Path) -> None:
    """Refuse a path that holds anything but a graph, or the remains of an interrupted first build."""
    if not path.exists() or _names_graphkit(path / _MANIFEST):
        return
    if path.is_dir():
        entries = {entry.name for entry in path.iterdir()} - {corrections.FILE_NAME}
        others = {name for name in entries if not _OWN_ENTRY.fullmatch(name)}
        if not others or (others == {_MANIFEST} and any(name.startswith("tables-") for name in entries)):
            return
    raise BadGraph(f"{path} is not a graph folder, so it was left alone. Choose another with --graph.")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other writers out of a graph folder, which is made if need be. They wait their turn."""
    from filelock import FileLock

    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / ".lock"):
            yield
    except OSError as error:
        raise BadGraph(f"{path}: cannot write the graph: {error.strerror or error}") from error


def write(path: Path, tables: Tables, facts: Mapping[str, Draft], found: memo.Memo, workers: int = 1) -> None:
    """Store a graph in place of any earlier one, in a `locked` folder. The user's own files stay."""
    staging = path / ".staging"
    staging.mkdir(exist_ok=True)
    graph = {name: partial(write_table, tables.sources[name]) for name in (SEARCH_INDEX, *schema.TABLES)}
    recorded = {name: draft.copy_to for name, draft in facts.items()}
    remembered = {step: partial(write_groups, results.tables()) for step, results in found.steps.items()}
    _write_folder(path, "memo", remembered, workers, memo.code_digest())
    manifest = msgspec.structs.replace(
        tables.manifest,
        facts=_write_folder(path, "facts", recorded, workers),
        fingerprint=_write_folder(path, "tables", graph, workers),
        counts={name: tables.count(name) for name in schema.TABLES},
    )
    (staging / _MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    _commit(staging / _MANIFEST, path / _MANIFEST)
    current = (f"facts-{manifest.facts}", f"tables-{manifest.fingerprint}", f"memo-{memo.code_digest()}")
    for entry in path.iterdir():
        if entry.name not in current and entry.is_dir() and _OWN_ENTRY.fullmatch(entry.name):
            shutil.rmtree(entry, ignore_errors=True)


def format_columns(version: int) -> dict[str, pa.Schema]:
    """The tables of a format, with their columns."""
    if version == FORMAT_VERSION:
        return {name: arrow_schema(model) for name, model in schema.TABLES.items()}
    return {1: format_1.columns, 2: format_2.columns}[version]()


def _write_folder(
    path: Path, kind: str, writers: Mapping[str, Writer], workers: int, digest: str = ""
) -> str:
    """Write tables into a subfolder that is named after their hash, or after `digest`, and return that."""
    from graphkit.workers import in_threads

    def written(name: str) -> Path:
        file = path / ".staging" / f"{name}.parquet"
        with file.open("wb") as opened:
            writers[name](opened)
        return file

    files = in_threads(written, writers, workers)
    fingerprint = digest or _fingerprint(files)
    folder = path / f"{kind}-{fingerprint}"
    folder.mkdir(exist_ok=True)
    for file in files:
        _commit(file, folder / file.name)
    return fingerprint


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
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=dict[str, Any]).get("format") == "graphkit"
    return False


def _read_manifest(path: Path) -> Manifest:
    file = path / _MANIFEST
    if not file.is_file():
        raise BadGraph(f"No graph at {path}. Make one with `graphkit build INPUT`, or name it with --graph.")
    try:
        content = msgspec.json.decode(file.read_bytes(), type=dict[str, Any])
        version = content.get("format_version")
        if content.get("format") == "graphkit" and isinstance(version, int) and version > FORMAT_VERSION:
            raise BadGraph(
                f"{path} has format {version}; this graphkit reads up to {FORMAT_VERSION}. Upgrade graphkit."
            )
        manifest = msgspec.convert(content, Manifest)
        _ = manifest.config
    except (OSError, msgspec.DecodeError) as error:
        raise BadGraph(f"{file} is damaged ({error}). Build the graph again.") from error
    if content.get("format") != "graphkit" or not (version and version >= 1 and manifest.fingerprint):
        raise BadGraph(f"{file} is damaged, or is not a graph's manifest. Build the graph again.")
    return manifest
