"""Finding the files that the inputs name."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from graphkit.exceptions import BadInput
from graphkit.local_paths import local_path
from graphkit.sources.files.in_memory import Input, Records

STDIN = "-"


def find_files(inputs: Sequence[Path | str]) -> list[str]:
    """Every file once, with those of a folder in name order. Raises BadInput for a path that is not there."""
    seen: set[object] = set()
    found: list[str] = []
    for given in map(str, inputs):
        if given == STDIN:
            found += [STDIN] * (STDIN not in found)
            continue
        path = local_path(given)
        try:
            found += _walk(path, seen)
        except OSError as error:
            raise BadInput(f"{error.filename}: {error.strerror}.") from None
    return found


def input_size(inputs: Sequence[Input]) -> int | None:
    """Bytes on disk, or None if some input is a pipe or in memory."""
    paths = [given for given in inputs if not isinstance(given, Records)]
    files = find_files(paths)
    if len(paths) < len(inputs) or STDIN in files or not all(Path(file).is_file() for file in files):
        return None
    return sum(Path(file).stat().st_size for file in files)


def is_clutter(path: PurePath) -> bool:
    """Whether a path inside a folder or archive is hidden, or left there by an operating system."""
    return any(
        (name.startswith(".") and name != "..") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for name in path.parts
    )


def _walk(path: Path, seen: set[object]) -> Iterator[str]:
    status = path.stat()
    identity = (status.st_dev, status.st_ino or path.resolve())
    if identity in seen:  # Named twice, or reached again through a link.
        return
    seen.add(identity)
    if not path.is_dir():
        yield str(path)
    elif not _is_graph(path):
        with os.scandir(path) as entries:
            names = sorted(entry.name for entry in entries if entry.is_file() or entry.is_dir())
        for name in names:
            if not is_clutter(PurePath(name)):
                yield from _walk(path / name, seen)


def _is_graph(folder: Path) -> bool:
    return (folder / "manifest.json").is_file() and any(folder.rglob("*.parquet"))
