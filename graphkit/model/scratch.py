"""Keeps strings in a temporary file, for what is too large to hold in memory until the graph is stored."""

from __future__ import annotations

import mmap
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

import numpy as np
import pyarrow as pa

from graphkit.exceptions import GraphkitError


class Scratch:
    """Strings of bytes, each under a number. The file is gone when the program ends, even if that is killed.

    >>> scratch = Scratch()
    >>> numbers = scratch.put(pa.array([b"one", None, b"two"]))
    >>> scratch.get(numbers[::-1]).to_pylist()
    [b'two', None, b'one']
    """

    def __init__(self) -> None:
        with writing_temporary():
            self._file = temporary_file(self)
            self._size = self._file.write(b"\0")  # An empty file cannot be mapped.
            self._file.flush()
        self._offsets, self._count, self._lock = [np.zeros(1, np.int64)], 1, threading.Lock()

    def put(self, strings: pa.Array | pa.ChunkedArray) -> np.ndarray:
        """Add some strings, and return their numbers. Null has the number -1."""
        if not len(strings):
            return np.zeros(0, np.int64)
        parts = strings.chunks if isinstance(strings, pa.ChunkedArray) else [strings]
        whole = pa.concat_arrays(parts).cast(pa.large_binary())
        _, ends, content = whole.buffers()
        offsets = np.frombuffer(ends, np.int64, len(whole) + 1)
        with self._lock, writing_temporary():
            first = self._count
            self._file.write(memoryview(content)[: offsets[-1]])
            self._file.flush()
            self._offsets.append(offsets + self._size)
            self._size, self._count = self._size + int(offsets[-1]), first + len(offsets)
        return np.where(whole.is_null(), -1, first + np.arange(len(whole)))

    def get(self, numbers: np.ndarray) -> pa.Array:
        """A copy of these strings. The file is mapped only meanwhile, so what was read takes no memory."""
        with self._lock:
            if len(self._offsets) > 1:
                self._offsets = [np.concatenate(self._offsets)]
            offsets = self._offsets[0]
            content = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(content)]
        stored = pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)
        return stored.take(pa.array(numbers, mask=numbers < 0))


def temporary_file(owner: object) -> IO[bytes]:
    """A file without a name, which lasts as long as its owner."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    weakref.finalize(owner, _discard, file)
    return file


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk, what could not be written before fails again.
        file.close()


@contextmanager
def writing_temporary() -> Iterator[None]:
    """Turns a failure to write into an error that names the folder and the remedy."""
    try:
        yield
    except OSError as error:
        raise GraphkitError(
            f"Cannot write a temporary file in {tempfile.tempdir or 'any usual folder'}: "
            f"{error.strerror or error}. Make room there, or name another folder in TMPDIR."
        ) from error
