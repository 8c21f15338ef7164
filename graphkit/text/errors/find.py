"""Find the errors that a text reports, and choose those worth keeping."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from graphkit.text.errors.candidates import CUES, candidate_lines, split_lines
from graphkit.text.errors.cues import flatten
from graphkit.text.errors.keys import error_id, words_of
from graphkit.text.errors.line_kinds import CHAT, is_source, plain
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.masks import mask
from graphkit.text.errors.messages import GENERIC, LINES_AHEAD, Message, read_message
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.statuses import SIGNAL_CUES, signal_signature, status_signature
from graphkit.text.errors.wordings import known_signature

MAX_ERRORS = 10
MAX_ALIKE = 3
MAX_QUOTED = 500
MAX_SIGNATURE = 200

# Signatures that say little more than that something before them went wrong.
_AFTERMATH = re.compile(
    r"ld returned|linker command failed|unresolved externals|multiply defined symbols|Error\(s\) in loading"
    r"|Graph execution error|Caught \w+ in |subprocess-exited|CalledProcessError|Command (?:errored|failed)"
    r"|exited with code|failed with exit|exit abnormally|[Bb]uild (?:failed|stopped)|SIGABRT|^\w*Warning"
)
# And those that say nothing at all.
_NOISE = re.compile(
    r"Traceback|During handling|The above exception|Configuring incomplete|recipe for target"
    r"|^(?:\S*make\S*|ninja): |errors? (?:generated|emitted)|[Cc]ompilation terminated|standard error$"
    r"|following (?:error|exception)s?$|completed with errors$|^Errors? occurred$|^exit code"
    r"|^(?:Please s|[Ss])ee .{0,30}\b(?:console|logs?|output|above|below)\b"
)
_FROM_BUILD = re.compile(r"rror\s[A-Z]+\d|undefined reference|referenced from|[\d)|]:? ?(?:fatal )?error ?:")
# Where the exception follows its `raise` in a traceback that has lost its line ends.
_RAISED = re.compile(r"""["'\w]\) (?=[\w.]+(?:Error|Exception): )""")
_NAME = re.compile(r"'[^']*'")


class ErrorLine(NamedTuple):
    """One error in a text. `id` is the same wherever the error is reported; `line` is as it was pasted."""

    id: str
    signature: str
    line: str


def find_errors(text: str, patterns: Sequence[Pattern] = ()) -> list[ErrorLine]:
    """The errors that a text reports, each once, in the order of their lines.

    At most MAX_ERRORS are kept. Since one fault often sets off a run of errors, at most MAX_ALIKE come from a
    compiler or linker, or differ only in a name. Warnings, and lines such as "ld returned 1 exit status",
    count only in a text that reports nothing else.

    >>> find_errors("12:00:01 [worker 3] ValueError: batch 17 has no label. Check your data.")[0].signature
    'ValueError: batch * has no label'
    """
    candidates = candidate_lines(text)
    if not candidates and not patterns:
        return []
    causes: dict[str, ErrorLine] = {}
    aftermath: list[ErrorLine] = []
    alike: Counter[str] = Counter()
    for error, is_own in _read_lines(split_lines(text), candidates, patterns):
        if error.id in causes:
            continue
        if not is_own and _AFTERMATH.search(error.signature):
            aftermath = aftermath or [error]
            continue
        family = "build" if _FROM_BUILD.search(error.line) else _NAME.sub("", error.signature)
        alike[family] += 1
        if is_own or alike[family] <= MAX_ALIKE:
            causes[error.id] = error
        if len(causes) == MAX_ERRORS:
            break
    return list(causes.values()) or aftermath


def _read_lines(
    lines: list[str], candidates: dict[int, set[str]], patterns: Sequence[Pattern]
) -> Iterator[tuple[ErrorLine, bool]]:
    """Each line's error, and whether one of the forum's own patterns named it."""
    unread = 0
    for number in range(len(lines)) if patterns else candidates:
        line = lines[number]
        if (own := first_match(patterns, line)) is not None:
            if own:
                yield ErrorLine(error_id(own), own[:MAX_SIGNATURE], quote(line, own)), True
        elif number >= unread and number in candidates:
            following = lines[number + 1 : number + 1 + LINES_AHEAD]
            signature, used = _signature(line, candidates[number], following)
            if signature and not any(first_match(patterns, more) is not None for more in following[:used]):
                unread = number + 1 + used
                pasted = " ".join(part.strip() for part in (line, *following[:used]) if part.strip())
                yield (
                    ErrorLine(error_id(signature), signature[:MAX_SIGNATURE], quote(pasted, signature)),
                    False,
                )


def quote(line: str, signature: str) -> str:
    """A pasted line or, if it is too long to store, the part of it around the signature's longest word."""
    line = line.strip()
    if len(line) <= MAX_QUOTED:
        return line
    at = line.find(max(re.findall(r"\w*", signature), key=len))
    rest = line if at < MAX_QUOTED * 3 // 4 else "…" + line[at - MAX_QUOTED // 4 :]
    return rest if len(rest) <= MAX_QUOTED else rest[: MAX_QUOTED - 1] + "…"


def _signature(pasted: str, cues: Set[str], following: Sequence[str]) -> tuple[str, int]:
    """The signature of a line, or "", and how many of the following lines belong to it."""
    line = plain(pasted)
    level, rest = split_prefix(line)
    if is_source(rest):
        if not (raised := _RAISED.search(rest)):
            return "", 0
        line = rest = rest[raised.end() :]
    message = read_message(rest, level, following) or Message("", "", 0)
    if message.more_lines:
        line = " ".join([line, *(split_prefix(plain(more))[1] for more in following[: message.more_lines])])
        line = " ".join(line.split())
        cues = set(CUES.within(flatten(line)))
    signature = status_signature(line) or known_signature(line, cues)
    if not signature and cues & SIGNAL_CUES:
        signature = signal_signature(line)
    return signature or _masked(message), message.more_lines


@lru_cache(maxsize=4096)
def _masked(message: Message) -> str:
    """A message's signature by the general rules, or "" where too little is left to tell it from others."""
    if not message.kind and not message.text:
        return ""
    core = mask(message.text)
    words = words_of(core)
    if _NOISE.search(core) or CHAT.match(core):
        return ""
    if message.kind in ("", "error"):
        enough = 2 if message.kind and words[:1] != ["cannot"] else 3
        return core if len(words) >= enough and not CHAT.search(core) else ""
    if not words:
        return "" if GENERIC.fullmatch(message.kind) else message.kind
    return f"{message.kind}: {core}"
