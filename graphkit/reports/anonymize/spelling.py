"""The spellings of a name, and where they stand in a text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from graphkit.text.words import UNSPACED

UNSPACED_RUN = re.compile(f"[{UNSPACED}]{{2,}}")

_SHORTEST_PART = 3


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        is_kept = letter.isalnum() and not UNSPACED_RUN.match(2 * letter)
        self[code] = unicodedata.normalize("NFD", letter)[0].lower()[0] if is_kept else " "
        return self[code]


_FOLDING = _Folding()
_ASCII_FOLDING = "".join(_FOLDING[code] for code in range(128)).encode().ljust(256)


def _folded(text: str) -> str:
    """Letter for letter, so that places in it are places in the text. Bytes are many times quicker."""
    for mark in "" if text.isascii() else "’‘“”…–—\xa0":
        text = text.replace(mark, " ")
    return text.encode().translate(_ASCII_FOLDING).decode() if text.isascii() else text.translate(_FOLDING)


@lru_cache(100_000)
def key_of(name: str) -> str:
    """What all spellings of a name share: small letters, no accents, and spaces for punctuation.

    >>> key_of("_Inés.Vidal84")
    'ines vidal84'
    """
    return _folded(name).strip()


def parts_of(name: str) -> set[str]:
    """The keys of a name's words, also where only capitals or digits part them.

    >>> sorted(parts_of("JoAnnSmith_84"))
    ['ann', 'joannsmith', 'smith']
    """
    words = re.findall(r"[^\W\d_]+", name) + re.findall(r"[A-Z][^\W\d_A-Z]+", name)
    return {key for key in map(key_of, words) if len(key) >= _SHORTEST_PART}


def is_break(text: str, at: int) -> bool:
    """Whether a word may end here: at punctuation, another script, a digit or an inner capital.

    >>> [at for at in range(9) if is_break("myGpu2谢谢", at)]
    [0, 2, 5, 6, 7, 8]
    """
    if not 0 < at < len(text):
        return True
    left, right = text[at - 1], text[at]
    if " " in (_FOLDING[ord(left)], _FOLDING[ord(right)]):
        return True
    return left.isdigit() != right.isdigit() or (left.islower() and right.isupper())


def word_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The whole run of letters that this stretch lies in."""
    while start > 0 and _FOLDING[ord(text[start - 1])].isalpha():
        start -= 1
    while end < len(text) and _FOLDING[ord(text[end])].isalpha():
        end += 1
    return start, end


class Finder:
    """Finds many keys in one pass, by Aho and Corasick (1975): some as whole words, and some `anywhere`."""

    def __init__(self, words: Iterable[str], anywhere: Iterable[str] = ()) -> None:
        patterns = [*(f" {key} " for key in words), *anywhere]
        self._keys = [(pattern.strip(), pattern[0] != " ") for pattern in patterns]
        self._automaton = AhoCorasick(patterns)

    def find(self, text: str) -> list[tuple[int, int, str]]:
        """The start, end and key of each spelling. They may overlap."""
        matches = self._automaton.find_matches_as_indexes(f" {_folded(text)} ", overlapping=True)
        return [
            (start - is_bare, start - is_bare + len(key), key)
            for number, start, _ in matches
            for key, is_bare in (self._keys[number],)
        ]
