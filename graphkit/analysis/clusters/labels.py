"""Names each cluster from the titles of its topics."""

from __future__ import annotations

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from graphkit.analysis.clusters.phrases import Phrase, overlap, phrases
from graphkit.workers import in_processes

PHRASES = 4
SEPARATOR = " · "
MIXED = "Mixed: "  # Opens a label whose phrases no more than half of the cluster's topics mention.

_ENOUGH = 0.6  # Once this share of the titles is covered, no phrase is added.
_LEAST = 0.05  # Nor is one that adds less than this share.
_OPENING = 1_000  # Characters of a question in which a phrase is looked for.
_DISTINCT = math.log(2) ** 2  # A further phrase is at least twice as common here as in the forum.
_MOSTLY = 0.6
_TITLES_READ = 1_500  # Of each cluster: more would not change its label.

Holders = dict[Phrase, dict[int, str]]  # For each phrase, the titles that hold it and how they spell it.


class _Cover(NamedTuple):
    """A cluster's label, the phrases in it, and the places of the titles that hold none of them."""

    label: str
    phrases: list[Phrase]
    left: set[int]


def cluster_labels(
    clusters: Sequence[Sequence[int]],
    titles: Sequence[str],
    questions: Callable[[list[int]], Iterable[str]],
    workers: int = 1,
) -> list[str]:
    """For each list of topics, by their rows: phrases that together fit most, and are rare elsewhere.

    The method is greedy set cover. A phrase of up to three words scores the number of titles that it adds,
    times the squared log of how much commoner it is here than in the forum. Phrases come from titles alone,
    so no log gets in. `questions` gives the prose of the questions in some rows.

    >>> titles = ["Out of memory", "CUDA out of memory", "NCCL timeout", "NCCL hangs"]
    >>> cluster_labels([[0, 1], [2, 3]], titles, lambda rows: [""] * len(rows))
    ['Out of memory', 'NCCL']
    """
    groups = [rows[:: len(rows) // _TITLES_READ + 1] for rows in clusters]
    [covers] = in_processes(_covers, [[[titles[row] for row in rows] for rows in groups]], workers)
    labels = []
    taken: Counter[str] = Counter()
    for rows, cover in zip(groups, covers, strict=True):
        label = MIXED + cover.label if _is_mixed(rows, cover, questions) else cover.label
        taken[label] += 1
        labels.append(label if taken[label] == 1 else f"{label} ({taken[label]})")
    return labels


def _covers(groups: Sequence[Sequence[str]]) -> list[_Cover]:
    overall: Counter[Phrase] = Counter()
    shared = []
    for titles in groups:
        holders: Holders = defaultdict(dict)
        for number, title in enumerate(titles):
            for phrase, spelling in phrases(title):
                holders[phrase][number] = spelling
        overall.update({phrase: len(found) for phrase, found in holders.items()})
        shared.append({phrase: found for phrase, found in holders.items() if len(found) > 1})

    total, covers = sum(map(len, groups)), []
    for titles, holders in zip(groups, shared, strict=True):
        lifts = {p: len(found) / len(titles) * (total + 1) / overall[p] for p, found in holders.items()}
        worth = {phrase: math.log(lift) ** 2 for phrase, lift in lifts.items() if lift > 1}
        chosen, left = _cover(holders, worth, len(titles))
        label = SEPARATOR.join(statistics.mode(holders[phrase].values()) for phrase in chosen)
        label = label or min(filter(str.strip, titles), key=len, default="Untitled topics")
        label = label[:1].upper() + label[1:] if label.split()[0].islower() else label
        covers.append(_Cover(label, chosen, left))
    return covers


def _cover(holders: Holders, worth: dict[Phrase, float], size: int) -> tuple[list[Phrase], set[int]]:
    """The phrases, each grown to the longest that mostly surrounds it, and the titles that hold none."""
    chosen: list[Phrase] = []
    left = set(range(size))
    offers = sorted(worth)
    while len(chosen) < PHRASES and len(left) > (1 - _ENOUGH) * size:
        added = {phrase: len(left & holders[phrase].keys()) for phrase in offers}
        added = {phrase: count for phrase, count in added.items() if count >= max(2, _LEAST * size)}
        if not added:
            break
        seed = max(added, key=lambda phrase: added[phrase] * worth[phrase])
        around = (p for p in added if set(seed) <= set(p) and added[p] >= _MOSTLY * added[seed])
        chosen.append(max(around, key=len))
        left -= holders[chosen[-1]].keys()
        offers = [p for p in added if worth[p] >= _DISTINCT and not overlap(p, chosen[-1])]
    return chosen, left


def _is_mixed(rows: Sequence[int], cover: _Cover, questions: Callable[[list[int]], Iterable[str]]) -> bool:
    """Whether half of the topics have none of the phrases in their title or their question."""
    if not 2 * len(cover.left) >= len(rows) > 2:
        return False
    wordings = "|".join(r"\w*\W+".join(map(re.escape, phrase)) for phrase in cover.phrases)
    mention = re.compile(rf"\b(?:{wordings})")
    asked = questions([rows[place] for place in cover.left]) if cover.phrases else ()
    found = sum(bool(mention.search(question[:_OPENING].lower())) for question in asked)
    return 2 * (len(cover.left) - found) >= len(rows)
