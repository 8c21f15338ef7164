"""Tells the errors that name no cause, from their wording and from the company that they keep."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import pandas as pd

from graphkit.text.errors.generic import is_generic, names_cause
from graphkit.text.errors.keys import words_of

MIN_TOPICS = 5  # Fewer show no habit.
MIN_CAUSES = 4
MIN_QUESTIONS = 8
MAX_WINS = 0.125
_SHORTEST_TITLE_WORD = 5


def generic_errors(errors: pd.DataFrame, reports: pd.DataFrame, titles: pd.Series[str]) -> pd.Series[bool]:
    """Whether each error is a wrapper or a catch-all. `titles` is indexed by topic id.

    It is if it is worded as one. Unless its wording names a cause, it also is if at least half of its posts
    report other errors too, these differ from post to post, and no word unites the titles of its topics.
    And whatever its wording, it is if it is a bystander: questions hold it, but their best errors are
    nearly always others, and not the same ones.
    """
    worded = errors["signature"].map(is_generic).astype(bool)
    listed = set(errors["id"][worded])
    causes, posts = defaultdict[int, set[str]](set), defaultdict[str, dict[int, int]](dict)
    for post, topic, error in zip(*(reports[c].tolist() for c in ("post_id", "topic_id", "id")), strict=True):
        posts[error].setdefault(topic, post)
        if error not in listed:
            causes[post].add(error)
    habitual = [
        error
        for error, signature in zip(errors["id"].tolist(), errors["signature"].tolist(), strict=True)
        if len(posts[error]) >= MIN_TOPICS
        and not names_cause(signature)
        and _has_many_causes([causes[post] - {error} for post in posts[error].values()])
        and not _share_a_word(titles[list(posts[error])].tolist(), words_of(signature))
    ]
    return worded | errors["id"].isin([*habitual, *_bystanders(reports)])


def _bystanders(reports: pd.DataFrame) -> list[str]:
    asked = reports[reports["score"] > 0].sort_values(["score", "id"], ascending=False)
    best = asked["post_id"].map(asked.drop_duplicates("post_id").set_index("post_id")["id"])
    beside = asked.assign(best=best, wins=best == asked["id"]).groupby("id")
    counts = beside.agg(questions=("wins", "size"), wins=("wins", "mean"), others=("best", "nunique"))
    is_bystander = (counts["questions"] >= MIN_QUESTIONS) & (counts["wins"] <= MAX_WINS)
    return list(counts.index[is_bystander & (counts["others"] >= MIN_CAUSES)])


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
