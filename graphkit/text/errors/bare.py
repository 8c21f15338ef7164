"""Recognise a message with no mark of an error, because the forum has reported it with one elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from graphkit.text.errors.candidates import split_lines
from graphkit.text.errors.cues import flatten
from graphkit.text.errors.find import MAX_ERRORS, ErrorLine, quote
from graphkit.text.errors.keys import split_kind, words_of
from graphkit.text.errors.masks import mask_sentence
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.voices import COMPLAINT, is_source, plain

#: Fewer words, such as "could not load the file", are as likely to be a person's own.
MIN_WORDS = 4
MIN_LETTERS = 24


class _Known(NamedTuple):
    id: str
    signature: str
    spelt: frozenset[bytes]
    phrase: str


def phrase_of(signature: str) -> str:
    """The words of a signature's message, with a space before and after each."""
    return f" {' '.join(words_of(split_kind(signature)[1]))} "


class KnownMessages:
    """The messages that are long enough to recognise, each indexed by its longest three words in a row.

    >>> known = KnownMessages([("1", "OSError: palette has * colours but no background")])
    >>> [error.id for error in known.find("Why 'palette has 12 colours but no background'?")]
    ['1']
    """

    def __init__(self, errors: Iterable[tuple[str, str]]) -> None:
        self._by_anchor: dict[tuple[bytes, ...], list[_Known]] = defaultdict(list)
        for error_id, signature in errors:
            kind, message = split_kind(signature)
            phrase = phrase_of(signature)
            size = len(phrase.split())
            if (
                size < MIN_WORDS
                or len(phrase) - size <= MIN_LETTERS
                or not (kind or COMPLAINT.search(message))
            ):
                continue
            runs = [flatten(run).split() for run in re.split(r"\S*\*\S*", message)]
            anchors = [anchor for run in runs for anchor in _triples(run)]
            if anchors:
                spelt = frozenset(word for run in runs for word in run)
                anchor = max(anchors, key=lambda words: sum(map(len, words)))
                self._by_anchor[anchor].append(_Known(error_id, signature, spelt, phrase))
        self._anchors = frozenset(self._by_anchor)

    def find(self, text: str, patterns: Sequence[Pattern] = ()) -> list[ErrorLine]:
        """The known messages that stand in a text word for word. Of two that overlap, the longer counts."""
        if not self._spelt_in(text):
            return []
        found: dict[str, ErrorLine] = {}
        for line in split_lines(text):
            likely = self._spelt_in(line)
            if not likely or is_source(plain(line)) or first_match(patterns, line) is not None:
                continue
            # People put a message in quotes, which would mask it whole.
            sentence = re.sub(r"""(?<!\w)['"(](?=\w+ \w+ )""", "", plain(line))
            words = f" {' '.join(words_of(mask_sentence(sentence)))} "
            for known in sorted(likely, key=lambda known: (-len(known.phrase), known.id)):
                if known.phrase in words:
                    words = words.replace(known.phrase, " | ")
                    found.setdefault(known.id, ErrorLine(known.id, known.signature, quote(line)))
        return list(found.values())[:MAX_ERRORS]

    def _spelt_in(self, text: str) -> list[_Known]:
        """The messages whose anchor, and each of whose words, a text holds."""
        words = flatten(text).split()
        anchors = self._anchors.intersection(_triples(words))
        if not anchors:
            return []
        present = set(words)
        return [known for anchor in anchors for known in self._by_anchor[anchor] if known.spelt <= present]


def _triples(words: list[bytes]) -> Iterator[tuple[bytes, ...]]:
    return zip(words, words[1:], words[2:], strict=False)
