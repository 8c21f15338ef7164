"""Telling what a file is from its first bytes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkit.sources.files import limits
from graphkit.sources.files.csv_items import csv_items, find_header, first_row
from graphkit.sources.files.json_items import FILLER, json_items
from graphkit.sources.files.limits import MB
from graphkit.sources.files.pieces import Fault, Item
from graphkit.sources.files.signs import Signs
from graphkit.sources.files.streams import Stream, as_utf8
from graphkit.sources.files.values import plain_key

_HEAD_BYTES = 1 << 16
_BLANK = rb"(?:\s|\xef\xbb\xbf)*+"
_JSON = re.compile(rb"(?:\[|" + FILLER.pattern + rb')*+(?:\{\s*+(?:["}]|\Z)|\Z)')
_JSON_NAME = re.compile(r"(?i)\.(?:nd)?json[^/\\]*$|^standard input$")
_PAGE = re.compile(_BLANK + rb"(?:<|From: <Saved by|MIME-Version:)")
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


def content(file: str, raw: Stream, signs: Signs) -> Content:
    """Recognise a file. Its name only settles whether text that is not valid JSON was meant to be."""
    start = raw.peek(16)
    if kind := next((kind for kind, magic in _BINARY.items() if re.match(magic, start, re.DOTALL)), None):
        return Content(other=kind)
    stream = as_utf8(raw)
    head = stream.peek(_HEAD_BYTES)
    if not head.strip() and len(head) < _HEAD_BYTES:
        return Content(other="empty file")
    if kind := next((kind for kind, sign in signs.foreign.items() if sign.match(head)), None):
        return Content(other=kind)
    named_json = bool(_JSON_NAME.search(file))
    if _JSON.match(head):
        return Content(_json(file, stream, signs, meant=named_json or bool(signs.in_json.search(head))))
    if _PAGE.match(head):
        return _page(file, stream, signs)
    if header := find_header(head, signs):
        if not signs.is_readable(set(map(plain_key, header.names))):
            return Content(other=signs.unread(header.names) or "other table")
        return Content(csv_items(file, stream, header, signs), other="table without rows")
    if signs.in_json.search(head) and (named_json or head.lstrip().startswith((b"[", b"{"))):
        return Content(json_items(file, stream, signs))
    return Content(other="binary file" if b"\0" in head else signs.unread(first_row(head)) or "other text")


def _json(file: str, stream: Stream, signs: Signs, *, meant: bool) -> Iterator[Item | Fault]:
    """A log or a template may begin like JSON. It is not damaged for failing to go on so."""
    for item in json_items(file, stream, signs):
        if isinstance(item, Item):
            meant = meant or bool(signs.in_json.search(item.data))
        elif not meant:
            continue
        yield item


def _page(file: str, stream: Stream, signs: Signs) -> Content:
    data = stream.read(limits.PAGE_BYTES + 1)
    if not signs.in_page.search(data):
        return Content(other="other web page")
    if len(data) > limits.PAGE_BYTES:
        return Content(
            iter([Fault(file, f"a page of over {limits.PAGE_BYTES // MB} MB, which is the limit")])
        )
    return Content(iter([Item(0, data)]), is_page=True, other="other web page")
