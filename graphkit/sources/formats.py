"""Telling what a file is from its first bytes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkit.sources import limits
from graphkit.sources.csv_items import csv_items, find_header
from graphkit.sources.json_items import FILLER, json_items
from graphkit.sources.limits import MB
from graphkit.sources.notes import Fault
from graphkit.sources.parts import Item
from graphkit.sources.streams import Stream, as_utf8

_HEAD_BYTES = 1 << 16
_BLANK = rb"(?:\s|\xef\xbb\xbf)*+"
_JSON = re.compile(rb"(?:\[|" + FILLER.pattern + rb')*+(?:\{\s*+(?:["}]|\Z)|\Z)')
_JSON_NAME = re.compile(r"(?i)\.(?:nd)?json[^/\\]*$|^standard input$")
_FORUM_KEY = re.compile(rb"""(?i)["'](?:post_?stream|cooked|post_?number)["']\s*:""")
_PAGE = re.compile(_BLANK + rb"(?:<|From: <Saved by|MIME-Version:)")
_FORUM_MARKUP = re.compile(rb"crawler-post|data-preloaded|PreloadStore|data-post-id|post_stream|topic-title")
_BINARY = {
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|\0\0\x01\0|\s*<svg",
    "7z, RAR or Zstandard archive, to unpack first": rb"7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd",
    "spreadsheet, document or Parquet table, to save as CSV": rb"PAR1|PK\x03\x04|\xd0\xcf\x11\xe0",
}


class Content(NamedTuple):
    """A file's items, or what it is instead."""

    items: Iterator[Item | Fault] = iter(())
    is_page: bool = False
    other: str | None = None


def content(file: str, raw: Stream) -> Content:
    """Recognise a file. Its name only settles whether text that is not valid JSON was meant to be."""
    start = raw.peek(16)
    if kind := next((kind for kind, magic in _BINARY.items() if re.match(magic, start, re.DOTALL)), None):
        return Content(other=kind)
    stream = as_utf8(raw)
    head = stream.peek(_HEAD_BYTES)
    if not head.strip() and len(head) < _HEAD_BYTES:
        return Content(other="empty file")
    named_json = bool(_JSON_NAME.search(file))
    if _JSON.match(head):
        return Content(_json(file, stream, meant=named_json or bool(_FORUM_KEY.search(head))))
    if _PAGE.match(head):
        return _page(file, stream)
    if header := find_header(head):
        if lacks := header.lacks():
            return Content(other=f"table without a {' or '.join(lacks)} column")
        return Content(csv_items(file, stream, header), other="table without rows")
    if _FORUM_KEY.search(head) and (named_json or head.lstrip().startswith((b"[", b"{"))):
        return Content(json_items(file, stream))
    return Content(other="binary file" if b"\0" in head else "other text")


def _json(file: str, stream: Stream, *, meant: bool) -> Iterator[Item | Fault]:
    """A log or a template may begin like JSON. It is not damaged for failing to go on so."""
    for item in json_items(file, stream):
        if isinstance(item, Item):
            meant = meant or bool(_FORUM_KEY.search(item.data))
        elif not meant:
            continue
        yield item


def _page(file: str, stream: Stream) -> Content:
    data = stream.read(limits.PAGE_BYTES + 1)
    if not _FORUM_MARKUP.search(data):
        return Content(other="other web page")
    if len(data) > limits.PAGE_BYTES:
        return Content(
            iter([Fault(file, f"a page of over {limits.PAGE_BYTES // MB} MB, which is the limit")])
        )
    return Content(iter([Item(0, data)]), is_page=True, other="other web page")
