"""The errors of a question, and the main one.

The candidates are the errors that a program has marked, and the spans that may be unmarked messages. A
conditional logit (McFadden, 1974) chooses one of them, or none: each scores the sum of its signs' weights,
and none scores 0. benchmarks/fit_errors.py fits the weights.
"""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from graphkit.text.errors.candidates import split_lines
from graphkit.text.errors.find import MAX_ERRORS, worth_keeping
from graphkit.text.errors.generic import is_cause
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.readings import ErrorLine, Reading, readings, signature_of
from graphkit.text.errors.signs import Signs
from graphkit.text.errors.spans import Span, spans

WEIGHTS: dict[str, float] = json.loads(files("graphkit.text.errors").joinpath("weights.json").read_bytes())
MAX_MARKED = 30
_OWN = 100.0  # A forum's own pattern outweighs all signs.


class Candidate(NamedTuple):
    found: Reading | Span
    signs: list[str]

    def score(self) -> float:
        return _OWN if "marked: own" in self.signs else sum(WEIGHTS.get(sign, 0) for sign in self.signs)

    def error(self) -> ErrorLine | None:
        if isinstance(self.found, Reading):
            return self.found.error
        signature = signature_of(self.found.text)
        return ErrorLine.of(signature, self.found.text) if signature else None


class Scored(NamedTuple):
    """An error of a question. With a score above 0 it may be the main one. `marked` is by a program."""

    error: ErrorLine
    score: float
    marked: bool


def question_errors(title: str, body: str, patterns: Sequence[Pattern] = ()) -> list[Scored]:
    """The marked errors of a question in the order of their lines, and then its best other candidate.

    >>> question_errors("No pen", 'It only says "the nib is not seated" when I draw.')[0].error.signature
    'the nib is not seated'
    """
    text = _joined(title, body)
    read = list(readings(text, patterns))
    if not (rivals := list(_candidates(text, read, patterns))):
        return []
    ranked = sorted(((c.score(), c) for c in rivals), key=lambda pair: -pair[0])
    best: dict[str, Scored] = {}
    for score, candidate in ranked:
        marked = isinstance(candidate.found, Reading)
        if (marked or (score > 0 and not best)) and (error := candidate.error()):
            best.setdefault(error.id, Scored(error, score, marked and candidate.found.number > 0))
    kept = [best.get(error.id, Scored(error, 0, True)) for error in worth_keeping(read)]
    main = [each for each in list(best.values())[:1] if each.score > 0 and each not in kept]
    return kept[: MAX_ERRORS - len(main)] + main


def candidates(title: str, body: str) -> list[Candidate]:
    """All that `question_errors` chooses from."""
    text = _joined(title, body)
    return list(_candidates(text, list(readings(text)), ()))


def _joined(title: str, body: str) -> str:
    """The title as the first line, far enough from the body for no message to run on into it."""
    return f"{' '.join(title.split())}\n.\n{body}"


def _candidates(text: str, read: Sequence[Reading], patterns: Sequence[Pattern]) -> Iterator[Candidate]:
    lines = split_lines(text)
    signs, seen = Signs(lines, read), set[tuple[str, bool]]()
    for reading in read:
        key = reading.error.id, reading.number == 0
        if key not in seen and (len(seen) < MAX_MARKED or reading.mark == "own"):
            seen.add(key)
            yield Candidate(reading, list(signs.of_reading(reading)))
    if any(
        each.number and each.mark in ("named", "known") and is_cause(each.error.signature) for each in read
    ):
        return  # No span would win, and whole logs are slow to search.
    for span in spans(text, {reading.number for reading in read}):
        if first_match(patterns, lines[span.number]) is None:
            yield Candidate(span, list(signs.of_span(span)))
