"""Keeps strings in a temporary file, for what is too large to hold in memory until the graph is stored."""

from __future__ import annotations

import mmap
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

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
        with _writing():
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._size = self._file.write(b"\0")  # An empty file cannot be mapped.
        weakref.finalize(self, self._file.close)
        self._offsets, self._count, self._lock = [np.zeros(1, np.int64)], 1, threading.Lock()

    def put(self, strings: pa.Array | pa.ChunkedArray) -> np.ndarray:
        """Add some strings, and return their numbers. Null has the number -1."""
        if not len(strings):
            return np.zeros(0, np.int64)
        whole = pa.concat_arrays(pa.chunked_array([strings.cast(pa.large_binary())]).chunks)
        _, ends, content = whole.buffers()
        offsets = np.frombuffer(ends, np.int64, len(whole) + 1)
        with self._lock, _writing():
            left, first = memoryview(content)[: offsets[-1]], self._count
            while left:
                left = left[self._file.write(left) :]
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


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraphkitError(
            f"Cannot write a temporary file in {tempfile.tempdir or 'any usual folder'}: "
            f"{error.strerror or error}. Make room there, or name another folder in TMPDIR."
        ) from error
