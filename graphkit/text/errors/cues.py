"""Find many short phrases in a text at once, cheaply enough to run on every post."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

_LOWER = bytes(
    ord(char.lower() if char in string.ascii_letters + string.digits else " ")
    for char in map(chr, range(256))
)
_OTHERS = bytes(byte for byte in range(256) if _LOWER[byte] == ord(" "))


def flatten(text: str) -> bytes:
    """A text in lower case, with a space for all but ASCII letters and digits. Positions are kept."""
    return text.encode("ascii", "replace").translate(_LOWER)


_needle = cache(flatten)


def squeeze(text: str) -> bytes:
    """Only the ASCII letters and digits of a text, in lower case."""
    return text.encode("ascii", "ignore").translate(_LOWER, _OTHERS)


def searcher(needles: list[bytes]) -> Callable[[bytes], set[int]]:
    """The function from a text to the indexes of the needles in it, in one pass (Aho and Corasick, 1975)."""
    automaton = BytesAhoCorasick(needles, implementation=Implementation.ContiguousNFA)  # Quick to build.
    return lambda text: {index for index, _, _ in automaton.find_matches_as_indexes(text, overlapping=True)}


class Cues:
    """Phrases to look for. The longest word of each must stand as a whole word.

    >>> Cues(["bad file", "no route", "way ou"]).within(flatten("A BAD_FILE, and no routes, anyway out"))
    ['bad file']
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = sorted(set(phrases))
        needles = []
        for flat in map(flatten, self._phrases):
            longest = max(flat.split(), key=len)
            needles.append(b" " * flat.startswith(longest) + flat + b" " * flat.endswith(longest))
        self._automaton = BytesAhoCorasick(needles, implementation=Implementation.DFA)
        self._leads = [needle.startswith(b" ") for needle in needles]

    def within(self, flat: bytes) -> list[str]:
        """The phrases that a flattened text holds, in no fixed order."""
        return list({phrase for _, phrase in self.places(flat)})

    def places(self, flat: bytes) -> list[tuple[int, str]]:
        """Where each phrase begins in a flattened text, as often as it does."""
        found = self._automaton.find_matches_as_indexes(b" " + flat + b" ", overlapping=True)
        return [(start - 1 + self._leads[index], self._phrases[index]) for index, start, _ in found]


class Caseless:
    """A verbose regex in lower case that is tried on a text in lower case: thrice as fast as IGNORECASE."""

    def __init__(self, pattern: str) -> None:
        self._regex = re.compile(pattern, re.VERBOSE)

    def search(self, text: str) -> re.Match[str] | None:
        return self._regex.search(_lower(text))

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._regex.finditer(_lower(text))


def _lower(text: str) -> str:
    """Positions are kept: a dotted capital I is the one letter that `lower` makes two."""
    return text.replace("İ", "I").lower()


def any_of(phrases: str) -> str:
    """For `Caseless`, the pattern of whole words from alternatives in which spaces count."""
    return r"\b(?:" + phrases.replace(" ", "[ ]") + r")\b"


def places(phrase: str, flat: bytes) -> Iterator[int]:
    """Each position at which a phrase begins in a flattened text."""
    needle = _needle(phrase)
    at = flat.find(needle)
    while at >= 0:
        yield at
        at = flat.find(needle, at + len(needle))
