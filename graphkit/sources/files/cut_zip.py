"""Reading a zip archive that has lost the index at its end, by the header before each member."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED

from graphkit.sources.files.streams import Read

MAGIC = b"PK\3\4"
_HEADER = struct.Struct("<8xH8xI4xHH")  # Method, packed size, and the lengths of the name and extra field.
_TRAILER_BYTES = 24  # Sizes and a checksum may follow a member's data.


def members_in_order(handle: IO[bytes]) -> Iterator[tuple[str, Read]]:
    """Each member's name and content, up to the cut. Read one to its end before asking for the next."""
    handle.seek(0)
    while (start := (ahead := handle.read(_TRAILER_BYTES + _HEADER.size)).find(MAGIC)) >= 0:
        if len(ahead) - start < _HEADER.size:
            return
        method, size, name_length, extra_length = _HEADER.unpack_from(ahead, start)
        handle.seek(start + _HEADER.size - len(ahead), 1)
        name = handle.read(name_length + extra_length)[:name_length].decode(errors="replace")
        if method not in (ZIP_DEFLATED, ZIP_STORED):
            return
        yield name, _inflating(handle) if method == ZIP_DEFLATED else _stored(handle, handle.tell() + size)


def _stored(handle: IO[bytes], end: int) -> Read:
    return lambda size: handle.read(min(size, end - handle.tell()))


def _inflating(handle: IO[bytes]) -> Read:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)

    def read(size: int) -> bytes:
        while not inflater.eof:
            packed = inflater.unconsumed_tail or handle.read(1 << 16)
            data = inflater.decompress(packed, size)
            handle.seek(-len(inflater.unused_data), 1)
            if data or not packed:
                return data
        return b""

    return read
