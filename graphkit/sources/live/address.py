"""What an address copied from a browser names: a forum, and perhaps a part of it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import httpx

from graphkit.exceptions import BadOption, FetchFailed
from graphkit.sources.live.selection import Selection, TagName
from graphkit.text import urls

_HOST = re.compile(r"([\w:-]{1,63}(\.|$))+")
_VIEW = re.compile(r"(/l/\w+)?(\.json|\.rss)?/*(\?.*)?$")
_PAGE = re.compile(
    r"""(?P<folder>.*?)
    (?: (?P<topic>/[tnp]/.+?) (?:/context/\d+)?
      | (?P<tagged>/tags)? /c/ (?:[^/]+/)*? (?P<category_id>\d+)
        (?: /all | (?P<alone>/none) (?(tagged)(?=/)) )?  # At the end of a tag's page, `none` is the tag.
        (?:/(?P<category_tag>[^/]+(?:/\d+)?))?
      | /c/ (?P<category>.+?) (?:/all|(?P<named_alone>/none))?
      | /tags/intersection/ (?P<tags>.+)
      | /tags?/ (?P<tag>[^/]+(?:/\d+)?)
      | /(?P<query>search|filter)
      | /(?P<people>[ug]/.+)
      | /(?:latest|top(?:/\w+ly|/all)?|hot|new|unread|unseen|categories|tags|about|site|faq|tos|privacy|login)
    )?""",
    re.VERBOSE,
)


class Address(NamedTuple):
    base_url: str
    topic: urls.TopicPath | None = None
    wanted: Selection = Selection()


def parse(url: str) -> Address:
    """Split an address. Without a scheme it is taken as HTTPS.

    >>> found = parse("forum.example/help/c/hardware/cards/12")
    >>> found.base_url, found.wanted.category
    ('https://forum.example/help', '12')
    """
    # No message repeats the address, which may hold a password or a key.
    try:
        given = httpx.URL(url.strip() if "://" in url else f"https://{url.strip()}")
        usable = given.scheme in ("http", "https") and _HOST.fullmatch(given.host)
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable or (given.port or 0) > 65_535:
        raise FetchFailed("That is not a web address. Give one like https://forum.example.")
    if given.userinfo or "api_key" in given.params:
        raise FetchFailed("Leave passwords and keys out of the address. Put a key in DISCOURSE_API_KEY.")
    page = _PAGE.fullmatch(_VIEW.sub("", given.raw_path.decode()))
    assert page is not None  # Every part of the pattern is optional.
    base_url = f"{given.scheme}://{given.netloc.decode()}{page['folder']}"
    topic = urls.topic_path(page["topic"]) if page["topic"] else None
    if page["people"] or (page["topic"] and not topic):
        raise BadOption(f"That page names no topics that fetch can get. The whole forum is at {base_url}.")
    return Address(base_url, topic, _selection(page, given.params.get("q") or None))


def _selection(page: re.Match[str], query: str | None) -> Selection:
    tags = [TagName(unquote(name)) for name in (page["tags"] or "").split("/") if name]
    if route := page["tag"] or page["category_tag"]:
        tags = [TagName(unquote(route.partition("/")[0]), route)]
    return Selection(
        category=unquote(page["category_id"] or page["category"] or "") or None,
        subcategories=not (page["alone"] or page["named_alone"]),
        tags=tuple(tags),
        search=query if page["query"] == "search" else None,
        filter=query if page["query"] == "filter" else None,
    )


def default_folder(url: str) -> Path:
    """The folder for a forum's download when the user names none.

    >>> default_folder("https://forum.example/help/latest").name
    'forum.example-help.dump'
    """
    return Path(re.sub(r"[^\w.]+", "-", urls.forum_name(parse(url).base_url)) + ".dump")
