"""Reads the lines on which a program has marked an error, by rule."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import Literal, NamedTuple

from graphkit.text.errors.candidates import CUES, candidate_lines, split_lines
from graphkit.text.errors.cues import flatten
from graphkit.text.errors.keys import error_id, words_of
from graphkit.text.errors.line_kinds import CHAT, is_source, plain, without_denials
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.masks import mask
from graphkit.text.errors.messages import EXCEPTION, GENERIC, LINES_AHEAD, Message, read_message
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.statuses import SIGNAL_CUES, signal_signature, status_signature
from graphkit.text.errors.stock import stock_signature
from graphkit.text.errors.wordings import known_signature
from graphkit.text.phrasing import shortened
from graphkit.text.secrets import without_secrets

MAX_QUOTED = 500
MAX_SIGNATURE = 200

# Signatures that say nothing at all.
_NOISE = re.compile(
    r"Traceback|During handling|The above exception|Configuring incomplete|recipe for target"
    r"|^(?:\S*make\S*|ninja): (?!.*No (?:rule|targets))|errors? (?:generated|emitted)"
    r"|[Cc]ompilation terminated"
    r"|standard error$|following (?:error|exception)s?$|completed with errors$|^Errors? occurred$|^exit code"
    r"|^(?:Please s|[Ss])ee .{0,30}\b(?:console|logs?|output|above|below)\b|not a problem with"
)
# Where the exception follows its `raise` in a traceback that has lost its line ends.
_RAISED = re.compile(r"""["'\w]\) (?=[\w.]+(?:Error|Exception): )""")
_TIME = re.compile(r":\d\d:\d\d[.,\d]*")
_SENTENCE_GAP = re.compile(r"(?<=[a-z)][.?!]) +(?=[A-Z])")

#: What vouches for an error: a forum's own pattern, an exception's name or a compiler's code, a label such
#: as "error:", a known wording or status, the name of a signal, or only the shape of the line.
Mark = Literal["own", "named", "labelled", "known", "signal", "shaped"]


class ErrorLine(NamedTuple):
    """One error in a text. `id` is the same wherever the error is reported; `line` is as it was pasted."""

    id: str
    signature: str
    line: str

    @classmethod
    def of(cls, signature: str, pasted: str) -> "ErrorLine":
        signature = without_secrets(signature)
        return cls(error_id(signature), signature[:MAX_SIGNATURE], quote(pasted, signature))


class Reading(NamedTuple):
    """An error, the index of its line in `split_lines`, and what vouches for it."""

    error: ErrorLine
    number: int
    mark: Mark


def readings(text: str, patterns: Sequence[Pattern] = ()) -> Iterator[Reading]:
    """The error of each line that has one, in order. A line that a log repeats is read once."""
    candidates = candidate_lines(text)
    if not candidates and not patterns:
        return
    lines, unread, seen = split_lines(text), 0, set[str]()
    for number in range(len(lines)) if patterns else candidates:
        line = lines[number]
        if (own := first_match(patterns, line)) is not None:
            if own:
                yield Reading(ErrorLine.of(own, line), number, "own")
        elif number >= unread and number in candidates and (key := _TIME.sub("", line)) not in seen:
            following = lines[number + 1 : number + 1 + LINES_AHEAD]
            signature, mark, used = _signature(line, candidates[number], following)
            seen.update([key] * (not used))
            if signature and not any(first_match(patterns, more) is not None for more in following[:used]):
                unread = number + 1 + used
                pasted = " ".join(part.strip() for part in (line, *following[:used]) if part.strip())
                yield Reading(ErrorLine.of(signature, pasted), number, mark)


def signature_of(message: str) -> str:
    """The signature of a plain text that is taken to be an error's message, or "" if it says too little."""
    return _masked(Message("error", message, 0))


def quote(line: str, signature: str) -> str:
    """A pasted line, without secrets, and without what a person says before or after the message.

    Of a line that is too long to store, it is the part around that word.
    """
    line, word = without_secrets(line.strip()), max(re.findall(r"\w*", signature), key=len)
    gaps = [gap.end() for gap in _SENTENCE_GAP.finditer(line, 0, max(0, line.find(word)) + 1)]
    if gaps and CHAT.search(plain(line[: gaps[-1]])):
        line = line[gaps[-1] :]
    line = _without_chat(line, signature)
    if len(line) <= MAX_QUOTED:
        return line
    at = line.find(word)
    rest = line if at < MAX_QUOTED * 3 // 4 else "…" + line[at - MAX_QUOTED // 4 :]
    return shortened(rest, MAX_QUOTED)


def _without_chat(line: str, signature: str) -> str:
    """From the signature's first word, and up to the end of its sentence, where a person speaks beyond."""
    found = [at for at in map(line.find, re.findall(r"\w{3,}", signature)) if at >= 0]
    if not found or found[0] != min(found) or not CHAT.search(plain(line)):
        return line
    if (gap := _SENTENCE_GAP.search(line, max(found))) and CHAT.search(plain(line[gap.end() :])):
        line = line[: gap.start()]
    start = line.rfind(" ", 0, found[0]) + 1
    return line[start:] if CHAT.search(plain(line[:start])) else line


def _signature(pasted: str, cues: Set[str], following: Sequence[str]) -> tuple[str, Mark, int]:
    """The signature of a line, or "", its mark, and how many of the following lines belong to it."""
    line = plain(pasted)
    level, rest = split_prefix(line)
    if is_source(rest):
        if not (raised := _RAISED.search(rest)):
            return "", "shaped", 0
        line = rest = rest[raised.end() :]
    message = read_message(rest, level, following) or Message("", "", 0)
    if message.more_lines:
        line = " ".join([line, *(split_prefix(plain(more))[1] for more in following[: message.more_lines])])
        line = " ".join(line.split())
        cues = set(CUES.within(flatten(line)))
    signature, mark = _known(line, cues)
    if signature and not message.kind:
        signature, mark = _known(without_denials(line), cues)
    if message.kind:
        mark = "labelled" if message.kind == "error" else "named"
    return signature or _masked(message), mark, message.more_lines


def _known(line: str, cues: Set[str]) -> tuple[str, Mark]:
    if signature := status_signature(line) or known_signature(line, cues):
        return signature, "known"
    signature = signal_signature(line) if cues & SIGNAL_CUES else ""
    return signature, "signal" if signature else "shaped"


@lru_cache(maxsize=4096)
def _masked(message: Message) -> str:
    """A message's signature by the general rules, or "" where too little is left to tell it from others."""
    if not message.kind and not message.text:
        return ""
    if message.kind in ("", "error") and len(message.text) < 60 and (stock := stock_signature(message.text)):
        return stock
    core = mask(message.text)
    words = words_of(core)
    if _NOISE.search(core) or CHAT.match(core):
        return ""
    if message.kind in ("", "error"):
        if message.kind and re.fullmatch(EXCEPTION, core):
            return _masked(Message(core, "", 0))
        enough = 2 if message.kind and words[:1] != ["cannot"] else 3
        return core if len(words) >= enough and not CHAT.search(core) else ""
    if not words:
        return "" if GENERIC.fullmatch(message.kind) else message.kind
    return f"{message.kind}: {core}"
