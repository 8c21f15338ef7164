"""The forum's base URL, from the places in which a record states it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from graphkit.sources.files.values import ordinal
from graphkit.text import urls

_AVATAR = re.compile(r"(.*?)/user_avatar/([\w.-]+\.[\w-]+)/")
_BASE = r"(https?://[^/?#\s]+(?:/[^/?#\s]+)*?)"
_OTHER_URL = re.compile(_BASE + r"/(?:(?:latest|posts|site|categories)(?:\.json)?(?:\?.*)?|(?:c|tag)/.*)")


def site_of_avatars(templates: Iterable[str | None]) -> str | None:
    """Discourse writes its own host name into the address of every uploaded avatar.

    >>> site_of_avatars([None, "/help/user_avatar/forum.example/ada/{size}/1_2.png"])
    'https://forum.example/help'
    """
    for template in templates:
        if template and (found := _AVATAR.match(template)):
            before, host = found.groups()
            if "//" in before:  # A CDN's path says nothing about the forum's.
                before = before.partition(f"//{host}")[2]
            return f"https://{host}{before}"
    return None


def topic_of_url(url: object) -> int | None:
    """The topic id in an address, which may be relative."""
    found = urls.topic_address(str(url))
    return found and ordinal(found[1].topic_id)


def post_of_url(url: object) -> int | None:
    """The post number in an address, which may be relative."""
    found = urls.topic_address(str(url))
    return found and ordinal(found[1].post_number)


def site_of_topic(url: object) -> str | None:
    found = urls.topic_address(str(url))
    return found and found[0]


def site_of_url(url: object) -> str | None:
    """The base URL in the address of a topic, of a list, or of a forum that has a host to itself."""
    text = str(url)
    if topic := urls.topic_address(text):
        return topic[0]
    found = _OTHER_URL.fullmatch(text) or re.fullmatch(r"(https?://[\w.:-]+)/?", text)
    return found[1] if found else None


def stated_site(url: object) -> str | None:
    """A value that is meant to be the base URL, which may have any path."""
    found = re.fullmatch(_BASE + "/?", str(url))
    return found[1] if found else None
