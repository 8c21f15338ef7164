"""Names each cluster from the titles of its topics."""

from __future__ import annotations

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from graphkit.analysis.clusters.phrases import Phrase, overlap, phrases

PHRASES = 3
SEPARATOR = " · "

_FAR_BEHIND = 0.15
_MOSTLY = 0.4
_TITLES_READ = 1_500  # Of each cluster: more would not change its label.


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
            for phrase, spelling in dict(phrases(title)).items():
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


def _distinct_best(scores: dict[Phrase, float], counts: dict[Phrase, int]) -> list[Phrase]:
    """The best phrases that do not repeat one another, each grown to the longest that mostly surrounds it."""
    ranked = sorted(scores, key=lambda phrase: (-scores[phrase], -len(phrase), phrase))
    chosen: list[Phrase] = []
    for seed in ranked:
        if len(chosen) == PHRASES or scores[seed] < _FAR_BEHIND * scores[ranked[0]]:
            break
        around = (p for p in ranked if set(seed) <= set(p) and counts[p] >= _MOSTLY * counts[seed])
        phrase = max(around, key=len)
        if not any(overlap(phrase, other) for other in chosen):
            chosen.append(phrase)
    return chosen
