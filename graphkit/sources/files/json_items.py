"""Cutting a stream of JSON into records, in bounded memory.

Arrays, JSON Lines and concatenated values are one case: values with brackets, commas and white space between
them. A scraper's wrapper is opened only when it is too large or too damaged to pass on whole. After damage,
reading resumes at the next place that looks like the start of a record.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkit.sources.files import limits
from graphkit.sources.files.json_window import Broken, Window
from graphkit.sources.files.limits import MB
from graphkit.sources.files.pieces import Fault, Item
from graphkit.sources.files.signs import Signs
from graphkit.sources.files.streams import Stream
from graphkit.sources.files.values import plain_key

_WHOLE_WRAPPER_BYTES = 8 * MB
_OPENING_BYTES = 512
_ENVELOPE_BYTES = 1 << 14

# White space and commas, RFC 7464's separator, DOS's end of file, the byte order marks of joined files,
# comment lines and Markdown fences.
FILLER = re.compile(rb"[\s,\x1e\x1a]++|\xef\xbb\xbf|(?:#|//|```)[^\n{]{0,500}+(?=\n|\Z)")
_KEY = re.compile(rb'[\s,]*+("(?:[^"\\]|\\.)*+")\s*+:\s*+')
_OPENING = re.compile(rb'(\{\s*"[^"]+"\s*:)(?:[^,{\[]*(,\s*"[^"]+"\s*:))?')
# Brackets that only open. Python 3.14 follows thousands of them, which is too slow to try from each in turn.
_DESCENT = re.compile(rb"(?:[^\[\]{}\n]*+[\[{]){100,}+")


class _Envelope(NamedTuple):
    """What to write around a value from an opened wrapper, so that it keeps its path and its context."""

    before: bytes = b""
    after: bytes = b""

    def inside(self, before: bytes, after: bytes) -> _Envelope:
        if len(self.after) >= limits.WRAPPER_DEPTH:
            raise _TooDeep
        return _Envelope(self.before + before, after + self.after)


class _TooDeep(Exception):
    pass


def json_items(file: str, stream: Stream, signs: Signs) -> Iterator[Item | Fault]:
    """Each whole record of the stream, and a fault for each damaged place."""
    return _Cutter(file, stream, signs).items()


class _Cutter:
    def __init__(self, file: str, stream: Stream, signs: Signs) -> None:
        self._file = file
        self._signs = signs
        self._window = Window(stream)
        self._open_arrays = 0
        self._first_whole = self._last_whole = b""
        self._last_damage = (0, 0)

    def items(self) -> Iterator[Item | Fault]:
        for _ in range(limits.DAMAGED_PLACES):
            try:
                yield from self._top_level()
                return
            except _TooDeep:
                cause = f"JSON nested over {limits.WRAPPER_DEPTH} levels deep, which is the limit"
                yield Fault(self._file, cause, *self._window.place())
                return
            except Broken as broken:
                yield from self._report(broken)
                self._resume(broken)
        cause = f"given up at line {self._window.line}, after {limits.DAMAGED_PLACES:,} damaged places"
        yield Fault(self._file, cause)

    def _top_level(self) -> Iterator[Item | Fault]:
        while first := self._window.skip(FILLER):
            if first in b"[]":
                self._open_arrays = max(0, self._open_arrays + (1 if first == b"[" else -1))
                if self._open_arrays > limits.WRAPPER_DEPTH:
                    raise _TooDeep
                self._window.move(1)
            elif first == b'"' and self._last_damage[0]:  # Debris, whose quotes may pair up across a record.
                raise Broken("invalid JSON")
            else:
                yield from self._value(first, _Envelope())
        if self._open_arrays:
            yield from self._report(Broken("cut off before the array's closing bracket"))

    def _value(self, first: bytes, envelope: _Envelope) -> Iterator[Item | Fault]:
        size = self._small_size()
        if size is None and first == b"[":
            yield from self._array(envelope.inside(b"[", b"]"))
        elif size is None and first == b"{" and self._is_wrapper():
            yield from self._wrapper(envelope)
        else:
            line, data = self._window.line, self._take(size)
            if first in b"{[":
                self._last_whole = data[:_OPENING_BYTES]
                self._first_whole = self._first_whole or self._last_whole
                yield Item(line, envelope.before + data + envelope.after)

    def _small_size(self, offset: int = 0) -> int | None:
        """Bytes in a value ahead, if it is whole and small enough to pass on whatever it holds."""
        try:
            return self._window.measure(_WHOLE_WRAPPER_BYTES, offset)
        except Broken:
            return None

    def _take(self, size: int | None = None) -> bytes:
        size = size or self._window.measure(limits.RECORD_BYTES)
        if size is None:
            raise Broken(f"a record of over {limits.RECORD_BYTES // MB} MB, which is the limit")
        data = self._window.peek(size)
        self._window.move(size)
        return data

    def _array(self, envelope: _Envelope) -> Iterator[Item | Fault]:
        self._window.move(1)
        while (first := self._window.skip(FILLER)) != b"]":
            yield from self._value(first, envelope)
        self._window.move(1)

    def _is_wrapper(self) -> bool:
        """Whether the object ahead holds records rather than being one, by the keys that can be read."""
        window, offset, keys, nests = self._window, 1, set[str](), False
        while offset < _WHOLE_WRAPPER_BYTES and (found := _KEY.match(window.data, window.at + offset)):
            key = plain_key(found[1].decode("latin-1"))
            if self._signs.is_record(key, keys):
                return False
            keys.add(key)
            nests |= window.data.startswith((b"{", b"["), found.end())
            offset = found.end() - window.at
            if (size := self._small_size(offset)) is None:
                break
            offset += size
        return nests

    def _wrapper(self, envelope: _Envelope) -> Iterator[Item | Fault]:
        """Pass on each array and object inside, with the plain values and column names that came before."""
        window, context = self._window, b"{"
        window.move(1)
        while window.skip(FILLER) != b"}":
            ahead = window.peek(_OPENING_BYTES)
            if not (found := _KEY.match(ahead)):
                at_end = len(ahead) < _OPENING_BYTES and b":" not in ahead
                yield from self._report(Broken("cut off" if at_end else "invalid JSON (expecting a key)"))
                return
            window.move(found.end())
            key, first = found[1] + b":", window.peek(1)
            if first in (b"{", b"[") and key != b'"columns":':
                yield from self._value(first, envelope.inside(context + key, b"}"))
            elif len(member := key + self._take() + b",") + len(context) < _ENVELOPE_BYTES:
                context += member
        window.move(1)

    def _report(self, broken: Broken) -> Iterator[Fault]:
        """The fault, unless it is only the debris of one already reported."""
        (begun, column), place = self._window.place(), self._window.place(broken.offset)
        fresh = not self._last_damage[0] or column == 1 or self._window.peek(1) == b"{"
        if fresh and place > self._last_damage:
            self._last_damage = place
            record = f" in the record that begins on line {begun}" if begun < place[0] else ""
            yield Fault(self._file, broken.cause + record, *place)

    def _resume(self, broken: Broken) -> None:
        """Move to the next text that opens like a record.

        Indentation is no guide, as editors and web pages flatten it. A record's first two keys are.
        """
        window = self._window
        ahead = window.peek(_OPENING_BYTES)
        starts = [self._signs.opening]
        if not re.match(rb"\{\s*\n", ahead):  # Not an indented record, so the next line may hold one.
            starts.append(rb'\n(?=[{\[]|[ \t]{1,99}\{ ?")')
        # An opening repeated inside a record that is past a limit would only lead back into it.
        for sample in (ahead if broken.offset else b"", self._first_whole, self._last_whole):
            if found := _OPENING.match(sample):
                second = rb"[^,{\[]{0,200}" + re.escape(found[2]) if found[2] else b""
                starts.append(re.escape(found[1]) + second)
        descent = _DESCENT.match(window.data, window.at)
        window.move(descent.end() - window.at if descent else len(ahead[:1]))
        window.find(re.compile(b"|".join(starts)), 2 * _OPENING_BYTES)
        self._open_arrays = 0
