"""Find many short phrases in a text at once, cheaply enough to run on every post."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

_LOWER = bytes(
    ord(char.lower() if char in string.ascii_letters + string.digits else " ")
    for char in map(chr, range(256))
)


def flatten(text: str) -> bytes:
    """A text in lower case, with a space for all but ASCII letters and digits. Positions are kept."""
    return text.encode("ascii", "replace").translate(_LOWER)


_needle = cache(flatten)


class Cues:
    """Phrases, indexed by their longest word, so that one pass over a text's words rules out nearly all.

    >>> Cues(["bad file", "no route"]).within(flatten("A BAD_FILE, and no way out"))
    ['bad file']
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_word: dict[bytes, list[tuple[bytes, str]]] = defaultdict(list)
        for phrase in sorted(set(phrases)):
            flat = flatten(phrase)
            self._by_word[max(flat.split(), key=len)].append((flat, phrase))
        self._words = frozenset(self._by_word)

    def within(self, flat: bytes) -> list[str]:
        """The phrases that a flattened text holds, in no fixed order."""
        words = self._words.intersection(flat.split())
        if not words:
            return []
        return [phrase for word in words for needle, phrase in self._by_word[word] if needle in flat]


def places(phrase: str, flat: bytes) -> Iterator[int]:
    """Each position at which a phrase begins in a flattened text."""
    needle = _needle(phrase)
    at = flat.find(needle)
    while at >= 0:
        yield at
        at = flat.find(needle, at + len(needle))
