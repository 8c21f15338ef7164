"""The operating systems that a line names."""

from __future__ import annotations

import re
from typing import NamedTuple

_NAMES = {
    "Windows": r"windows?(?= ?(?:7|8|10|11)\b)|windows|win(?= ?-?(?:7|8|10|11|xp)\b)|win ?64",
    "macOS": r"mac ?-?os ?x?|mac ?book(?: ?pro| ?air)?|os ?x|i?macs?|macintosh",
    "Linux": (
        r"linux|[klx]?ubuntu|debian|centos|fedora|red ?hat|rhel|(?:open)?suse|manjaro|archlinux|gentoo|nixos"
        r"|raspbian|pop!?[_ ]?os|almalinux|wsl"
    ),
    "Android": "android",
    "iOS": "ios|ipados|iphone|ipad",
    "ChromeOS": "chrome ?os|chromebook",
    "FreeBSD": "freebsd",
    "OpenBSD": "openbsd",
}
SYSTEMS = tuple(_NAMES)
_NAME = re.compile(r"\b(?:" + "|".join(f"({names})" for names in _NAMES.values()) + r")(?![a-z])")
_LABEL = re.compile(r"(?:operating system|\bos\b|platform)[^:\n]{0,25}:")

SIGN = r"(?i)\b(?:win|mac|imac|os\b|osx|operating sys|linux|[klx]?ubuntu|debian|centos|fedora|android|ios\b)"


class Named(NamedTuple):
    system: str
    labelled: bool  # It is the value of a field such as "OS:".


def named_systems(line: str) -> list[Named]:
    """
    >>> named_systems("OS: Ubuntu 22.04")
    [Named(system='Linux', labelled=True)]
    """
    line, found = line.lower(), []
    label = _LABEL.search(line)
    for match in _NAME.finditer(line):
        before, after = line[: match.start()], line[match.end() :]
        labelled = bool(label and 0 <= match.start() - label.end() < 20)
        if not labelled and (before.endswith(("/", "\\", "-", ".", ":")) or re.match(r"[-/\\_.:]\w", after)):
            continue
        is_plain = match[0] in ("windows", "mac") and not labelled
        if not is_plain or before.endswith((" on ", " under ")) or re.match(r" ?(?:7|8|10|11)\b", after):
            found.append(Named(SYSTEMS[(match.lastindex or 1) - 1], labelled))
    return found
