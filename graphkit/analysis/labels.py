"""Names each cluster from the titles of its topics."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from graphkit.text.words import STOP_WORDS, stem

PHRASES = 3
SEPARATOR = " · "

_LONGEST_PHRASE = 3
_TITLES_READ = 1_500  # Of each cluster: more would not change its label.
_TOKEN = re.compile(r"[^\W_][\w+#]*(?:[.\-'’][^\W_]\w*)*|[^\w\s]")
_NOISE = re.compile(r"\W|[\d.\-x]+$|0x|.{25}|.*['’]|\w$|[a-f\d]{8,}$")
_JOINERS = frozenset({"of", "to"})
# Words of asking, which could stand in any cluster's titles.
_VAGUE = frozenset(
    """
    able best better correct correctly different doubt error errors fail failed failing fails found good issue
    issues make need needed new possible problem problems proper properly question questions right solved strange
    trouble try trying two unable use used uses using weird work working works wrong
    """.split()  # noqa: SIM905
)
_word_stem = cache(stem)

Phrase = tuple[str, ...]


def cluster_labels(titles: Sequence[Sequence[str]]) -> list[str]:
    """A label for each list of titles: the phrases that are common in it and rare in the others.

    Phrases of up to three words are scored by their term of the Kullback-Leibler divergence between the
    cluster and the forum (Tomokiyo and Hurst, 2003). Only titles are read, so logs cannot reach a label.

    >>> cluster_labels([["Out of memory", "CUDA out of memory"], ["NCCL timeout", "NCCL hangs"]])
    ['Out of memory', 'NCCL']
    """
    spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
    shares: list[dict[Phrase, int]] = []
    overall: Counter[Phrase] = Counter()
    groups = [group[:: len(group) // _TITLES_READ + 1] for group in titles]
    for group in groups:
        counts: Counter[Phrase] = Counter()
        for title in group:
            for phrase, spelling in dict(_phrases(title)).items():
                counts[phrase] += 1
                spellings[phrase][spelling] += 1
        overall.update(counts)
        shares.append({phrase: count for phrase, count in counts.items() if count > 1})

    total = sum(map(len, groups))
    labels = []
    for group, common in zip(groups, shares, strict=True):
        scores = {
            phrase: count * math.log(1 + count / len(group) * total / overall[phrase]) * len(phrase) ** 0.7
            for phrase, count in common.items()
        }
        words = [spellings[phrase].most_common(1)[0][0] for phrase in _distinct_best(scores)]
        label = SEPARATOR.join(words) or min(filter(None, group), key=len, default="Untitled topics")
        labels.append(label[:1].upper() + label[1:] if label.split()[0].islower() else label)
    return labels


def _phrases(title: str) -> Iterator[tuple[Phrase, str]]:
    """Runs of words, as stems and as written, that neither cross punctuation nor end in a filler."""
    words = _TOKEN.findall(title)
    lowered = [word.lower() for word in words]
    solid = [not (_NOISE.match(w) or w in STOP_WORDS or w in _VAGUE) for w in lowered]
    for start, word in enumerate(lowered):
        if not (solid[start] or lowered[start : start + 2] == ["out", "of"]):
            continue
        for end in range(start, min(start + _LONGEST_PHRASE, len(words))):
            if solid[end]:
                yield tuple(map(_word_stem, lowered[start : end + 1])), " ".join(words[start : end + 1])
            elif end > start and lowered[end] not in _JOINERS:
                break


def _distinct_best(scores: dict[Phrase, float]) -> list[Phrase]:
    """The best phrases that share no word, without those far behind the first."""
    chosen: list[Phrase] = []
    used: set[str] = set()
    for phrase in sorted(scores, key=lambda phrase: (-scores[phrase], phrase)):
        if len(chosen) == PHRASES or (chosen and scores[phrase] < 0.15 * scores[chosen[0]]):
            break
        if used.isdisjoint(phrase):
            chosen.append(phrase)
            used.update(set(phrase) - _JOINERS)
    return chosen
