"""Which topic a saved page shows, and where its links led before a mirroring program rewrote them."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import quote, urljoin

from graphkit.sources.discourse.addresses import site_of_url
from graphkit.sources.files.markup import Index
from graphkit.text import urls

_SAVED_FROM = re.compile(r"<!-- (?:saved from url=\(\d+\)(\S+)|Mirrored from (?:https?://)?(\S+) by HTTrack)")
_WAYBACK = re.compile(r"/web/\d{14}(?:[a-z]{2}_)?/(?=https?:)")
_WAYBACK_HOST = re.compile(r"(?:https?:)?//web\.archive\.org(?=https?:)")
_QUERY_HASH = re.compile(r"(?<=\d)[0-9a-f]{4}(?=\.html\?)")  # HTTrack saves `7?page=2` as `74658.html`.
_LOCAL = re.compile(r"[^:/#?]+(?:[/#?]|$)")


class Address(NamedTuple):
    """A page's forum and topic, as far as they show."""

    site: str | None
    topic_id: str | None
    slug: str | None


def without_wayback(html: str) -> str:
    """A page with its own links, where the Wayback Machine has put its address before each."""
    return _WAYBACK_HOST.sub("", _WAYBACK.sub("", html)) if "archive.org" in html else html


class Mirror:
    """The place of a page among the saved files."""

    def __init__(self, file: str, html: str) -> None:
        found = _SAVED_FROM.search(html, 0, 4096)
        self._path = "/" + quote(file.replace("\\", "/").lstrip("/"), safe="/?=")
        self._saved_from = found and (found[1] or f"https://{found[2]}")
        self._is_httrack = bool(found and found[2])

    def address(self, page: Index, heading: Index) -> Address:
        """The site and the topic may each come from a different place. A file's name is trusted last."""
        title_link = heading.value("a", "href")
        stated = [
            page.value("rel=canonical", "href"),
            page.value("property=og:url", "content"),
            self._saved_from,
            title_link,
            page.value("itemprop=mainEntityOfPage", "href"),
        ]
        whole = [url for url in stated if url and not _LOCAL.match(url)]
        local = [self._followed(url) for url in (title_link, *stated) if url and _LOCAL.match(url)]
        paths = (found[1] for url in (*whole, *local, self._path) if (found := urls.topic_address(url)))
        slug, topic_id = next(((path.slug, str(path.topic_id)) for path in paths), (None, None))
        tag_host = re.match(r"https?://[\w.:-]+", page.value(".discourse-tag", "href") or "")
        site = next(filter(None, map(site_of_url, [*whole, tag_host and tag_host[0]])), None)
        return Address(site, page.value("#topic", "data-topic-id") or topic_id, slug)

    def restored(self, href: str) -> str:
        """A link to another saved topic as the forum would write it. Any other stays as it is."""
        found = _LOCAL.match(href) and urls.topic_address(self._followed(href))
        if not (found and re.match(r"\.\./|\d", href)):
            return href
        parts = ("", "t", found[1].slug or "-", found[1].topic_id, found[1].post_number)
        return "/".join(str(part) for part in parts if part is not None)

    def _followed(self, href: str) -> str:
        href = href.replace("%3F", "?")  # wget keeps the query in the file's name.
        return urljoin(self._path, _QUERY_HASH.sub("", href) if self._is_httrack else href)
