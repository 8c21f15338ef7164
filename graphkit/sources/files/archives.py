"""Opening a file down to its contents: compression and archives, told by their first bytes."""

from __future__ import annotations

import bz2
import gzip
import lzma
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast

from graphkit.progress import Advance
from graphkit.sources.files import cut_zip, limits
from graphkit.sources.files.limits import MB
from graphkit.sources.files.paths import STDIN, is_clutter
from graphkit.sources.files.pieces import Fault
from graphkit.sources.files.streams import PastLimit, Read, Stream

_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7zXZ\0": lzma, rb"BZh\d1AY&SY": bz2}
_TAR_END = bytes(tarfile.BLOCKSIZE)
_DOCUMENTS = (".xlsx", ".ods", ".docx")  # Zip archives too, but not of anything to read.


class Member(NamedTuple):
    """A file that is neither compressed nor an archive. It must be read before the next one is asked for."""

    name: str
    stream: Stream


def members(file: str, advance: Advance) -> Iterator[Member | Fault]:
    """The contents of a file, or of standard input. `advance` is told of each byte read from it."""
    name = "standard input" if file == STDIN else _printable(file)
    try:
        with nullcontext(sys.stdin.buffer) if file == STDIN else Path(file).open("rb") as handle:
            yield from _Unpacker(handle, advance).contents(name)
    except OSError as error:
        yield Fault(name, f"cannot be read ({error.strerror or error})")


def _printable(name: str) -> str:
    """A file name without the surrogates that stand for its undecodable bytes."""
    return name.encode(errors="backslashreplace").decode()


class _Unpacker:
    """Unpacks one file on disk, and keeps all its layers together within the limit on expansion."""

    def __init__(self, handle: IO[bytes], advance: Advance) -> None:
        self._handle = handle
        self._advance = advance
        self._consumed = 0
        self._unpacked = 0

    def contents(self, name: str) -> Iterator[Member | Fault]:
        yield from self._open(name, Stream(self._read), 0)
        if self._handle.seekable():
            self._consume(self._handle.seek(0, 2) - self._consumed)

    def _read(self, size: int) -> bytes:
        data = self._handle.read(size)
        self._consume(len(data))
        return data

    def _consume(self, size: int) -> None:
        self._consumed += size
        self._advance(size)

    def _overgrown(self) -> bool:
        return self._unpacked > limits.FREE_EXPANSION + limits.EXPANSION_RATIO * self._consumed

    def _unpacking(self, source: Read) -> Stream:
        def read(size: int) -> bytes:
            if self._overgrown():
                raise PastLimit(
                    f"it unpacks to over {limits.EXPANSION_RATIO} times its size, which is the limit; "
                    "if you trust it, unpack it yourself"
                )
            data = source(size)
            self._unpacked += len(data)
            return data

        return Stream(read)

    def _open(self, name: str, stream: Stream, depth: int) -> Iterator[Member | Fault]:
        head = stream.peek(tarfile.BLOCKSIZE)
        codec = next((codec for magic, codec in _COMPRESSIONS.items() if re.match(magic, head)), None)
        if depth > limits.ARCHIVE_DEPTH:
            yield Fault(name, f"archives are nested over {limits.ARCHIVE_DEPTH} deep, which is the limit")
        elif codec:
            yield from self._open(name, self._unpacking(codec.open(stream).read1), depth + 1)
        elif head[257:262] == b"ustar":
            yield from self._tar(name, stream, depth + 1)
            return
        elif head.startswith(cut_zip.MAGIC) and not name.lower().endswith(_DOCUMENTS):
            yield from self._zip(name, stream, depth + 1)
        else:
            yield Member(name, stream)
        if stream.fault:
            yield Fault(name, stream.fault)

    def _tar(self, name: str, stream: Stream, depth: int) -> Iterator[Member | Fault]:
        place = "its start"
        try:
            for entry in _tar_entries(stream):
                path, end = PurePosixPath(entry.name), stream.tell() + entry.size
                inner = _printable(f"{name}/{path}")
                if entry.isfile() and not is_clutter(path):
                    yield from self._open(inner, _up_to(stream, end), depth)
                    stream.seek(end)
                    if stream.tell() < end:
                        yield Fault(inner, f"the archive ends here: {stream.fault or 'it is cut off'}")
                        return
                place = _printable(str(path))
            whole = stream.peek(tarfile.BLOCKSIZE) == _TAR_END and _only_padding_left(stream)
        except (tarfile.TarError, ValueError):
            whole = False
        if stream.fault or not whole:
            yield Fault(name, f"nothing can be read past {place}: {stream.fault or 'cut off or damaged'}")

    def _zip(self, name: str, stream: Stream, depth: int) -> Iterator[Member | Fault]:
        """A zip keeps its index at the end, so one that arrives as a stream goes to a temporary file."""
        in_place = depth == 1 and self._handle.seekable()
        with nullcontext(self._handle) if in_place else tempfile.TemporaryFile() as handle:
            if not in_place:
                shutil.copyfileobj(cast(IO[bytes], stream), handle)
            try:
                archive = zipfile.ZipFile(handle)
            except (zipfile.BadZipFile, NotImplementedError, ValueError):
                self._consume(handle.seek(0, 2) - self._consumed if in_place else 0)
                yield from self._cut_zip(name, handle, depth)
                return
            for entry in archive.infolist():
                path = PurePosixPath(entry.filename.replace("\\", "/"))
                if in_place:
                    self._consume(entry.compress_size)
                if not (entry.is_dir() or is_clutter(path)):
                    last_chance = self._overgrown()  # Reading this member then reports the limit.
                    yield from self._zipped(f"{name}/{path}", archive, entry, depth)
                    if last_chance:
                        return

    def _cut_zip(self, name: str, handle: IO[bytes], depth: int) -> Iterator[Member | Fault]:
        last = name
        for path, read in cut_zip.members_in_order(handle):
            stream = self._unpacking(read)
            if not is_clutter(PurePosixPath(path)) and stream.peek(1):
                last = f"{name}/{path}"
                yield from self._open(last, stream, depth)
            stream.seek(sys.maxsize)
        yield Fault(last, "the zip archive is cut off or damaged: nothing can be read past this file")

    def _zipped(
        self, name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, depth: int
    ) -> Iterator[Member | Fault]:
        try:
            handle = cast(zipfile.ZipExtFile, archive.open(entry))
        except (zipfile.BadZipFile, RuntimeError, ValueError, OSError) as error:
            yield Fault(
                name, "it needs a password" if entry.flag_bits & 1 else f"cannot be unpacked ({error})"
            )
            return
        yield from self._open(name, self._unpacking(handle.read1), depth)


def _tar_entries(stream: Stream) -> Iterator[tarfile.TarInfo]:
    """Each header, with the stream just after it. A TarFile that is left to walk would keep them all."""
    archive = tarfile.TarFile(fileobj=cast(IO[bytes], stream))
    entry = archive.next()
    while entry:
        has_data = not (entry.isdir() or entry.issym() or entry.islnk() or entry.isdev())
        end = stream.tell() + entry.size * has_data
        yield entry
        stream.seek(end + -end % tarfile.BLOCKSIZE)
        entry = tarfile.TarInfo.fromtarfile(archive) if stream.peek(tarfile.BLOCKSIZE).strip(b"\0") else None


def _up_to(stream: Stream, end: int) -> Stream:
    return Stream(lambda size: stream.read(min(size, end - stream.tell())))


def _only_padding_left(stream: Stream) -> bool:
    return not any(chunk.strip(b"\0") for chunk in iter(lambda: stream.read(MB), b""))
