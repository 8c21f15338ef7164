"""What an address copied from a browser names: a forum, and perhaps a part of it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import httpx

from graphkit.exceptions import FetchFailed
from graphkit.text import urls

_HOST = re.compile(r"([\w:-]{1,63}(\.|$))+")
_VIEW = re.compile(r"(/l/\w+|/all|/none)*(\.json)?/*(\?.*)?$")
_PAGE = re.compile(
    r"""(?P<folder>.*?)
    (?: (?:/tags)? /c/ (?:[^/]+/)*? (?P<category_id>\d+) (?:/(?P<category_tag>\D[^/]*))?
      | /c/ (?P<category>.+)
      | /tag/ (?P<tag>[^/]+) (?:/\d+)?
      | /(?P<search>search)
      | /(?:latest|top|hot|new|categories|tags|about|site)
    )?""",
    re.VERBOSE,
)


class Address(NamedTuple):
    base_url: str
    topic: int | None = None
    category: str | None = None
    tag: str | None = None
    search: str | None = None


def parse(url: str) -> Address:
    """Split an address. Without a scheme it is taken as HTTPS.

    >>> parse("forum.example/help/c/hardware/cards/12")[:3]
    ('https://forum.example/help', None, '12')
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
    host, path = f"{given.scheme}://{given.netloc.decode()}", _VIEW.sub("", given.raw_path.decode())
    if (topic := urls.topic_path(path)) and topic.topic_id:
        return Address(host + topic.folder, topic.topic_id)
    page = _PAGE.fullmatch(path)
    assert page is not None  # Every part of the pattern is optional.
    return Address(
        base_url=host + page["folder"],
        category=unquote(page["category_id"] or page["category"] or "") or None,
        tag=unquote(page["tag"] or page["category_tag"] or "") or None,
        search=page["search"] and given.params.get("q"),
    )


def default_folder(url: str) -> Path:
    """The folder for a forum's download when the user names none.

    >>> default_folder("https://forum.example/help/latest").name
    'forum.example-help.dump'
    """
    return Path(re.sub(r"[^\w.]+", "-", urls.forum_name(parse(url).base_url)) + ".dump")
