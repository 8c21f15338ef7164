"""How far a topic's remedy bears on the other topics of its family."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.grouping import summing
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.vectors import TITLE_WEIGHT, inverse_frequency, unit_rows, weighted

_ECHO = (0.05, 0.25)  # Cosines below and above these tell no more.
_EARLY = 4  # A post after this one may answer a sequel to the question.
_POWER = 0.15


def bearing(given: pd.DataFrame, topics: pd.DataFrame, posts: pd.DataFrame, counts: TermCounts) -> np.ndarray:
    """A factor up to 1 for each row of `given`, whose index is that of `posts`.

    It falls for a topic with a low `family_weight`, for a late post, and for one whose words have no echo in
    the family's other threads: a low mean cosine of their TF-IDF vectors.
    """
    members = np.flatnonzero(topics["family_id"].notna())
    family = pd.factorize(topics["family_id"].array[members])[0]
    rarity = inverse_frequency(counts.posts)
    words = summing(posts["topic_row"].to_numpy(np.int64), len(topics))[members] @ counts.posts
    threads = unit_rows(weighted(words + TITLE_WEIGHT * counts.titles[members], rarity))

    own = np.searchsorted(members, given["topic_row"].to_numpy(np.int64))
    others = (summing(family, family.max() + 1) @ threads)[family[own]] - threads[own]
    vectors = unit_rows(weighted(counts.posts[given.index.to_numpy()], rarity))
    echo = vectors.multiply(others).sum(axis=1) / (np.bincount(family)[family[own]] - 1).clip(min=1)
    lateness = (given["post_number"].to_numpy(float) / _EARLY).clip(min=1)
    belonging = topics["family_weight"].to_numpy(float)[members[own]]
    return np.asarray((echo.clip(*_ECHO) / _ECHO[1] / lateness) ** _POWER * np.sqrt(belonging))
