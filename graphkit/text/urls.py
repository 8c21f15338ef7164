"""Addresses: which name a topic of the forum, which a page outside it, and which nothing of interest."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from graphkit.exceptions import BadOption

_ADDRESS = re.compile(
    r"(?:(?:(?P<scheme>https?):)?//(?:[^/?#@]*@)?(?P<host>[^/?#\s]+)|(?=/))"
    r"(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?",
    re.IGNORECASE,
)
_TOPIC_PATH = re.compile(
    r"(?P<folder>(?:/[^/]+)*?)/(?:p/(?P<post>\d{1,15})(?:/\d+)?"
    r"|[tn]/(?:(?:(?P<slug>[^/]+)/)??(?P<id>\d{1,15})(?:/(?P<number>\d{1,15}))?|(?P<slug_alone>[^/]+?)))"
    r"(?:/last|/summary|/print)?(?:\.json)?/?"
)
_MEDIA = re.compile(
    r"/uploads/(?:short-url/|(?:[^/]+/)?(?:original|optimized)/)|/(?:original|optimized)/\dX/"
    r"|/secure-uploads/|/(?:user|letter)_avatar|/images/emoji/|^(?:avatars|emoji)\.discourse-cdn\.com/"
)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|mc_[ce]id)(?:=|$)")
_FILE_ENDING = re.compile(r"(?<=\d)(?:/index[^/]*|/posts)?\.[^/]*$")
_LONGEST = 2_000


class Address(NamedTuple):
    """A web address without credentials or fragment. `host` is empty when it is relative."""

    scheme: str
    host: str
    path: str
    query: str

    @property
    def domain(self) -> str:
        return self.host.removeprefix("www.")

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}{self.path}{self.query}"

    @property
    def key(self) -> str:
        """What stays the same however the address is spelled."""
        return f"{self.domain}{self.path.rstrip('/')}{self.query}"

    @property
    def is_media(self) -> bool:
        """Whether it is a Discourse upload, avatar or emoji."""
        return bool(_MEDIA.search(self.host + self.path))


class TopicPath(NamedTuple):
    """What a Discourse path says of a topic. `folder` is the prefix of a subfolder install."""

    folder: str
    topic_id: int | None
    slug: str | None
    post_number: int | None
    post_id: int | None


def parse(href: str) -> Address | None:
    """Split a web address; None for any other kind, such as `mailto:` or `javascript:`.

    >>> parse("HTTP://www.Docs.example:80/guide/?utm_source=x&v=2#top").key
    'docs.example/guide?v=2'
    """
    found = _ADDRESS.match(href.strip()) if len(href) <= _LONGEST else None
    if not found:
        return None
    host = (found["host"] or "").lower().removesuffix(":80").removesuffix(":443")
    kept = "&".join(part for part in (found["query"] or "").split("&") if part and not _TRACKING.match(part))
    return Address((found["scheme"] or "https").lower(), host, found["path"], kept and f"?{kept}")


def topic_path(path: str) -> TopicPath | None:
    """Read any of Discourse's spellings of a topic's path.

    >>> topic_path("/forum/t/out-of-memory/12/3")
    TopicPath(folder='/forum', topic_id=12, slug='out-of-memory', post_number=3, post_id=None)
    >>> topic_path("/t/12/3").topic_id, topic_path("/p/77").post_id
    (12, 77)
    """
    found = _TOPIC_PATH.fullmatch(path)
    if not found:
        return None
    topic_id, number, post_id = (int(n) if n else None for n in found.group("id", "number", "post"))
    slug = found["slug"] or found["slug_alone"]
    return TopicPath(found["folder"], topic_id, slug and unquote(slug), number, post_id)


def topic_id(given: object) -> int | None:
    """The topic that an id or an address names. A mirror's file name is as good as an address.

    >>> topic_id("12"), topic_id("https://forum.example/t/no-gpu/12/3"), topic_id("dump/t/no-gpu/12.html")
    (12, 12, 12)
    """
    if re.fullmatch(r"\d{1,15}", str(given)):
        return int(str(given))
    found = topic_address(str(given))
    return found and found[1].topic_id


def topic_address(url: str) -> tuple[str | None, TopicPath] | None:
    """The base URL, if it shows, and the path in the address or file name of a topic with an id."""
    address = parse(url) or parse(f"/{url}")
    path = address and topic_path(_FILE_ENDING.sub("", address.path))
    if not (address and path and path.topic_id):
        return None
    return f"{address.scheme}://{address.host}{path.folder}" if address.host else None, path


def forum_name(base_url: str) -> str:
    """What all addresses of one forum share.

    >>> forum_name("http://www.Forum.example/help/")
    'forum.example/help'
    """
    return base_url.lower().rpartition("://")[2].removeprefix("www.").rstrip("/")


def same_forum(base_url: str, other: str) -> bool:
    return forum_name(base_url) == forum_name(other)


def base_url(given: str) -> str:
    """A forum's address in one spelling.

    >>> base_url("Forum.example/help/")
    'https://forum.example/help'
    """
    address = parse(given if "://" in given else f"https://{given}")
    try:
        valid = (
            address is not None and bool(urlsplit(address.url).hostname) and urlsplit(address.url).port != 0
        )
    except ValueError:
        valid = False
    if not (address and valid):
        raise BadOption("The base URL must be a web address, such as https://discuss.pytorch.org")
    return f"{address.scheme}://{address.host}{address.path.rstrip('/')}"
