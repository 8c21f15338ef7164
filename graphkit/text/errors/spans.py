"""The stretches of a question that may be an error's message, though no program's mark says so."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence, Set
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from graphkit.text.errors.candidates import split_lines
from graphkit.text.errors.cues import Caseless, Cues, flatten
from graphkit.text.errors.line_kinds import CHAT, COMPLAINT, is_source, personal_words, plain, without_denials
from graphkit.text.errors.logs import Level, split_prefix
from graphkit.text.errors.messages import EXCEPTION
from graphkit.text.errors.stock import STATUS_PHRASES, SYSTEM, SYSTEM_PHRASES, stock_phrase

#: Of more lines that are worth a look, as in a whole log, the first and the last half of so many get one.
MAX_LINES = 40
_LONGEST = 400

_ONLY_ANNOUNCING = frozenset(["log", "logs", "output", "with this", "panicked"])
_TELLING = _ONLY_ANNOUNCING | frozenset(
    "error, errors, exception, message, msg, says, saying, said, complains, fails, failed, failing, crashes"  # noqa: SIM905
    ", get this".split(", ")
)
_COMPLAINING = frozenset(
    "error, exception, fail, fails, failed, failure, fatal, err, cannot, can not, can t, could not, couldn t"  # noqa: SIM905
    ", unable, invalid, unsupported, unrecognized, undefined, unexpected, not found, no such, not exist"
    ", denied, refused, timed out, timeout, not supported, not allowed, not defined, not a, not valid"
    ", no matching, unavailable, exceeded, exited"
    ", terminate, terminating, assertion, not available, not responding, not permitted, attempt to"
    ", only supported, insufficient, illegal, incompatible, been blocked, rejected, must be".split(", ")
) | frozenset([*SYSTEM_PHRASES, *STATUS_PHRASES])
_CUES = Cues(_TELLING | _COMPLAINING)

# How a line announces what the next one holds.
_COLON = re.compile(r"[:…]\W*$")
_BEFORE_COLON = Caseless(
    r"""(?:error|exception|message|output|follow
      | \b(?:fail|get|says?\b|logs?\b|got\b|shows?\b|see\b|with\ this))
      [^.?]{0,60}[:…]\W{0,3}$ | panicked\ at\ """
)
_NAMES_IT = Caseless(
    r"""(?:following|below|this|these|such|next)\ (?:\w+\ )?(?:error|exception|message)
    | (?:error|exception|message)s?(?:\ (?:\w+\ ){0,2}(?:below|follows?)\b|\W{0,3}$|\ using\ \S+$)"""
)
_QUOTATION = re.compile(
    r"""(?<![\w=])(?: "\ ?((?:[^"]|(?<=\ )"[^" ]+"(?=[ .,"]))+)(?:"|$)  # It may quote a name in turn.
    | '((?:[^']|(?<=\w)'(?=\w))+)'(?!\w) )""",
    re.VERBOSE,
)
_CALLED = Caseless(r"error|message|\bsay|complain")
_INTRODUCTION = Caseless(
    r"""\b(?: (?:error|exception|message|msg)s?(?:\ (?:message|msg|is|was|of|like|that|reads))*
      | says|saying|said|stat(?:es|ing)|tells\ me|complain(?:s|ing)|claims|reports|prints(?:\ out)?
      | throws|returns|shows
      | get|got|getting|receiv(?:e|ed|ing) | (?:fail|crash)(?:e?s|ed|ing)?\ with | following
    )(?:\ that)?(?:\ ?[-:,(—–>…]+\ ?|\.\.+\ ?|\ )
    (?!(?:an?|the|this|error|message|that|is|was|says?|saying)\b)"""
)
_END = re.compile(
    r"(?<!\.\.)[.?!](?: |$)"
    r"|,? (?:when(?:ever)?|while|but|and|so|which|even|if|after|every ?time) (?:[Ii]\b|we|it|the|try|using)"
    r"| error(?:\W*$|[,.)]| (?:when|in|on|while|and)\b)"
)
_OPENING = re.compile(r" (?<=[\w,:-] )(?:Failed to|Could not|Couldn't|Cannot|Can't|Unable to|No such) ")
_EXCEPTION = re.compile(rf"\b{EXCEPTION}\b")
_ASKS = re.compile(r"(?:Does|Do|Is|Are|Can|Could|Should|How|What|Why|Where|Has|Have) .*\?$")
_TAG = re.compile(r"(?i)^(?:\[[^\]]{1,20}\]|solved:|help:) *| *[\[(]solved[\])]$")

Shape = Literal["quoted", "introduced", "opening", "stock", "name", "whole"]


class Span(NamedTuple):
    """Part of the line with this index, between `before` and `after`, and why it stands out."""

    shape: Shape
    number: int
    before: str
    text: str
    after: str


def spans(text: str, claimed: Container[int] = ()) -> Iterator[Span]:
    """The spans of a question, whose first line is its title. Claimed lines have none."""
    lines = split_lines(text)
    for number, cues in _worth_a_look(text).items():
        if number in claimed:
            continue
        line = plain(lines[number])
        level, line = split_prefix(line) if number else _untagged(line)
        if level == "info" or is_source(line):
            continue
        if _may_be_whole(line, level, cues) and not lines[number].lstrip().startswith(("//", "/*")):
            yield Span("whole", number, "", line.strip('"* '), "")
        for shape, start, end in _parts(line):
            if without_denials(line[max(0, start - 80) : start] + "\0").endswith("\0"):
                yield Span(shape, number, line[:start], line[start:end].strip(), line[end:])


def announcement(lines: Sequence[str], number: int) -> str:
    """The words that announce a line, or "". They end the last line with words in it, but never the title."""
    earlier = (line.strip() for line in lines[max(1, number - 3) : number][::-1])
    before = next((line[-120:] for line in earlier if len(line) > 3), "")
    return before if _announces(before) else ""


@lru_cache(maxsize=256)
def _announces(ending: str) -> bool:
    if _COLON.search(ending[-4:]) and _BEFORE_COLON.search(ending[-75:]):
        return True
    return ("rror" in ending or "xception" in ending or "essage" in ending) and bool(_NAMES_IT.search(ending))


def _untagged(title: str) -> tuple[Level, str]:
    return "", _TAG.sub("", title)


def _may_be_whole(line: str, level: Level, cues: Set[str]) -> bool:
    """Whether a whole line may be a message: something points to it, and no person is heard in it."""
    if len(line) > _LONGEST:
        return False
    complains = bool(cues & _COMPLAINING) and personal_words(line) < 3
    return (level == "error" or "" in cues or complains) and not (CHAT.search(line) or _ASKS.match(line))


def _parts(line: str) -> Iterator[tuple[Shape, int, int]]:
    for found in _QUOTATION.finditer(line) if '"' in line or " '" in f" {line}" else ():
        start, end = found.span(found.lastindex or 0)
        around = line[max(0, start - 25) : start] + line[end : end + 10]
        if " " in line[start:end].strip() and (_CALLED.search(around) or COMPLAINT.search(line[start:end])):
            yield "quoted", start, end
    for found in _INTRODUCTION.finditer(line):
        start, end = found.end(), _end(line, found.end())
        is_set_off, text = not found[0][-2:].strip().isalpha(), line[start:end]
        if text[:1] != '"' and (is_set_off or COMPLAINT.search(text)) and not CHAT.search(text):
            yield "introduced", start, end
    if opening := _OPENING.search(line):
        yield "opening", opening.start() + 1, _end(line, opening.end())
    stock = stock_phrase(line)
    if stock and not (SYSTEM.search(stock[0]) and line[: stock.start()].endswith(": ")):  # a message's end
        yield "stock", *stock.span()
    if "Error" in line or "Exception" in line:
        yield from (("name", *name.span()) for name in _EXCEPTION.finditer(line))


def _end(line: str, start: int) -> int:
    """Where a message that begins there gives way to a person's words."""
    return ending.start() if (ending := _END.search(line, start)) else len(line)


def _worth_a_look(text: str) -> dict[int, set[str]]:
    """The lines that complain or speak of an error, with their cues. One that is announced has the cue ""."""
    if not (places := _CUES.places(flatten(text))):
        return {}
    lines = split_lines(text)
    cued, ends = defaultdict(set), list(accumulate(map(len, lines)))
    for at, cue in places:
        cued[bisect_right(ends, at)].add(cue)
    unlike = {
        flatten(lines[number][-120:]).translate(None, b"0123456789"): number for number in sorted(cued)[::-1]
    }
    numbers, half = sorted(unlike.values()), MAX_LINES // 2
    chosen = {number: cued[number] for number in numbers[:half] + numbers[-half:]}
    for number in [each for each, cues in chosen.items() if each and not cues.isdisjoint(_TELLING)]:
        if _announces(lines[number].strip()[-120:]):
            later = range(number + 1, min(number + 4, len(lines)))
            for each in [each for each in later if len(lines[each].strip()) > 3][:1]:
                chosen[each] = cued[each] | {""}
    return {number: cues for number, cues in sorted(chosen.items()) if not cues <= _ONLY_ANNOUNCING}
