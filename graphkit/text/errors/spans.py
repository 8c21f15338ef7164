"""The stretches of a question that may be an error's message, though no program's mark says so."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from graphkit.text.errors.cues import Cues, flatten, places
from graphkit.text.errors.line_kinds import COMPLAINT, is_source, plain, without_denials
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.messages import EXCEPTION
from graphkit.text.errors.stock import CODE, HTTP, SYSTEM, SYSTEM_PHRASES

#: Of more lines that are worth a look, as in a whole log, the first and the last half of so many get one.
MAX_LINES = 40
_LONGEST = 400

_ANNOUNCING = "error, errors, exception, message, says, saying, fails, failed, failing, following, get this"
_COMPLAINING = (
    "fail, failure, fatal, err, cannot, can not, can t, could not, couldn t, unable, invalid, unsupported,"
    " unrecognized, undefined, unexpected, not found, no such, not exist, denied, refused, timed out,"
    " timeout, not supported, not allowed, not defined, not a, not valid, no matching, bad gateway,"
    " unauthorized, forbidden, bad request, unavailable, exceeded, exited, terminate, terminating, assertion"
)
_CUES = Cues([*_ANNOUNCING.split(", "), *_COMPLAINING.split(", "), *SYSTEM_PHRASES])

#: A line that announces what the next one holds.
ANNOUNCES = re.compile(
    r"""(?:error|exception|message|\bfail|\bsays?\b|\blogs?\b|\bget|\bgot\b|output|\bshows?\b|\bsee\b|follow)
      [^.?]{0,60}[:…]\W{0,3}$
    | (?:following|below|this|these|such|next)\ (?:\w+\ )?(?:error|exception|message)
    | (?:error|exception|message)s?(?:\ (?:\w+\ ){0,2}(?:below|follows?)\b|\W{0,3}$)""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTATION = re.compile(
    r"""(?<![\w=])(?: "\ ?((?:[^"]|(?<=\ )"[^" ]+"(?=[ .,"]))+)(?:"|$)  # It may quote a name in turn.
    | '((?:[^']|(?<=\w)'(?=\w))+)'(?!\w) )""",
    re.VERBOSE,
)
_INTRODUCTION = re.compile(
    r"""\b(?: (?:error|exception|message|msg)s?(?:\ (?:message|msg|is|was|of|like|that|reads))*
      | says|saying|said|stat(?:es|ing)|tells\ me|complain(?:s|ing)|claims|reports|prints(?:\ out)?
      | throws|returns|shows
      | get|got|getting|receiv(?:e|ed|ing) | (?:fail|crash)(?:e?s|ed|ing)?\ with | following
    )(?:\ that)?(?:\ ?[-:,(—–>…]+\ ?|\.\.+\ ?|\ )(?!(?:an?|the|this|error|message|that|is|was|say)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_END = re.compile(
    r"(?<!\.\.)[.?!](?: |$)"
    r"|,? (?:when(?:ever)?|while|but|and|so|which|even|if|after|every ?time) (?:[Ii]\b|we|it|the|try|using)"
    r"| error(?:\W*$|[,.)]| (?:when|in|on|while|and)\b)"
)
_OPENING = re.compile(r"(?<=[\w,:-] )(?:Failed to|Could not|Couldn't|Cannot|Can't|Unable to|No such) ")
_EXCEPTION = re.compile(rf"\b{EXCEPTION}\b")
_TAG = re.compile(r"(?i)^(?:\[[^\]]{1,20}\]|solved:|help:) *| *[\[(]solved[\])]$")

Shape = Literal["quoted", "introduced", "opening", "stock", "name", "whole"]


class Span(NamedTuple):
    """Part of the line with this index, between `before` and `after`, and why it stands out."""

    shape: Shape
    number: int
    before: str
    text: str
    after: str


def spans(lines: Sequence[str]) -> Iterator[Span]:
    """The spans of a question's lines, the first of which is its title."""
    for number in _worth_a_look(lines):
        line = plain(lines[number])
        level, line = ("", _TAG.sub("", line)) if number == 0 else split_prefix(line)
        if level == "info" or is_source(line):
            continue
        is_announced = bool(ANNOUNCES.search(line_before(lines, number)))
        is_likely = is_announced or level == "error" or COMPLAINT.search(line)
        if is_likely and len(line) <= _LONGEST and not lines[number].lstrip().startswith(("//", "/*")):
            yield Span("whole", number, "", line.strip('"* '), "")
        for shape, start, end in _parts(line):
            if without_denials(line[max(0, start - 80) : start] + "\0").endswith("\0"):
                yield Span(shape, number, line[:start], line[start:end].strip(), line[end:])


def line_before(lines: Sequence[str], number: int) -> str:
    """The end of the last line with words in it, within three lines, but never the title."""
    earlier = (line.strip() for line in lines[max(1, number - 3) : number][::-1])
    return next((line[-150:] for line in earlier if len(line) > 3), "")


def _parts(line: str) -> Iterator[tuple[Shape, int, int]]:
    for found in _QUOTATION.finditer(line):
        start, end = found.span(found.lastindex or 0)
        is_called_error = "error" in line[max(0, start - 25) : start].lower() + line[end : end + 10].lower()
        if " " in line[start:end].strip() and (is_called_error or COMPLAINT.search(line, start, end)):
            yield "quoted", start, end
    for found in _INTRODUCTION.finditer(line):
        start, end = found.end(), _end(line, found.end())
        is_set_off = not found[0][-2:].strip().isalpha()
        if line[start : start + 1] != '"' and (is_set_off or COMPLAINT.search(line, start, end)):
            yield "introduced", start, end
    if opening := _OPENING.search(line, 1):
        yield "opening", opening.start(), _end(line, opening.end())
    stock = HTTP.search(line) or SYSTEM.search(line) or CODE.search(line)
    if stock and not (stock.re is SYSTEM and line[: stock.start()].endswith(": ")):  # the end of a message
        yield "stock", *stock.span()
    if "Error" in line or "Exception" in line:
        yield from (("name", *name.span()) for name in _EXCEPTION.finditer(line))


def _end(line: str, start: int) -> int:
    """Where a message that begins there gives way to a person's words."""
    return ending.start() if (ending := _END.search(line, start)) else len(line)


def _worth_a_look(lines: Sequence[str]) -> list[int]:
    """The title, the lines that complain or speak of an error, and those that they announce."""
    flat, ends = flatten("".join(lines)), list(accumulate(map(len, lines)))
    cued = {bisect_right(ends, at) for cue in _CUES.within(flat) for at in places(cue, flat)}
    unlike = {
        flatten(lines[number][-120:]).translate(None, b"0123456789"): number for number in sorted(cued)[::-1]
    }
    numbers, half = sorted(unlike.values()), MAX_LINES // 2
    chosen = {0, *numbers[:half], *numbers[-half:]}
    for number in sorted(chosen - {0}):
        if ANNOUNCES.search(lines[number].rstrip()[-150:]):
            later = range(number + 1, min(number + 4, len(lines)))
            chosen.update([each for each in later if len(lines[each].strip()) > 3][:1])
    return sorted(chosen)
