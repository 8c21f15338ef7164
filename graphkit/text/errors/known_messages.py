"""Recognise a message with no mark of an error, because the forum has reported it with one elsewhere."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from graphkit.text.errors.candidates import split_lines
from graphkit.text.errors.cues import searcher, squeeze
from graphkit.text.errors.find import MAX_ERRORS, find_errors
from graphkit.text.errors.keys import split_kind, words_of
from graphkit.text.errors.line_kinds import COMPLAINT, is_source, plain
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.masks import mask_sentence
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.readings import ErrorLine, quote

#: Fewer words, such as "could not load the file", are as likely to be a person's own.
MIN_WORDS = 4
MIN_LETTERS = 24

_MASKED = re.compile(r"\w*\*\w*")
_OPENING_QUOTE = re.compile(r"""(?<!\w)['"(](?=\w+ \w+ )""")  # It would mask the whole message.


class _Known(NamedTuple):
    id: str
    signature: str
    phrase: str
    runs: list[bytes]  # Its letters between masks, as `squeeze` gives them, the longest run first.


def phrase_of(signature: str) -> str:
    """The words of a signature's message, with a space before and after each."""
    return _spaced(split_kind(signature)[1])


class KnownMessages:
    """The messages of known errors (id, signature) that are long enough to recognise.

    >>> known = KnownMessages([("1", "OSError: palette has * colours but no background")])
    >>> [error.id for error in known.find("Why 'palette has 12 colours but no background'?")]
    ['1']
    """

    def __init__(self, errors: Iterable[tuple[str, str]]) -> None:
        self._known: list[_Known] = []
        for error_id, signature in errors:
            kind, message = split_kind(signature)
            phrase = _spaced(message)
            size = len(phrase.split())
            is_long = size >= MIN_WORDS and len(phrase) - size > MIN_LETTERS
            runs = sorted(map(squeeze, _MASKED.split(message)), key=len, reverse=True)
            if is_long and runs[0] and (kind or COMPLAINT.search(message)):
                self._known.append(_Known(error_id, signature, phrase, runs))
        self._known.sort(key=lambda known: (-len(known.phrase), known.id))
        self._search = searcher([known.runs[0] for known in self._known])

    def find(
        self, text: str, patterns: Sequence[Pattern] = (), reported: Container[str] = ()
    ) -> list[ErrorLine]:
        """The known messages that stand word for word on lines of a text that report nothing by themselves.

        Of two that overlap, the longer counts. Ids that are already `reported` are not looked for.
        """
        likely = [known for known in self._spelt_in(text) if known.id not in reported]
        if not likely:
            return []
        found: dict[str, ErrorLine] = {}
        for line in dict.fromkeys(split_lines(text)):
            letters = squeeze(line)
            here = [known for known in likely if known.runs[0] in letters and known.id not in found]
            if not here or not _is_open(line, patterns):
                continue
            words = _spaced(mask_sentence(_OPENING_QUOTE.sub("", plain(line))))
            for known in here:
                if known.phrase in words:
                    words = words.replace(known.phrase, " | ")
                    found[known.id] = ErrorLine(known.id, known.signature, quote(line, known.signature))
        return list(found.values())[:MAX_ERRORS]

    def _spelt_in(self, text: str) -> list[_Known]:
        """The messages whose letters a text holds, longest first. A cheap test that few texts pass."""
        letters = squeeze(text)
        found = (self._known[index] for index in sorted(self._search(letters)))
        return [known for known in found if all(run in letters for run in known.runs[1:])]


def _spaced(masked: str) -> str:
    return f" {' '.join(words_of(masked))} "


def _is_open(line: str, patterns: Sequence[Pattern]) -> bool:
    """Whether a line could be an error, though no rule has claimed it."""
    level, rest = split_prefix(plain(line))
    is_ruled_out = level == "info" or is_source(rest) or first_match(patterns, line) is not None
    return not is_ruled_out and not find_errors(line)
