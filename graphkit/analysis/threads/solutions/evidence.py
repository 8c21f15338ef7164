"""How sure it is that a post fixed the problem, and the reasons in words."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from graphkit.analysis.threads.solutions.features import Threads

NO_EVIDENCE = -1.4  # The log-odds of a reply that nobody reacts to.

_BARE = 50  # Characters in which a post cannot say how anything was fixed.
_DISCUSSION = 40  # Posts beyond which a thread is seldom about one problem.
_BRIEF = 300  # Beyond this, good news is often the opening of a further question,
_PLAIN_THANKS = 130  # and beyond this, thanks are often the opening of a story that ends otherwise.


class Evidence(NamedTuple):
    """A sign that holds for some posts, and what it adds to their log-odds."""

    words: str
    weight: float
    holds: pd.Series


def evidence(threads: Threads) -> list[Evidence]:
    """The signs for and against each post.

    The weights are set by judgement, not fitted: a topic without a mark may well be solved, so a forum has
    no examples of unresolved threads to learn from. Likes and position alone never reach even odds.
    """
    posts, cues, rows = threads.posts, threads.cues, threads.rows
    answer, follow_up = threads.answer, threads.follow_up

    def drew(mask: pd.Series) -> pd.Series:
        return answer & (threads.replied_to_by(follow_up & mask) | threads.followed_by(mask))

    grateful = cues["thanks"] | cues["helpful"]
    reserved = cues["but"].astype(int) + cues["question"] + (threads.length > _BRIEF) + ~grateful
    confirmed = drew(threads.works & (reserved <= 1))
    doubt = (
        cues["fails"] | cues["question"] | cues["will_try"] | cues["but"] | cues["found_it"] | cues["own_way"]
    )
    plain_thanks = grateful & ~doubt & (threads.length < _PLAIN_THANKS)
    satisfied = drew(plain_thanks & (rows == threads.last(follow_up))) & ~confirmed
    good_news = follow_up & (threads.works | threads.own_fix)
    bad_news = follow_up & cues["fails"] & ~good_news
    explains = (threads.length > _BARE) | threads.has_link | (posts["code"] != "")
    offers = cues["advice"] | cues["patched"] | threads.has_link | (posts["code"] != "")
    asks = cues["wants_details"] | cues["me_too"] | (cues["question"] & ~offers)
    return [
        Evidence("the asker says it works", 3.0, confirmed),
        Evidence("the asker says some of it works", 0.8, drew(threads.works) & ~confirmed & ~satisfied),
        Evidence("the asker reports the fix", 3.0, threads.own_fix & explains),
        Evidence("the asker's last word is thanks", 1.4, satisfied),
        Evidence(
            "someone else says it works", 1.6, threads.replied_to_by(answer & threads.works & cues["thanks"])
        ),
        Evidence("liked", 0.5, posts["likes"].fillna(0).astype(int) > 0),
        Evidence("it offers a remedy", 0.4, answer & offers & ~asks),
        Evidence("but it mostly asks", -1.6, answer & asks),
        Evidence("but the asker has more questions", -1.8, threads.own_fix & cues["question"]),
        Evidence(
            "but the asker says it still fails",
            -3.0,
            threads.last(bad_news) > threads.last(good_news).fillna(rows),
        ),
        Evidence("but the thread is a long discussion", -2.0, threads.per_topic(rows, "size") > _DISCUSSION),
        Evidence("but the topic states no problem", -2.5, ~cues["problem"]),
    ]


def log_odds(signs: list[Evidence]) -> np.ndarray:
    """For each post, the sum of the signs that hold."""
    return np.asarray(NO_EVIDENCE + sum(sign.weight * sign.holds.to_numpy(np.float32) for sign in signs))


def in_words(signs: list[Evidence], rows: np.ndarray) -> list[str]:
    """For each of these posts, the signs that hold."""
    held = np.column_stack([sign.holds.to_numpy(bool)[rows] for sign in signs])
    patterns, pattern_of = np.unique(held, axis=0, return_inverse=True)
    sentences = []
    for pattern in patterns:
        holding = [sign for sign, holds in zip(signs, pattern, strict=True) if holds]
        opening = [] if any(sign.weight > 0 for sign in holding) else ["only its place in the thread"]
        sentences.append("; ".join([*opening, *(sign.words for sign in holding)]))
    return [sentences[i] for i in pattern_of]
