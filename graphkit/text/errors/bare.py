"""Recognise a message with no mark of an error, because the forum has reported it with one elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from graphkit.text.errors.candidates import split_lines
from graphkit.text.errors.cues import flatten
from graphkit.text.errors.find import MAX_ERRORS, ErrorLine, find_errors, quote
from graphkit.text.errors.keys import split_kind, words_of
from graphkit.text.errors.logs import split_prefix
from graphkit.text.errors.masks import mask_sentence
from graphkit.text.errors.patterns import Pattern, first_match
from graphkit.text.errors.voices import COMPLAINT, is_source, plain

#: Fewer words, such as "could not load the file", are as likely to be a person's own.
MIN_WORDS = 4
MIN_LETTERS = 24

_MASKED = re.compile(r"\w*\*\w*")
_OPENING_QUOTE = re.compile(r"""(?<!\w)['"(](?=\w+ \w+ )""")  # It would mask the whole message.


class _Known(NamedTuple):
    id: str
    signature: str
    phrase: str
    spelt: frozenset[bytes]  # Its words as `flatten` gives them,
    run: bytes  # and the longest run of them with no mask between.


def phrase_of(signature: str) -> str:
    """The words of a signature's message, with a space before and after each."""
    return _spaced(split_kind(signature)[1])


class KnownMessages:
    """The messages of known errors (id, signature) that are long enough to recognise.

    Each is indexed by its word that is rarest in a sample of the texts to come, which affects only speed.

    >>> known = KnownMessages([("1", "OSError: palette has * colours but no background")])
    >>> [error.id for error in known.find("Why 'palette has 12 colours but no background'?")]
    ['1']
    """

    def __init__(self, errors: Iterable[tuple[str, str]], sample: str = "") -> None:
        usual = Counter(flatten(sample).split())
        self._by_word: dict[bytes, list[_Known]] = defaultdict(list)
        for error_id, signature in errors:
            kind, message = split_kind(signature)
            phrase = _spaced(message)
            size = len(phrase.split())
            is_long = size >= MIN_WORDS and len(phrase) - size > MIN_LETTERS
            runs = [flatten(run).split() for run in _MASKED.split(message)]
            spelt = frozenset(word for run in runs for word in run)
            if is_long and spelt and (kind or COMPLAINT.search(message)):
                run = max(runs, key=len)
                known = _Known(error_id, signature, phrase, spelt, b" ".join(run))
                self._by_word[min(spelt, key=lambda word: (usual[word], -len(word), word))].append(known)
        self._words = frozenset(self._by_word)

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
            flat = b" ".join(flatten(line).split())
            here = [known for known in likely if known.run in flat and known.id not in found]
            if not here or not _is_open(line, patterns):
                continue
            words = _spaced(mask_sentence(_OPENING_QUOTE.sub("", plain(line))))
            for known in here:
                if known.phrase in words:
                    words = words.replace(known.phrase, " | ")
                    found[known.id] = ErrorLine(known.id, known.signature, quote(line, known.signature))
        return list(found.values())[:MAX_ERRORS]

    def _spelt_in(self, text: str) -> list[_Known]:
        """The messages whose words a text holds, longest first. A cheap test that few texts pass."""
        words = flatten(text).split()
        rare = self._words.intersection(words)
        if not rare:
            return []
        present = set(words)
        spelt = [known for word in rare for known in self._by_word[word] if known.spelt <= present]
        flat = b" ".join(words) if spelt else b""
        return sorted((k for k in spelt if k.run in flat), key=lambda k: (-len(k.phrase), k.id))


def _spaced(masked: str) -> str:
    return f" {' '.join(words_of(masked))} "


def _is_open(line: str, patterns: Sequence[Pattern]) -> bool:
    """Whether a line could be an error, though no rule has claimed it."""
    level, rest = split_prefix(plain(line))
    is_ruled_out = level == "info" or is_source(rest) or first_match(patterns, line) is not None
    return not is_ruled_out and not find_errors(line)
