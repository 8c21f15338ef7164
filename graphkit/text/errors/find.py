"""Find error lines in a text."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from graphkit.text.errors.patterns import Pattern

_EXCEPTION = re.compile(r"\b[A-Z]\w{1,40}(?:Error|Exception): (\S.*)")


class ErrorLine(NamedTuple):
    id: str
    signature: str
    line: str


def find_errors(text: str, patterns: Sequence[Pattern] = ()) -> list[ErrorLine]:
    """The errors that a text reports, each once."""
    found: dict[str, ErrorLine] = {}
    if not patterns and "Error" not in text and "Exception" not in text:
        return []
    for line in text.splitlines():
        line = line.strip()[:500]
        if own := next(((p, m) for p in patterns if (m := re.search(p.regex, line))), None):
            key = signature = own[1].expand(own[0].signature)
        elif match := _EXCEPTION.search(line):
            signature = re.sub(r"\S*[/\\]\S*|\d+", "*", match[0])[:120]
            key = " ".join(re.findall("[a-z]+", signature.lower())[1:9])
        else:
            continue
        if key:
            name = blake2b(key.encode(errors="replace"), digest_size=5).hexdigest()
            found.setdefault(name, ErrorLine(name, signature, line))
    return list(found.values())
