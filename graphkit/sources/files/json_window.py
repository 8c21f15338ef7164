"""Finding where a JSON value ends, in a window that slides over a stream."""

from __future__ import annotations

import json
import re

import msgspec

from graphkit.sources.files.limits import MB
from graphkit.sources.files.streams import Stream

_READ_BYTES = 4 * MB
_LONGEST_FILLER = 512
_SKIPPER = msgspec.json.Decoder(msgspec.Raw)
_TRAILING = re.compile(r"trailing characters \(byte (\d+)\)")
_UNFINISHED = re.compile(r"[\w.+\\-]{0,12}")  # The start of a number, a word or an escape.
# Also reads what Python writes and JSON forbids: NaN, and half a surrogate pair.
_TOLERANT = json.JSONDecoder(parse_int=str)


class Broken(Exception):
    """No whole value begins here. `offset` is the place of the damage, counted from the value's start."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        self.cause, self.offset = cause, offset


def invalid_json(error: json.JSONDecodeError) -> str:
    """The standard library's complaint as the cause of a fault."""
    return f"invalid JSON ({error.msg.removesuffix(' at').lower()})"


class Window:
    """The unread bytes of a stream. `data[at:]` is ahead; what lies before `at` may go at any read."""

    def __init__(self, stream: Stream) -> None:
        self.data = b""
        self.at = 0
        self.line = 1
        self._line_start = 0
        self._stream = stream

    def grow(self) -> bool:
        """Read on, so that what is ahead at least doubles. False at the end of the stream."""
        more = self._stream.read(max(_READ_BYTES, len(self.data) - self.at))
        if more:
            self.data = self.data[self.at :] + more
            self._line_start -= self.at
            self.at = 0
        return bool(more)

    def peek(self, size: int) -> bytes:
        while len(self.data) - self.at < size and self.grow():
            pass
        return self.data[self.at : self.at + size]

    def place(self, offset: int = 0) -> tuple[int, int]:
        """Line and column, in bytes, of the position `offset` bytes ahead."""
        end = self.at + offset
        newline = self.data.rfind(b"\n", self.at, end)
        if newline < 0:
            return self.line, end - self._line_start + 1
        return self.line + self.data.count(b"\n", self.at, end), end - newline

    def move(self, size: int) -> None:
        self.line, column = self.place(size)
        self.at += size
        self._line_start = self.at - column + 1

    def skip(self, run: re.Pattern[bytes]) -> bytes:
        """Move past a run of filler, and return the byte after it."""
        while self.peek(_LONGEST_FILLER) and (found := run.match(self.data, self.at)):
            self.move(found.end() - self.at)
        return self.peek(1)

    def find(self, pattern: re.Pattern[bytes], longest: int) -> None:
        """Move to the next match, which is at most `longest` bytes long, or to the end."""
        while not (found := pattern.search(self.data, self.at)):
            self.move(max(0, len(self.data) - self.at - longest))
            if not self.grow():
                break
        self.move((found.start() if found else len(self.data)) - self.at)

    def measure(self, limit: int, offset: int = 0) -> int | None:
        """Bytes in the value that begins `offset` bytes ahead; None if over `limit`. Raises Broken."""
        while True:
            start = self.at + offset
            size = _value_size(memoryview(self.data)[start : start + limit])
            if size is not None:
                return size
            if len(self.data) - start >= limit:
                return None
            if not self.grow():
                raise Broken("cut off", len(self.data) - start)


def _value_size(view: memoryview) -> int | None:
    """Bytes in the value with which `view` begins, or None if it runs past the end.

    msgspec skips a value many times faster than anything can parse it, and its complaint about what follows
    says where the value ended. The standard library has the last word on whatever msgspec rejects.
    msgspec does not promise its wording. With another, the result is the same but slower, and a test fails.
    """
    try:
        try:
            return len(_SKIPPER.decode(view))
        except msgspec.DecodeError as error:
            if trailing := _TRAILING.search(str(error)):
                return int(trailing[1]) - 1
            return None if "truncated" in str(error) else _tolerant_size(view)
    except RecursionError:
        raise Broken("JSON nested many hundreds of levels deep, which is past the limit") from None


def _tolerant_size(view: memoryview) -> int | None:
    reach = 1 << 12
    while True:
        text = str(view[:reach], "latin-1")  # One character a byte, so that offsets carry over.
        try:
            return _TOLERANT.raw_decode(text)[1]
        except json.JSONDecodeError as error:
            if not (error.msg.startswith("Unterminated") or _UNFINISHED.fullmatch(text, error.pos)):
                raise Broken(invalid_json(error), error.pos) from None
        if reach >= len(view):
            return None
        reach *= 8
