"""Find the errors that programs have marked in a text, and choose those worth keeping."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from graphkit.text.errors.generic import is_aftermath
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.readings import ErrorLine, Reading, readings

MAX_ERRORS = 10
MAX_ALIKE = 3

_FROM_BUILD = re.compile(r"rror\s[A-Z]+\d|undefined reference|referenced from|[\d)|]:? ?(?:fatal )?error ?:")
_NAME = re.compile(r"'[^']*'")


def find_errors(text: str, patterns: Sequence[Pattern] = ()) -> list[ErrorLine]:
    """The errors that are marked as such in a text, each once, in the order of their lines.

    >>> find_errors("12:00:01 [worker 3] ValueError: batch 17 has no label. Check your data.")[0].signature
    'ValueError: batch * has no label'
    """
    read = list(readings(text, patterns))
    return worth_keeping(read) if read else []


def worth_keeping(read: Iterable[Reading]) -> list[ErrorLine]:
    """At most MAX_ERRORS distinct errors.

    Since one fault often sets off a run of errors, at most MAX_ALIKE come from a compiler or linker, or
    differ only in a name. Warnings, and wrappers such as "ld returned 1 exit status", count only in a text
    that reports nothing else.
    """
    causes: dict[str, ErrorLine] = {}
    aftermath: list[ErrorLine] = []
    alike: Counter[str] = Counter()
    for error, _, mark in read:
        if error.id in causes:
            continue
        if mark != "own" and is_aftermath(error.signature):
            aftermath = aftermath or [error]
            continue
        family = "build" if _FROM_BUILD.search(error.line) else _NAME.sub("", error.signature)
        alike[family] += 1
        if mark == "own" or alike[family] <= MAX_ALIKE:
            causes[error.id] = error
        if len(causes) == MAX_ERRORS:
            break
    return list(causes.values()) or aftermath
