"""The second step: which reply holds the fix or answer, if any does. A conditional logit."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.threads import conditional_logit
from graphkit.analysis.threads.reading.model import Linear
from graphkit.analysis.threads.reading.names import ROLES
from graphkit.analysis.threads.reading.threads import Columns, Threads, at, log_odds

PRIOR_STRENGTH = 30.0  # How firmly the shipped weights hold against a forum's own marks and corrections.

_MOST_EXAMPLES = 30_000  # Posts, beyond which more marks change nothing but the time taken.
_OF_POST = """
    own length brief code asks asks_much link reference quote experience helpfulness on_subject likes pause
    revival place first_turn last_turn last_post no_more_help after_last_word after_asker before_asker
    works found_it patched advice thanks yours fix.yes
"""
_REACTIONS = (
    "role.confirmation role.rejection role.details role.question role.answer role.other thanks works yours"
)


def fix_features(threads: Threads) -> Columns:
    """For each post: what it says, what came before it, and how the asker and others took it."""
    own, helper = threads.own, threads.helper
    answer, confirmation = threads["role.answer"], threads["role.confirmation"]
    good_news, likes = own * threads["mood.solved"], threads["like_count"]
    askers_next, helpers_next = threads.next(own), threads.next(helper)
    turns = pd.Series(helper).groupby([threads.topic, threads["author"]]).transform("sum").to_numpy()
    found = {name: threads[name] for name in [*_OF_POST.split(), *(f"role.{role}" for role in ROLES)]}
    found |= {
        "answer_odds": log_odds(answer),
        "fix_odds": log_odds(threads["fix.yes"]),
        "good_news": good_news,
        "answered_odds": helper * log_odds(threads["mood.answered"]),
        "turns": helper * np.log(turns.clip(min=1)),
        "first_help": helper * threads["no_help_yet"],
        "most_liked": (likes > 0) & (likes == threads.most(likes * threads.spoken)[threads.topic]),
        "last_before_asker": helper
        & (askers_next >= 0)
        & ((helpers_next < 0) | (helpers_next > askers_next)),
        "earlier_answer": threads.most_before(answer * helper),
        "earlier_confirmation": threads.most_before(confirmation),
        "earlier_good_news": threads.most_before(good_news),
        "earlier_thanks": threads.most_before(threads["thanks"] * own),
        "earlier_side_question": threads.most_before(threads["role.question"] * own),
        "earlier_same_problem": threads.most_before(threads["role.same_problem"]),
        "later_answer": threads.most_after(answer * helper),
        "later_confirmation": threads.most_after(confirmation),
        "later_rejection": threads.most_after(threads["role.rejection"] * own),
        "later_request": threads.most_after(threads["role.request_for_details"]),
        "others_confirm": threads.most_in_replies(confirmation * helper),
        "others_thank": threads.most_in_replies(threads["thanks"] * helper),
    }
    for name in [*_REACTIONS.split(), "mood.solved"]:
        found[f"askers_next:{name}"] = helper * at(threads[name], askers_next)
        found[f"askers_reply:{name}"] = helper * threads.most_in_replies(threads[name] * own)
    for name in ("askers_next:role.confirmation", "askers_reply:role.confirmation"):
        found[f"answer*{name}"] = answer * found[name]
    for name in (
        "answer_odds",
        "fix_odds",
        "length",
        "earlier_answer",
        "earlier_confirmation",
        "earlier_good_news",
    ):
        found[f"own*{name}"] = own * found[name]
    for role in ("details", "rejection", "question", "answer"):
        found[f"parent:role.{role}"] = at(threads[f"role.{role}"], threads.parent)
    return found


def fix_chances(threads: Threads, features: Columns, choice: Linear) -> np.ndarray:
    """Each reply's chance of being its topic's fix. Bots and hidden posts have none."""
    chances = np.zeros(len(threads.rows), np.float32)
    if (mask := threads.spoken).any():
        chances[mask] = conditional_logit.chances(
            choice.scores(features)[mask], threads.topic[mask], np.ones(1)
        )
    return chances


def refitted(
    threads: Threads, chosen: np.ndarray, choice: Linear, strength: float = PRIOR_STRENGTH
) -> Linear:
    """The choice fitted on the topics that have a `chosen` reply, with the given weights as the prior."""
    teaches = threads.most(chosen * threads.spoken > 0) & (threads.total(threads.spoken) > 1)
    teaches &= np.cumsum((teaches * threads.total(threads.spoken))[::-1])[::-1] <= _MOST_EXAMPLES
    if not teaches.any():
        return choice
    examples = threads.plus({"chosen": chosen}).only(teaches)
    features, mask = fix_features(examples), examples.spoken
    cases = np.array([column[mask] for column in features.values()], np.float32).T
    prior = np.array([choice.features.get(name, [0])[0] for name in features])
    weights = conditional_logit.fit(cases, examples.topic[mask], examples["chosen"][mask], prior, strength)
    rows = {name: [weight] for name, weight in zip(features, weights, strict=True)}
    return Linear(["fix"], {"constant": [0.0], **rows})
