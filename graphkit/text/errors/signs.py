"""The signs by which a stretch of a question is judged to be its main error. weights.json weighs them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from graphkit.text.errors.cues import Caseless
from graphkit.text.errors.generic import is_cause, is_generic
from graphkit.text.errors.line_kinds import CHAT, COMPLAINT, FAILURE, personal_words, plain
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.readings import Reading
from graphkit.text.errors.spans import Span, announcement
from graphkit.text.errors.stock import stock_phrase

_WORD = re.compile(r"[a-z]{3,}")
_IN_TEXT: dict[str, re.Pattern[str] | Caseless] = {
    "opens as a program does": re.compile(
        r"^\W*(?:Fail(?:ed)? to|Could ?n[o']t|Can ?no?t|Can't|No |Invalid|Un[a-z]+ |Attempt|Expected)"
    ),
    "holds a name from code": re.compile(
        r"[A-Z_(./:](?:(?<=[a-z][A-Z])[a-z]|(?<=\w_)\w|(?<=::)|(?<=\w\()|(?<=\w\.)[a-z]{1,4}\b|(?<=\w/)\w+/)"
    ),
    "quotes a name": re.compile(r"""['"][^'" ]+['"]"""),
    "has a colon inside": re.compile(r": (?<=\S: )\S"),
    "begins with a capital": re.compile(r"^\W*[A-Z]"),
    "begins in mid-sentence": re.compile(r"^[a-z]+ [a-z]+ "),
    "addresses the user": re.compile(r"[Yy]our?\b"),
    "asks": re.compile(r"\?\W*$"),
    "ends in a colon": re.compile(r":\W*$"),
    "looks like source code": re.compile(
        r"^(?:[\w.]+(?:, \w+)* ?= ?\S|//|#|/\*|<\w|return |.*(?:[;{]$|\);|%[ds]\b))"
    ),
    "speaks of an error": Caseless(
        r"\ (?:error|exception)s?\b(?!:|\ occ|\ -?\d)|^error\ (?:[io]n|with|when)\b"
    ),
    "is a field of a form": re.compile(r"^[A-Z][a-z]+(?: [a-z]+){0,3}: \S+(?: \S+){0,2}$"),
    "is a warning": Caseless(r"warn|deprecat|note:"),
    "complains": COMPLAINT,
    "fails": FAILURE,
}
_CALLED_BEFORE = Caseless(r"(?:error|exception|message|msg)s?\b[^.?]{0,30}$")
_SAID_BEFORE = Caseless(
    r"\b(?:say|said|get|got|receiv|fail|throw|return|show|see|saw|report|complain|giv)\w*\b[^.?]{0,25}$"
)
_CALLED_AFTER = Caseless(r"^\W{0,4}(?:error|exception|message)")
_FRAME = re.compile(r"File \W.*, line \d|Traceback|^\W*raise\b")
_WEIGHED_APART = ("log level: error", "generic, beside a cause")
_SENTENCE = re.compile(r"(?:The|An?|It|In|On|For|Is|Does|Should) ")
_CAUSED = "Caused by"


class Signs:
    """The signs of the readings and spans of one question, whose first line is its title."""

    def __init__(self, lines: Sequence[str], read: Sequence[Reading]) -> None:
        self._last_caused = max((each.number for each in read if _CAUSED in each.error.line[:60]), default=0)
        self._lines = lines
        marked = (each.error for each in read if each.number >= max(1, self._last_caused))
        causes = [each for each in marked if is_cause(each.signature)]
        titled = [each for each in causes[:20] if self._echo(each.signature) == 2]
        self._first = next((each.id for each in titled + causes), None)

    def of_reading(self, reading: Reading) -> Iterator[str]:
        signature, number = reading.error.signature, reading.number
        yield from ("marked", f"marked: {reading.mark}")
        yield from ["marked in the title"] * (number == 0)
        yield from ["first cause, or the one in the title"] * (reading.error.id == self._first)
        yield from ["has its cause below"] * (0 < number < self._last_caused)
        yield from ["marked, and complains"] * bool(COMPLAINT.search(signature))
        if any(_FRAME.search(line) for line in self._lines[max(1, number - 3) : number]):
            yield "ends a traceback"
        if CHAT.search(plain(self._lines[number])):
            yield "marked in prose"
        if "Warning" in signature or "warning" in reading.error.line[:40].lower():
            yield "is a warning"
        yield "any"
        for sign in self._of_place(signature, number):
            yield f"marked, {sign}" if sign in _WEIGHED_APART else sign

    def of_span(self, span: Span) -> Iterator[str]:
        yield from ("any", span.shape)
        yield from [f"{span.shape} in the title"] * (span.number == 0)
        signs = [*_of_text(span.text), *self._of_place(span.text, span.number)]
        if span.shape != "whole":
            signs += _of_neighbours(span)
        elif span.number and not any(sign.startswith(("announced", "log level")) for sign in signs):
            yield "nothing points to it"
        if "called an error" not in signs and "announced as an error" not in signs:
            yield from ["opens as a sentence does"] * bool(_SENTENCE.match(span.text))
        elif not {"a personal word", "speaks of an error", "ends in a colon", "asks"} & set(signs):
            yield from [f"{span.shape}, pointed at, impersonal and alone"] * self._ends_the_paste(span.number)
        yield from signs

    def _ends_the_paste(self, number: int) -> bool:
        """Whether a person speaks after this line, or nobody."""
        after = next((plain(line) for line in self._lines[number + 1 : number + 4] if line.strip()), "")
        return not after or after.endswith("?") or personal_words(after) > 1 or bool(CHAT.search(after))

    @cached_property
    def _title(self) -> set[str]:
        return set(_WORD.findall(self._lines[0].lower()))

    @cached_property
    def _body(self) -> str:
        return "".join(self._lines[1:]).lower()

    def _echo(self, text: str) -> int:
        """How far the title repeats a text's words: 0 for hardly, 1 for in part, 2 for mostly."""
        words = set(_WORD.findall(text.lower())) - {"error", "the"}
        shared = len(words & self._title)
        return (shared >= max(2, min(4, len(words) / 2))) + (shared >= max(2, len(words) * 0.7))

    def _of_place(self, text: str, number: int) -> Iterator[str]:
        lower = text.lower()
        yield from (f"among over {size} lines" for size in (10, 40) if len(self._lines) > size)
        if is_generic(text):
            yield "generic, beside a cause" if self._first else "generic, with no cause marked"
        if stock_phrase(text):
            yield "holds a stock phrase"
        if number == 0:
            yield from ["repeated in the post"] * (lower.strip(" .!?") in self._body)
            yield from ["the post speaks of an error"] * ("error" in self._body)
            return
        yield from ["echoed in the title", "mostly in the title"][: self._echo(text)]
        if level := split_prefix(plain(self._lines[number]))[0]:
            yield f"log level: {level}"
        if before := announcement(self._lines, number):
            yield "announced"
            yield from ["announced as an error"] * ("error" in before.lower())


def _of_neighbours(span: Span) -> Iterator[str]:
    before = span.before[-50:]
    if _CALLED_BEFORE.search(before) or _CALLED_AFTER.search(span.after[:20]):
        yield "called an error"
    if _SAID_BEFORE.search(before):
        yield "said to be shown"
    if span.shape == "introduced" and before.rstrip()[-1:] in ":-(—–…":
        yield "set off by punctuation"


@lru_cache(maxsize=1024)
def _of_text(text: str) -> list[str]:
    signs = [name for name, regex in _IN_TEXT.items() if regex.search(text)]
    size, personal = len(text.split()), personal_words(text)
    signs += ["a personal word"] * (personal >= 1) + ["two personal words"] * (personal >= 2)
    return signs + ["under three words"] * (size < 3) + ["over twenty words"] * (size > 20)
