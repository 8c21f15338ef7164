"""The folder of a download. Whenever the process stops, `build` can read it and `fetch` can go on.

A topic's file appears whole, by renaming, and only then does a line in the state file vouch for it. Names
that begin with a dot are hidden from `build`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from graphkit.exceptions import FetchFailed
from graphkit.sources.discourse.api_json import Time
from graphkit.sources.live.categories import Category
from graphkit.sources.live.client import Shape
from graphkit.sources.live.entries import Entry, Stamp
from graphkit.text.urls import same_forum

_STATE = ".fetch-state.jsonl"
_CATEGORIES = "categories.json"
_REMOVED = ".removed"
_FINISHED = b'{"finished":true}'  # The state file's line at the end of a run.
_EDITS_SETTLE = timedelta(days=30)
_ENCODER = msgspec.json.Encoder()


class _Owner(msgspec.Struct):
    """The state file's first line, and the start of `categories.json`."""

    base_url: str


class _Index(_Owner):
    categories: list[Category] = []


class _Line(msgspec.Struct):
    id: int
    stamp: Stamp | None  # None withdraws an earlier line.
    seen: Time | None = None  # The forum's latest post when the topic was saved.


class _Stream(msgspec.Struct):
    posts: list[dict[str, Any]]


class _Copy(msgspec.Struct):
    post_stream: _Stream


class Folder:
    """One forum's topics, and what its lists said of each when it was saved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        header, *lines = _read(path / _STATE).split(b"\n")
        index = _decode(_read(path / _CATEGORIES), _Index)
        owner = _decode(header, _Owner) or index
        self.base_url = owner and owner.base_url
        if owner is None and ((path / _CATEGORIES).exists() or any((path / "topics").glob("*"))):
            raise FetchFailed(f"{path} holds a dump that fetch did not write. Choose another with --to.")
        self._categories = {category.id: category for category in index.categories} if index else {}
        self._lines: dict[int, _Line] = {}
        self._unfinished: set[int] = set()  # Saved by a run that was cut short.
        for text in lines:
            if line := _decode(text, _Line):
                self._lines[line.id] = line
                self._unfinished.add(line.id)
            elif text == _FINISHED:
                self._unfinished.clear()

    def claim(self, base_url: str, former_url: str) -> None:
        """Bind the folder to a forum, which may have moved here from `former_url`."""
        if self.base_url and not any(same_forum(self.base_url, url) for url in (base_url, former_url)):
            raise FetchFailed(f"{self.path} holds {self.base_url}, not {base_url}. Choose another with --to.")
        self.base_url = base_url
        lines = [line for line in self._lines.values() if line.stamp is not None]
        earlier = _ENCODER.encode_lines(
            [_Owner(base_url), *(x for x in lines if x.id not in self._unfinished)]
        )
        later = _ENCODER.encode_lines(line for line in lines if line.id in self._unfinished)
        self._write(self.path / _STATE, earlier + _FINISHED + b"\n" + later)
        (self.path / "topics").mkdir(exist_ok=True)

    def topic_ids(self) -> set[int]:
        return {int(file.stem) for file in (self.path / "topics").glob("*.json") if file.stem.isdecimal()}

    def holds(self, topic_id: int) -> bool:
        return self._file(topic_id).exists()

    def stamp(self, topic_id: int) -> Stamp | None:
        return self._lines[topic_id].stamp if topic_id in self._lines else None

    def posts(self, topic_id: int) -> list[dict[str, Any]]:
        """Those of the saved copy, if it can be read."""
        copy = _decode(_read(self._file(topic_id)), _Copy)
        return copy.post_stream.posts if copy else []

    def is_current(self, topic_id: int, stamp: Stamp) -> bool:
        """Whether the saved topic is the one that a list now shows. An empty stamp accepts any copy."""
        saved = self.stamp(topic_id)
        if saved is None or not self.holds(topic_id):
            return False
        shared = saved.keys() & stamp.keys()  # Lists and searches show different fields.
        if shared <= {"category_id"}:  # All that is noted of a topic that came from no list.
            return not stamp
        return all(saved[name] == stamp[name] for name in shared)

    def may_be_edited(self, entry: Entry, now: datetime) -> bool:
        """Whether a current copy needs another look, since no list shows an edit such as "EDIT: fixed".

        A topic without a solved mark does, until it has been saved long enough after its last post.
        """
        if entry.has_accepted_answer is True or entry.id in self._unfinished:
            return False
        return (self._lines[entry.id].seen or now) - entry.active_at < _EDITS_SETTLE

    def finish(self) -> None:
        self._append(_FINISHED + b"\n")

    def expire(self, topic_ids: Iterable[int]) -> None:
        self._note([_Line(topic_id, None) for topic_id in topic_ids])

    def save(self, topic_id: int, topic: dict[str, Any], stamp: Stamp | None, now: datetime | None) -> None:
        """Without a stamp, the next run downloads the topic again."""
        self._write(self._file(topic_id), msgspec.json.encode(topic | {"fetched_at": _now()}) + b"\n")
        self._notice(topic_id).unlink(missing_ok=True)
        self._note([_Line(topic_id, stamp, now)])

    def set_aside(self, topic_id: int) -> None:
        """Take a topic that the forum no longer shows out of later builds, without losing the copy.

        A notice takes its place, which removes the topic from a graph that is updated from this folder.
        """
        if self.holds(topic_id):
            self._notice(topic_id).parent.mkdir(exist_ok=True)
            self._write(
                self._notice(topic_id), msgspec.json.encode({"topic_id": topic_id, "deleted_at": _now()})
            )
            (self.path / _REMOVED).mkdir(exist_ok=True)
            self._file(topic_id).replace(self.path / _REMOVED / f"{topic_id}.json")

    def save_categories(self, categories: dict[int, Category]) -> None:
        """Earlier names are kept, for the topics of categories that are now out of sight."""
        self._categories |= categories
        rows = [
            {"id": c.id, "name": c.name, "slug": c.slug, "parent_category_id": c.parent_category_id}
            for _, c in sorted(self._categories.items())
        ]
        content = msgspec.json.encode({"base_url": self.base_url, "fetched_at": _now(), "categories": rows})
        self._write(self.path / _CATEGORIES, msgspec.json.format(content) + b"\n")

    def _file(self, topic_id: int) -> Path:
        return self.path / "topics" / f"{topic_id}.json"

    def _notice(self, topic_id: int) -> Path:
        return self.path / "gone" / f"{topic_id}.json"

    def _note(self, lines: list[_Line]) -> None:
        self._append(_ENCODER.encode_lines(lines))
        self._lines.update((line.id, line) for line in lines)

    def _append(self, text: bytes) -> None:
        with (self.path / _STATE).open("ab") as state:
            state.write(text)

    def _write(self, file: Path, content: bytes) -> None:
        draft = self.path / ".fetch-draft"
        with draft.open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    """The folder, made if need be, and locked against a second download."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / ".fetch-lock", blocking=False):
            yield Folder(path)
    except Timeout:
        raise FetchFailed(f"Another fetch is writing to {path}.") from None
    except OSError as error:
        raise FetchFailed(f"{path}: cannot write there: {error.strerror or error}.") from error


def _now() -> datetime:
    return datetime.now(UTC)


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _decode(text: bytes, shape: type[Shape]) -> Shape | None:
    """None for damaged text, such as the line that a crash cut short. That only costs a download."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(text, type=shape)
    return None
