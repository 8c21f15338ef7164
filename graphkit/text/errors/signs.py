"""The signs by which a stretch of a question is judged to be its main error. weights.json weighs them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from graphkit.text.errors.generic import is_aftermath, is_generic
from graphkit.text.errors.line_kinds import CHAT, COMPLAINT, FAILURE, plain
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.readings import Reading
from graphkit.text.errors.spans import ANNOUNCES, Span, line_before
from graphkit.text.errors.stock import CODE, HTTP, SYSTEM

_WORD = re.compile(r"[a-z]{3,}")
# Words that are rare in what programs print.
_PERSONAL = frozenset(
    "i we our my me us im ive it its this these that there they so but also just really very still even now"  # noqa: SIM905
    " then again how why what which where when while after if because though however would could should"
    " issue issues problem problems help question get gets getting got trying tried try want need know think"
    " seems seem like same some something anything any works working work fine error errors following below"
    " above here am have do did using".split()
) - {"could", "should", "error"}
_COURTESY = re.compile(r"(?i)[.!] (?:please|try|check|make sure)\b.*")  # as dialogs end
_IN_TEXT = {
    "opens as a program does": r"^\W*(?:Fail(?:ed)? to|Could ?n[o']t|Can ?no?t|Can't|No |Invalid|Un[a-z]+ )",
    "holds a name from code": r"[a-z][A-Z][a-z]|\w_\w|::|\w\(|\w\.[a-z]{1,4}\b|\w/\w+/",
    "quotes a name": r"""['"][^'" ]+['"]""",
    "has a colon inside": r"\S: \S",
    "begins with a capital": r"^\W*[A-Z]",
    "asks": r"\?\W*$",
    "ends in a colon": r":\W*$",
    "looks like source code": r"[;{]$|^[\w.]+ ?= ?\S|^(?://|#|/\*|<\w|return )|\);",
    "speaks of an error": r"(?i)\w (?:error|exception)s?\b(?!:| occ| -?\d)|^error (?:[io]n|with|when)\b",
    "is a warning": r"(?i)warn|deprecat|\bnote:",
}
_IN_TEXT_COMPILED = [(name, re.compile(regex)) for name, regex in _IN_TEXT.items()]
_CALLED_BEFORE = re.compile(r"(?i)(?:error|exception|message|msg)s?\b[^.?]{0,30}$")
_SAID_BEFORE = re.compile(
    r"(?i)\b(?:say|said|get|got|receiv|fail|throw|return|show|see|saw|report|complain|giv)\w*\b[^.?]{0,25}$"
)
_CALLED_AFTER = re.compile(r"(?i)\W{0,4}(?:error|exception|message)")
_SUPPOSED = re.compile(r"(?i)\b(?:if|would|should|could|might|will|instead of|rather than)\b[^.?,]{0,50}$")
_FRAME = re.compile(r"File \W.*, line \d|Traceback|^\W*raise\b")


class Signs:
    """The signs of the readings and spans of one question, whose first line is its title."""

    def __init__(self, lines: Sequence[str], read: Sequence[Reading]) -> None:
        marked = (each.error for each in read if each.number > 0)
        self._causes = [
            error.id for error in marked if not (is_generic(error.signature) or is_aftermath(error.signature))
        ]
        self._lines = lines
        self._title = set(_WORD.findall(lines[0].lower()))
        self._body = "".join(lines[1:]).lower()

    def of_reading(self, reading: Reading) -> Iterator[str]:
        signature, number = reading.error.signature, reading.number
        yield from ("marked", f"marked: {reading.mark}")
        yield from ["marked in the title"] * (number == 0)
        yield from ["first marked cause"] * (reading.error.id in self._causes[:1])
        yield from ["marked, and complains"] * bool(COMPLAINT.search(signature))
        if any(_FRAME.search(line) for line in self._lines[max(1, number - 3) : number]):
            yield "ends a traceback"
        if CHAT.search(plain(reading.error.line)):
            yield "marked in prose"
        if "Warning" in signature:
            yield "is a warning"
        yield from self._of_any(signature, number)

    def of_span(self, span: Span) -> Iterator[str]:
        yield span.shape
        yield from [f"{span.shape} in the title"] * (span.number == 0)
        yield from _of_text(span.text)
        before = span.before[-80:]
        if _CALLED_BEFORE.search(before) or _CALLED_AFTER.match(span.after):
            yield "called an error"
        if _SAID_BEFORE.search(before):
            yield "said to be shown"
        if span.shape == "introduced" and before.rstrip()[-1:] in ":-(—–…":
            yield "set off by punctuation"
        if _SUPPOSED.search(before):
            yield "only supposed"
        yield from self._of_any(span.text, span.number)

    def _of_any(self, text: str, number: int) -> Iterator[str]:
        lower = text.lower()
        yield "any"
        if is_generic(text):
            yield "generic, beside a cause" if self._causes else "generic, with no cause marked"
        if SYSTEM.search(lower) or HTTP.search(lower) or CODE.search(text):
            yield "holds a stock phrase"
        if number == 0:
            yield from ["repeated in the post"] * (lower.strip(" .!?") in self._body)
            yield from ["the post speaks of an error"] * ("error" in self._body)
            return
        words = set(_WORD.findall(lower)) - {"error", "the"}
        if len(words & self._title) >= max(2, min(4, len(words) / 2)):
            yield "echoed in the title"
        if level := split_prefix(plain(self._lines[number][:300]))[0]:
            yield f"log level: {level}"
        if ANNOUNCES.search(before := line_before(self._lines, number)):
            yield "announced"
            yield from ["announced as an error"] * ("error" in before.lower())


@lru_cache(maxsize=1024)
def _of_text(text: str) -> list[str]:
    signs = [name for name, regex in _IN_TEXT_COMPILED if regex.search(text)]
    words = _COURTESY.sub("", text).lower().replace("'", "").split()
    personal = sum(word.strip('.,:;?!()"') in _PERSONAL for word in words)
    signs += ["a personal word"] * (personal >= 1) + ["two personal words"] * (personal >= 2)
    signs += ["four personal words"] * (personal >= 4) + ["a person speaks"] * bool(CHAT.search(text))
    signs += ["under three words"] * (len(words) < 3) + ["over twenty words"] * (len(words) > 20)
    return signs + ["complains"] * bool(COMPLAINT.search(text)) + ["fails"] * bool(FAILURE.search(text))
