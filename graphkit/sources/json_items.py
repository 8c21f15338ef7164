"""Cutting a stream of JSON into records, in bounded memory.

Arrays, JSON Lines and concatenated values are one case: values with brackets, commas and white space between
them. A scraper's wrapper is opened only when it is too large or too damaged to pass on whole. After damage,
reading resumes at the next place that looks like the start of a record.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from graphkit.sources import limits
from graphkit.sources.json_values import Broken, Window
from graphkit.sources.limits import MB
from graphkit.sources.notes import Fault
from graphkit.sources.parts import Item
from graphkit.sources.spelling import plain_key
from graphkit.sources.streams import Stream

_WHOLE_WRAPPER_BYTES = 8 * MB
_OPENING_BYTES = 512
_ENVELOPE_BYTES = 1 << 14

# White space, commas, byte order marks of joined files, RFC 7464's separator and DOS's end of file.
_FILLER = re.compile(rb"(?:[\s,\x1e\x1a]++|\xef\xbb\xbf)++")
_KEY = re.compile(rb'[\s,]*+("(?:[^"\\]|\\.)*+")\s*+:\s*+')
_OPENING = re.compile(rb'(\{\s*"[^"]+"\s*:)(?:[^,{\[]*(,\s*"[^"]+"\s*:))?')

_RECORD_KEYS = {"poststream", "cooked", "postnumber"}
_TOPIC_KEYS = {"id", "topicid", "topic"}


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


def json_items(file: str, stream: Stream) -> Iterator[Item | Fault]:
    """Each whole record of the stream, and a fault for each damaged place."""
    return _Cutter(file, stream).items()


class _Cutter:
    def __init__(self, file: str, stream: Stream) -> None:
        self._file = file
        self._window = Window(stream)
        self._open_arrays = 0
        self._last_whole = b""
        self._indent: int | None = None  # Of the last record that began a line.

    def items(self) -> Iterator[Item | Fault]:
        window, damaged = self._window, 0
        while damaged < limits.DAMAGED_PLACES:
            try:
                yield from self._top_level()
                if self._open_arrays > 0 and not damaged:
                    yield Fault(self._file, "cut off before the array's closing bracket", *window.place())
                return
            except _TooDeep:
                cause = f"JSON nested over {limits.WRAPPER_DEPTH} levels deep, which is the limit"
                yield Fault(self._file, cause, *window.place())
                return
            except Broken as broken:
                damaged += 1
                yield self._fault(broken)
                self._resume(anywhere=broken.offset > 0 or window.peek(1) != b"{")
        yield Fault(self._file, f"given up at line {window.line}, after {damaged:,} damaged places")

    def _top_level(self) -> Iterator[Item]:
        while first := self._window.skip(_FILLER):
            if first in b"[]":
                self._open_arrays = max(0, self._open_arrays + (1 if first == b"[" else -1))
                if self._open_arrays > limits.WRAPPER_DEPTH:
                    raise _TooDeep
                self._window.move(1)
            else:
                yield from self._value(_Envelope())

    def _value(self, envelope: _Envelope) -> Iterator[Item]:
        window = self._window
        first, size = window.peek(1), None
        if first == b"{":
            self._note_indent()
        with suppress(Broken):
            size = window.measure(_WHOLE_WRAPPER_BYTES)
        if size is None and first == b"[":
            yield from self._array(envelope.inside(b"[", b"]"))
        elif size is None and first == b"{" and self._is_wrapper():
            yield from self._wrapper(envelope)
        else:
            line, data = window.line, self._take(size)
            if first in b"{[":
                self._last_whole = data[:_OPENING_BYTES]
                yield Item(line, envelope.before + data + envelope.after)

    def _take(self, size: int | None = None) -> bytes:
        size = size or self._window.measure(limits.RECORD_BYTES)
        if size is None:
            raise Broken(f"a record of over {limits.RECORD_BYTES // MB} MB, which is the limit")
        data = self._window.peek(size)
        self._window.move(size)
        return data

    def _array(self, envelope: _Envelope) -> Iterator[Item]:
        self._window.move(1)
        while self._window.skip(_FILLER) != b"]":
            yield from self._value(envelope)
        self._window.move(1)

    def _is_wrapper(self) -> bool:
        """Whether the object ahead holds records rather than being one, by its keys up to the bad member."""
        window, offset, keys = self._window, 1, set[str]()
        while offset < _WHOLE_WRAPPER_BYTES and (found := _KEY.match(window.data, window.at + offset)):
            key = plain_key(found[1].decode("latin-1"))
            if key in _RECORD_KEYS or (key == "posts" and keys & _TOPIC_KEYS):
                return False
            keys.add(key)
            offset = found.end() - window.at
            opens = window.data[found.end() : found.end() + 1] in (b"{", b"[")
            size = None
            with suppress(Broken):
                size = window.measure(_WHOLE_WRAPPER_BYTES, offset)
            if size is None:
                # A small array of a cut topic, such as its tags, may come before the telling keys.
                return opens or bool(keys and not keys & _TOPIC_KEYS)
            offset += size
        return bool(keys) and not keys & _TOPIC_KEYS

    def _wrapper(self, envelope: _Envelope) -> Iterator[Item]:
        window, context = self._window, b"{"
        window.move(1)
        while window.skip(_FILLER) != b"}":
            found = _KEY.match(window.peek(_OPENING_BYTES))
            if not found:
                self._take()
                raise Broken("invalid JSON (expecting a key)")
            window.move(found.end())
            key = found[1] + b":"
            if window.peek(1) in (b"{", b"[") and found[1] != b'"columns"':
                yield from self._value(envelope.inside(context + key, b"}"))
            elif len(member := key + self._take() + b",") + len(context) < _ENVELOPE_BYTES:
                context += member
        window.move(1)

    def _note_indent(self) -> None:
        window = self._window
        indent = window.place()[1] - 1
        if (
            indent <= min(window.at, _OPENING_BYTES)
            and not window.data[window.at - indent : window.at].strip()
        ):
            self._indent = indent

    def _fault(self, broken: Broken) -> Fault:
        line, column = self._window.place(broken.offset)
        begun = self._window.line
        cause = broken.cause + (f" in the record that begins on line {begun}" if begun < line else "")
        return Fault(self._file, cause, line, column)

    def _resume(self, *, anywhere: bool) -> None:
        """Move to the next line that is indented like a record, or to text that opens like one."""
        window = self._window
        starts = [rb"\n(?=[ \t]{%d}\{|[{\[])" % (self._indent or 0)]
        for sample in (window.peek(_OPENING_BYTES), self._last_whole) if anywhere else ():
            if found := _OPENING.match(sample):
                second = rb"[^,{\[]{0,200}" + re.escape(found[2]) if found[2] else b""
                starts.append(re.escape(found[1]) + second)
        window.move(len(window.peek(1)))
        window.find(re.compile(b"|".join(starts)), 2 * _OPENING_BYTES)
        self._open_arrays = 0
