"""A random order of topics that stays as it is when the forum grows."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable


def sampled(topic_ids: Iterable[int], size: int, seed: int | str = 0) -> list[int]:
    """The topics with the lowest seeded hashes, lowest first: a bottom-k sample (Cohen and Kaplan, 2007).

    A larger sample begins with the smaller one. A new topic is as likely to be drawn as an old one, and
    then displaces only the last.

    >>> sampled(range(100), 5)[:3] == sampled(range(100), 3) != sampled(range(100), 3, seed=1)
    True
    """
    return sorted(topic_ids, key=lambda topic: hashlib.sha256(f"{seed} {topic}".encode()).digest())[:size]
