"""Writes a file, or a folder of files, out of sight, and puts it in place once it is whole.

A draft lies in a hidden folder beside its target, which its writer keeps locked. The system frees the lock of
a process that is killed, so a folder that can be locked is abandoned.
"""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from graphkit.exceptions import GraphkitError

_PREFIX = ".graphkit-"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to write, and move what is written there to `target`.

    A folder is swapped as a whole, so it never holds old and new files together. Whatever else it held stays.
    """
    try:
        place = Path(os.path.realpath(target)) if target.is_dir() else target
        place.parent.mkdir(parents=True, exist_ok=True)
        for folder in {target.parent, place.parent}:
            _clear_abandoned(folder)
        scratch = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=place.parent))
        with _holding(scratch, wait=True):
            draft = scratch / "new" / place.name
            draft.parent.mkdir(parents=True)
            yield draft
            if draft.is_dir() and place.is_dir():
                shutil.copymode(place, draft)
                (scratch / "old").mkdir()
                place.rename(scratch / "old" / place.name)
            draft.replace(place)
    except OSError as error:
        is_blocked = isinstance(error, FileExistsError | NotADirectoryError)
        cause = "a file is in the way of its folder" if is_blocked else error.strerror
        raise GraphkitError(f"Cannot write {target}: {cause or error}.") from error


def _clear_abandoned(folder: Path) -> None:
    for scratch in folder.glob(_PREFIX + "?" * 8):
        if scratch.is_dir() and not scratch.is_symlink():
            with suppress(OSError), _holding(scratch, wait=False):  # Its writer may be at work.
                pass


@contextmanager
def _holding(scratch: Path, *, wait: bool) -> Iterator[None]:
    """Lock a hidden folder, and afterwards empty and remove it."""
    is_emptied = False
    try:
        with FileLock(scratch / "lock", blocking=wait):
            try:
                yield
            finally:
                _give_back(scratch)
                is_emptied = True
    finally:
        if is_emptied:  # Windows removes no file that is still locked.
            shutil.rmtree(scratch, ignore_errors=True)


def _give_back(scratch: Path) -> None:
    """Return a folder that was set aside or, if a new one has its place, the entries that this lacks."""
    for old in scratch.glob("old/*"):
        place = scratch.parent / old.name
        if not place.exists():
            old.rename(place)
            continue
        for entry in list(old.iterdir()):
            if not os.path.lexists(place / entry.name):
                entry.rename(place / entry.name)
