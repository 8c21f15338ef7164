"""The operating systems that a line names. They are few and change slowly, so they are listed."""

from __future__ import annotations

import re
from typing import NamedTuple

_DISTRIBUTIONS = (
    "Ubuntu Kubuntu Xubuntu Lubuntu Debian CentOS Fedora RHEL openSUSE Manjaro Gentoo NixOS Raspbian"
)
_MACOS_NAMES = "yosemite|capitan|sierra|mojave|catalina|sur|monterey|ventura|sonoma|sequoia|tahoe"
_NAMES = {
    "Windows": r"(?:ms)?windows|win(?:dow)?(?=[ -]?(?:7|8|10|11|xp|amd64)\b)",
    "macOS": r"mac[ -]?os ?x?|mac ?book(?:pro|air)?|os ?x|i?macs?|macintosh",
    "Linux": "|".join(_DISTRIBUTIONS.lower().split()) + r"|(?:arch|alma)?linux|red ?hat|suse|pop!?_?os|wsl",
    "Android": "android",
    "iOS": "ios|ipados|iphone|ipad",
    "ChromeOS": "chrome ?os|chromebook",
    "FreeBSD": "freebsd",
    "OpenBSD": "openbsd",
}
SYSTEMS = tuple(_NAMES)
# What is taken for a system only as the value of a field.
_IN_A_FIELD = {
    "Windows": r"win\w*|w1[01]|microsoft",
    "macOS": rf"mac\w*|darwin|apple|{_MACOS_NAMES}",
    "Linux": r"\w*buntu|ubun\w*|mint|arch|rocky|alpine",
}
# A quick test for the lines that are worth reading, in the syntax of RE2.
SIGN = r"(?i)\b(?:operating system|os ?:|win(?:dows|(?:dow)?[ -]?[0-9x]|-amd)|{})".format(
    "|".join(names for system, names in _NAMES.items() if system != "Windows")
)

# The name under which a system's release is stated, by each word that stands for it.
RELEASE_NAMES = {
    **{name.lower(): name for name in (*_DISTRIBUTIONS.split(), "Android", "iOS", "FreeBSD")},
    **dict.fromkeys(("windows", "win"), "Windows"),
    **dict.fromkeys(("macos", "macosx", "osx", "mac", *_MACOS_NAMES.split("|")), "macOS"),
}
_RELEASES = {
    "Windows": re.compile(r"7|8|8\.1|10|11"),  # 10.0 is the kernel of both 10 and 11.
    "macOS": re.compile(r"10\.\d\d?|(?:1[1-5]|2[6-9])(?:\.\d)?"),
    "Ubuntu": re.compile(r"[1-3]\d(?:\.04|\.10)?"),
}
_ANY_RELEASE = re.compile(r"[1-9]\d?(?:\.\d+)?")

_NAME = re.compile(
    r"\b(?=[acdfgiklmnoprsuwx])(?:" + "|".join(f"({names})" for names in _NAMES.values()) + r")(?![a-z])"
)
_LOOSE_NAME = re.compile(
    r"\b(?=[acdfgiklmnoprsuwx])(?:" + "|".join(f"({names})" for names in _IN_A_FIELD.values()) + r")\b"
)
_FIELD = re.compile(
    r"(?:operating system|(?<![\w.-])(?:os|platform))\b[\w /&()]{0,20}?[ .…*]*:(?!:)([^:]{1,60})"
)
_BEGINS_PATH = tuple("/\\_.=<-")
_PATH_GOES_ON = re.compile(r"[\\_.]\w|::|-(?!based|amd64|\d\d\b|[78]\b)\w|/\S*[/.]\w| (?:kits|nt)\b")
# Two names are ordinary words too. These neighbours tell the system.
_BEFORE = re.compile(r"\b(?:on|under|using|use|for|running|in)(?: a| my)? $")
_AFTER = re.compile(
    r" ?(?:(?:7|8|10|11|xp|os|pc|m\d)\b|machine|computer|laptop|system|version|server|64|pro\b)"
)
_IN_A_LIST = re.compile(r"\b(?:and|or|vs|than)\b|[,/]")
_NO_SYSTEM = re.compile(r" ?(?:addr|are\b|level|layer|size)")


class Named(NamedTuple):
    system: str
    in_field: bool  # It is the value of a field such as "OS:".


def named_systems(line: str) -> list[Named]:
    """A field gives one system, its first. A name inside a path or a file's name does not count.

    >>> named_systems("OS: Ubuntu 22.04")
    [Named(system='Linux', in_field=True)]
    >>> [named.system for named in named_systems("Both windows close on my Mac, in /opt/linux/app.")]
    ['macOS']
    """
    lower = line.lower()
    for field in _FIELD.finditer(lower, 0, lower.rfind(":") + 61) if ":" in line else ():
        if match := _NAME.search(field[1]):
            return [Named(SYSTEMS[(match.lastindex or 1) - 1], True)]
        if match := _LOOSE_NAME.search(field[1][:20]):
            return [Named(SYSTEMS[(match.lastindex or 1) - 1], True)]
    written = line if len(line) == len(lower) else lower
    names = [match for match in _NAME.finditer(lower) if not _is_in_path(match)]
    is_comparison = len({match.lastindex for match in names}) > 1
    return [
        Named(SYSTEMS[(match.lastindex or 1) - 1], False)
        for match in names
        if _is_system(match, written[match.start() : match.end()])
        or (is_comparison and _IN_A_LIST.search(lower, max(0, match.start() - 5), match.end() + 6))
    ]


def is_release(system: str, number: str) -> bool:
    """Whether a system of `RELEASE_NAMES` can have this number.

    >>> is_release("Ubuntu", "22.04"), is_release("Ubuntu", "9.3")
    (True, False)
    """
    return bool(_RELEASES.get(system, _ANY_RELEASE).fullmatch(number))


def _is_in_path(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 15) : match.start()]
    is_listed = before.endswith("/") and _NAME.fullmatch(
        before[:-1].rpartition(" ")[2]
    )  # As in "Windows/Linux".
    return (before.endswith(_BEGINS_PATH) and not is_listed) or bool(
        _PATH_GOES_ON.match(match.string, match.end())
    )


def _is_system(match: re.Match[str], written: str) -> bool:
    line, (start, end) = match.string, match.span()
    if match[0] not in ("windows", "mac", "macs"):
        return True
    if _NO_SYSTEM.match(line, end):
        return False
    return written in ("Windows", "Mac", "mac") or bool(
        _BEFORE.search(line, max(0, start - 15), start) or _AFTER.match(line, end)
    )
