"""Each post's role in the light of the verdict, and the way in which the roles lead to the fix."""

from __future__ import annotations

import numpy as np

from graphkit.analysis.threads.reading.names import ANSWERED, OTHER, PATTERNS, ROLES, WAITING
from graphkit.analysis.threads.reading.threads import Threads, at
from graphkit.analysis.threads.reading.verdicts import Verdicts, requests

ASKING, REQUEST, DETAILS, ANSWER, CONFIRMATION, REJECTION, SAME_PROBLEM, NO_ROLE = range(len(ROLES))


def roles_of(threads: Threads, verdicts: Verdicts, leaning: np.ndarray) -> np.ndarray:
    """The likeliest role of each post, as a place in `ROLES`, among those that agree with the verdict.

    `leaning` is added to the log-chances, so that rare roles are shown about as often as they happen.
    """
    rows, topic, own = threads.rows, threads.topic, threads.own
    ending, fix, witness = (values[topic] for values in (verdicts.ending, verdicts.fix, verdicts.witness))
    chances = threads.block(f"role.{role}" for role in ROLES) * np.exp(leaning, dtype=np.float32)
    chances[own, SAME_PROBLEM] = 0
    chances[own & (ending >= ANSWERED) & (threads.next(own) < 0), CONFIRMATION] = 0
    chances[own & (ending == ANSWERED) & (threads.previous(threads.helper) == fix), REJECTION] = 0
    roles = np.where(threads.spoken & (ending != OTHER), chances.argmax(axis=1), NO_ROLE)

    request = threads.best(requests(threads), threads.helper)[topic]
    unasked = ~threads.most(threads.helper & (roles == REQUEST))[topic]
    roles[(ending == WAITING) & unasked & (rows == request)] = REQUEST
    roles[rows == witness] = CONFIRMATION
    roles[(rows == fix) | (threads["accepted"] & (verdicts.source == "marked")[topic])] = ANSWER
    roles[~threads.is_reply & (threads["number"] == 1) & (ending != OTHER)] = ASKING
    return np.asarray(roles)


def patterns_of(threads: Threads, roles: np.ndarray, fix: np.ndarray) -> np.ndarray:
    """The first of `PATTERNS` that holds for each topic, as a place in it, or -1 without a fix."""
    rows, topic, own, helper = threads.rows, threads.topic, threads.own, threads.helper
    before = rows < fix[topic]
    tried = threads.previous(helper & (roles == ANSWER)) >= 0
    asked = threads.previous(helper & (roles == REQUEST)) >= 0
    arrival = threads.first(threads["author"] == threads["author"][fix][topic])[topic]
    holds = {
        "by_asker": at(threads["by_asker"] | (threads["number"] == 1), fix),
        "after_failed_try": threads.most(before & own & tried & (roles == REJECTION)),
        "hand_off": at(threads["called_in"], fix)
        | threads.most(own & (tried | asked) & (rows < arrival) & np.isin(roles, [DETAILS, ASKING])),
        "after_clarifying": threads.most(before & own & asked),
        "direct": fix >= 0,
    }
    return np.select([holds[pattern] & (fix >= 0) for pattern in PATTERNS], range(len(PATTERNS)), -1)
