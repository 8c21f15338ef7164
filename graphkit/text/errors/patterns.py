"""Rules of a forum's own, tried before the built-in ones."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec

from graphkit.text.typography import as_typed, regex_as_typed


class Pattern(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    r"""A line in which `regex` is found reports `signature` or, with `ignore`, nothing.

    The signature may hold the regex's groups, as `\1` or `\g<name>`.
    """

    regex: str
    signature: str = ""
    ignore: bool = False

    def __post_init__(self) -> None:
        if bool(self.signature.strip()) == self.ignore:
            raise ValueError("give either a `signature` or `ignore = true`")
        try:
            compiled = re.compile(self.regex)
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"`regex` is not a regular expression: {error}") from None
        if compiled.search(""):
            raise ValueError("`regex` matches the empty string, and so every line")
        try:
            compiled.sub(self.signature, "")
        except (re.error, IndexError) as error:
            raise ValueError(f"`signature` does not fit `regex`: {error}") from None


def first_match(patterns: Sequence[Pattern], line: str) -> str | None:
    """The signature from the first pattern found in a line: "" to ignore the line, None if none is found.

    No-break spaces, curly quotes and their kind, in the pattern or in the line, also match the plain ones.
    """
    if not patterns:
        return None
    line = line.rstrip("\r\n")
    typed = as_typed(line)
    for pattern in patterns:
        exact, plain = _compiled(pattern.regex)
        if found := exact.search(line) or ((plain != exact or typed != line) and plain.search(typed)):
            return " ".join(found.expand(pattern.signature).split())
    return None


@cache
def _compiled(regex: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(regex), regex_as_typed(re.compile(regex))
