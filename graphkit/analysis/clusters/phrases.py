"""The phrases of a title that could name a group of topics."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from graphkit.text.words import STOP_WORDS, stem

_LONGEST_PHRASE = 3
_TOKEN = re.compile(r"[^\W_][\w+#]*(?:[.\-'’][^\W_]\w*)*|[^\w\s]")
_NOISE = re.compile(r"\w*(?:error|exception)$|\W|[\d.\-x]+$|0x|.{25}|.*['’]|\w$|[a-f\d]{8,}$")
_JOINERS = frozenset({"of", "to"})
# Words of asking, which could stand in any cluster's titles.
_VAGUE = frozenset(
    """
    able best better called calling correct correctly different doubt error errors fail failed failing fails
    found good issue issues last make multiple need needed new possible problem problems proper properly
    question questions right run running runs simple single solved strange trouble try trying two unable use
    used uses using vs weird work working works wrong
    """.split()  # noqa: SIM905
)
_word_stem = lru_cache(maxsize=2**16)(stem)

Phrase = tuple[str, ...]


def phrases(title: str) -> Iterator[tuple[Phrase, str]]:
    """Runs of words, as stems and as written, that neither cross punctuation nor end in a filler."""
    words = _TOKEN.findall(title)
    lowered = [word.lower() for word in words]
    solid = list(map(is_solid, lowered))
    for start in range(len(words)):
        if not (solid[start] or lowered[start : start + 2] == ["out", "of"]):
            continue
        for end in range(start, min(start + _LONGEST_PHRASE, len(words))):
            if solid[end]:
                yield tuple(map(_word_stem, lowered[start : end + 1])), " ".join(words[start : end + 1])
            elif end > start and lowered[end] not in _JOINERS:
                break


@lru_cache(maxsize=2**16)
def is_solid(word: str) -> bool:
    return not (word in STOP_WORDS or word in _VAGUE or _NOISE.match(word))


def overlap(one: Phrase, other: Phrase) -> bool:
    """Whether they share a word, or one is written inside the other, as "radiomics" in "PyRadiomics"."""
    shorter, longer = sorted(("".join(one), "".join(other)), key=len)
    return bool(set(one) & set(other) - _JOINERS) or (len(shorter) > 3 and shorter in longer)
