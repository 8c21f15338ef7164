"""Names each cluster from the titles of its topics."""

from __future__ import annotations

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from graphkit.text.words import STOP_WORDS, stem

PHRASES = 3
SEPARATOR = " · "

_LONGEST_PHRASE = 3
_FAR_BEHIND = 0.15
_MOSTLY = 0.4
_TITLES_READ = 1_500  # Of each cluster: more would not change its label.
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


def cluster_labels(titles: Sequence[Sequence[str]]) -> list[str]:
    """A label for each list of titles: the phrases that are common in it and rare in the others.

    Phrases of up to three words are scored by their count times the squared log of how much commoner they
    are here than in the forum, after Tomokiyo and Hurst (2003). Only titles are read, so no log gets in.

    >>> cluster_labels([["Out of memory", "CUDA out of memory"], ["NCCL timeout", "NCCL hangs"]])
    ['Out of memory', 'NCCL']
    """
    groups = [group[:: len(group) // _TITLES_READ + 1] for group in titles]
    overall: Counter[Phrase] = Counter()
    spelled = []
    for group in groups:
        spellings: dict[Phrase, list[str]] = defaultdict(list)
        for title in group:
            for phrase, spelling in dict(_phrases(title)).items():
                spellings[phrase].append(spelling)
        overall.update({phrase: len(found) for phrase, found in spellings.items()})
        spelled.append({phrase: found for phrase, found in spellings.items() if len(found) > 1})

    total = sum(map(len, groups))
    labels = []
    taken: Counter[str] = Counter()
    for group, spellings in zip(groups, spelled, strict=True):
        counts = {phrase: len(found) for phrase, found in spellings.items()}
        lifts = {
            phrase: count / len(group) * (total + 1) / overall[phrase] for phrase, count in counts.items()
        }
        scores = {phrase: counts[phrase] * math.log(lift) ** 2 for phrase, lift in lifts.items() if lift > 1}
        words = [statistics.mode(spellings[phrase]) for phrase in _distinct_best(scores, counts)]
        label = SEPARATOR.join(words) or min(filter(str.strip, group), key=len, default="Untitled topics")
        label = label[:1].upper() + label[1:] if label.split()[0].islower() else label
        taken[label] += 1
        labels.append(label if taken[label] == 1 else f"{label} ({taken[label]})")
    return labels


def _phrases(title: str) -> Iterator[tuple[Phrase, str]]:
    """Runs of words, as stems and as written, that neither cross punctuation nor end in a filler."""
    words = _TOKEN.findall(title)
    lowered = [word.lower() for word in words]
    solid = list(map(_is_solid, lowered))
    for start in range(len(words)):
        if not (solid[start] or lowered[start : start + 2] == ["out", "of"]):
            continue
        for end in range(start, min(start + _LONGEST_PHRASE, len(words))):
            if solid[end]:
                yield tuple(map(_word_stem, lowered[start : end + 1])), " ".join(words[start : end + 1])
            elif end > start and lowered[end] not in _JOINERS:
                break


@lru_cache(maxsize=2**16)
def _is_solid(word: str) -> bool:
    return not (word in STOP_WORDS or word in _VAGUE or _NOISE.match(word))


def _distinct_best(scores: dict[Phrase, float], counts: dict[Phrase, int]) -> list[Phrase]:
    """The best phrases that do not repeat one another, each grown to the longest that mostly surrounds it."""
    ranked = sorted(scores, key=lambda phrase: (-scores[phrase], -len(phrase), phrase))
    chosen: list[Phrase] = []
    for seed in ranked:
        if len(chosen) == PHRASES or scores[seed] < _FAR_BEHIND * scores[ranked[0]]:
            break
        around = (p for p in ranked if set(seed) <= set(p) and counts[p] >= _MOSTLY * counts[seed])
        phrase = max(around, key=len)
        if not any(_overlap(phrase, other) for other in chosen):
            chosen.append(phrase)
    return chosen


def _overlap(one: Phrase, other: Phrase) -> bool:
    """Whether they share a word, or one is written inside the other, as "radiomics" in "PyRadiomics"."""
    shorter, longer = sorted(("".join(one), "".join(other)), key=len)
    return bool(set(one) & set(other) - _JOINERS) or (len(shorter) > 3 and shorter in longer)
