"""Byte streams that end, instead of raising, where their source is damaged."""

from __future__ import annotations

import codecs
import json
import lzma
import zlib
from collections.abc import Callable
from zipfile import BadZipFile

from graphkit.sources.files.limits import MB

Read = Callable[[int], bytes]


class PastLimit(Exception):
    """A stream cannot go on. The message says why."""


class Stream:
    """Reads forward through `source`, which may return less than it is asked for.

    Every byte before a failure is delivered. The stream then ends, and `fault` holds the cause.
    """

    def __init__(self, source: Read) -> None:
        self.fault: str | None = None
        self._source = source
        self._ahead = b""
        self._position = 0
        self._pulled = 0

    def peek(self, size: int) -> bytes:
        chunks, have = [self._ahead], len(self._ahead)
        while have < size and (chunk := self._pull(min(size - have, MB))):
            chunks.append(chunk)
            have += len(chunk)
            self._pulled += len(chunk)
        self._ahead = b"".join(chunks)
        return self._ahead[:size]

    def read(self, size: int) -> bytes:
        data = self.peek(size)
        self._ahead = self._ahead[size:]
        self._position += len(data)
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        while self._position < position and self.read(min(position - self._position, MB)):
            pass

    def _pull(self, size: int) -> bytes:
        if self.fault:
            return b""
        try:
            return self._source(size)
        except PastLimit as error:
            self.fault = str(error)
        except EOFError:
            self.fault = f"the compressed data is cut off after {self._pulled:,} bytes"
        except (OSError, zlib.error, lzma.LZMAError, BadZipFile) as error:
            self.fault = f"unreadable after {self._pulled:,} bytes ({error})"
        return b""


def as_utf8(stream: Stream) -> Stream:
    """The stream without a byte order mark, and recoded if it is UTF-16 or UTF-32."""
    encoding = json.detect_encoding(stream.peek(4))
    if encoding == "utf-8-sig":
        stream.read(len(codecs.BOM_UTF8))
    if encoding.startswith("utf-8"):
        return stream
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    return Stream(lambda size: decoder.decode(stream.read(max(size, 8))).encode())


def as_text(data: bytes) -> str:
    r"""Decode UTF-8, and read any byte that is not UTF-8 as Windows-1252.

    >>> as_text(b"caf\xc3\xa9 caf\xe9")
    'café café'
    """
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(errors="surrogateescape").translate(_WINDOWS_1252)


_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
