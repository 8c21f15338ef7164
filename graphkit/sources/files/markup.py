"""Looking things up in a saved page."""

from __future__ import annotations

import email
import warnings
from collections import defaultdict
from contextlib import suppress

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning
from bs4.dammit import EncodingDetector

from graphkit.sources.files.streams import as_text

END = "graphkit-end"  # An element added after the page. It lands inside whatever a cut left open.
_PREFIXES = {"id": "#", "class": ".", "itemprop": "itemprop=", "rel": "rel=", "property": "property="}


def page_text(data: bytes) -> str:
    """The HTML in a file, in the encoding that it declares, or in a browser's single-file form, MHTML."""
    if not data.lstrip().startswith(b"<"):
        parts = email.message_from_bytes(data).walk()
        payload = next((p.get_payload(decode=True) for p in parts if p.get_content_subtype() == "html"), None)
        data = payload if isinstance(payload, bytes) else data
    with suppress(UnicodeDecodeError):
        return data.decode()
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "utf-8"
    with suppress(LookupError, ValueError):
        if not declared.startswith(("utf", "iso-8859-1")):
            return data.decode(declared)
    return as_text(data)


def parse_page(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        return BeautifulSoup(f"{html}\"'><{END}>", "html.parser", store_line_numbers=False)


class Index:
    """The elements under a tag, found in one pass: a CSS selector would walk them all at every look-up.

    Keys are `name`, `#id`, `.class`, `itemprop=word`, `rel=word`, `property=word` and `[attribute]`.

    >>> Index(parse_page('<a class="x" rel="next" href="/2">on</a>')).value("rel=next", "href")
    '/2'
    """

    def __init__(self, root: Tag | None) -> None:
        self._tags: defaultdict[str, list[Tag]] = defaultdict(list)
        for tag in root.descendants if root else ():
            if isinstance(tag, Tag):
                self._add(tag)

    def _add(self, tag: Tag) -> None:
        self._tags[tag.name].append(tag)
        for name, value in tag.attrs.items():
            if prefix := _PREFIXES.get(name):
                for word in value.split() if isinstance(value, str) else value:
                    self._tags[prefix + word].append(tag)
            else:
                self._tags[f"[{name}]"].append(tag)

    def all(self, *keys: str) -> list[Tag]:
        return [tag for key in keys for tag in self._tags.get(key, ())]

    def first(self, *keys: str) -> Tag | None:
        return next(iter(self.all(*keys)), None)

    def within(self, *keys: str) -> Index:
        return Index(self.first(*keys))

    def value(self, key: str, *attributes: str) -> str | None:
        """The first of these attributes that the first match has or, with none named, its text."""
        tag = self.first(key)
        values = ([tag.get(name) for name in attributes] or [tag.get_text()]) if tag else []
        return next((" ".join(str(value).split()) for value in values if value), None)
