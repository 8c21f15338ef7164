"""The places in a line where a name is followed by what may be its version."""

from __future__ import annotations

import re
from typing import NamedTuple

SIGN = r"[A-Za-z](?::? +v?|==)\d+\.\d"
_MENTION = re.compile(
    r"(?<![\w/\\.-])([A-Za-z][A-Za-z0-9]+)( [Vv]ersion:? *| v?|==)(\d{1,2}\.\d{1,2})(?!\d)(\.\d)?"
)


class Mention(NamedTuple):
    name: str
    number: str  # Its first two parts.
    explicit: bool  # Its form shows that it is a version, and no measurement.


def version_mentions(line: str) -> list[Mention]:
    """
    >>> version_mentions("with CUDA 11.8")
    [Mention(name='CUDA', number='11.8', explicit=False)]
    """
    return [
        Mention(name, number, link != " " or bool(third))
        for name, link, number, third in _MENTION.findall(line)
    ]
