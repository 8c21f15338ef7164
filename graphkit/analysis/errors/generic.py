"""Tells the errors that name no cause, from their wording and from the company that they keep."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import pandas as pd

from graphkit.text.errors.generic import is_generic, names_cause
from graphkit.text.errors.keys import words_of

MIN_TOPICS = 5  # Fewer show no habit.
MIN_CAUSES = 4
TOPICS_A_WIN = 8  # A bystander has at least so many for each question whose best error it is.
_SHORTEST_TITLE_WORD = 5


def generic_errors(errors: pd.DataFrame, reports: pd.DataFrame, titles: pd.Series[str]) -> pd.Series[bool]:
    """Whether each error is a wrapper or a catch-all. `titles` is indexed by topic id.

    It is if it is worded as one. It also is if at least half of its posts report other errors too, and these
    differ from post to post, unless its wording names a cause or a word unites the titles of its topics.
    Neither saves a bystander: an error of many topics that is hardly ever the best of a question.
    """
    worded = errors["signature"].map(is_generic).astype(bool)
    listed = set(errors["id"][worded])
    causes, posts = defaultdict[int, set[str]](set), defaultdict[str, dict[int, int]](dict)
    for post, topic, error in zip(*(reports[c].tolist() for c in ("post_id", "topic_id", "id")), strict=True):
        posts[error].setdefault(topic, post)
        if error not in listed:
            causes[post].add(error)
    asked = reports[reports["score"] > 0].sort_values(["score", "id"], ascending=False)
    wins = Counter(asked.drop_duplicates("post_id")["id"].tolist())

    def is_habitual(error: str, signature: str) -> bool:
        topics = posts[error]
        if len(topics) < MIN_TOPICS or not _has_many_causes(
            [causes[post] - {error} for post in topics.values()]
        ):
            return False
        if len(topics) >= TOPICS_A_WIN * max(1, wins[error]):
            return True
        return not names_cause(signature) and not _share_a_word(
            titles[list(topics)].tolist(), words_of(signature)
        )

    named = zip(errors["id"].tolist(), errors["signature"].tolist(), strict=True)
    return worded | errors["id"].isin([error for error, signature in named if is_habitual(error, signature)])


def _has_many_causes(company: Sequence[set[str]]) -> bool:
    """Whether most posts hold other errors, and it takes several of those to account for them all."""
    counts = Counter(error for errors in company for error in errors)
    commonest = [max(errors, key=lambda error: (counts[error], error)) for errors in company if errors]
    return 2 * len(commonest) >= len(company) and len(set(commonest)) >= MIN_CAUSES


def _share_a_word(titles: Sequence[str], own: Collection[str]) -> bool:
    """Whether most titles hold one word that is neither the error's own nor a word for trouble."""
    counts = Counter(word for title in titles for word in set(words_of(title)))
    return any(
        2 * count > len(titles)
        and len(word) >= _SHORTEST_TITLE_WORD
        and not (word in own or is_generic(word))
        for word, count in counts.items()
    )
