"""The third step: how each thread ended. A multinomial logistic regression on what the first two found."""

from __future__ import annotations

import numpy as np
from scipy import special

from graphkit.analysis.threads import conditional_logit
from graphkit.analysis.threads.reading.model import Linear
from graphkit.analysis.threads.reading.names import ANSWERED, ENDINGS, OPEN, ROLES, UNANSWERED, WAITING
from graphkit.analysis.threads.reading.threads import Columns, Threads, at, log_odds
from graphkit.analysis.threads.reading.witnesses import proven_fixes, witnesses

PRIOR_STRENGTH = 10.0  # How firmly the shipped intercepts hold against a forum's own corrections.

_OF_QUESTION = """
    length code asks link error image experience helpfulness likes exclaims intent.other edited edited_in_fix
"""
_SAYS = """
    fix.yes mood.solved mood.answered mood.open mood.waiting mood.other
    works found_it thanks still_fails fails will_try understood patched me_too
"""
_LOOKS = """
    length code asks asks_much exclaims link reference experience helpfulness likes pause on_subject
    image pleads but new_trouble yours wants_details advice
"""


def outcome_features(threads: Threads, fix: np.ndarray) -> Columns:
    """For each topic: its question, its shape, its last words, and its likely fix with what followed it.

    `fix` is each post's chance of being the fix.
    """
    own, helper, starts = threads.own, threads.helper, threads.starts
    askers_last, helpers_last, askers_next = threads.last(own), threads.last(helper), threads.next(own)
    answer, rejection = threads["role.answer"] * helper, threads["role.rejection"] * own
    late = helper & threads["after_last_word"]
    found = {f"question:{name}": threads[name][starts] for name in _OF_QUESTION.split()}
    found |= {
        "other_odds": log_odds(threads["intent.other"][starts]),
        "problem_odds": log_odds(threads["intent.problem"][starts]),
        "askers_replies": np.log1p(threads.total(own).clip(max=15)),
        "helpers_replies": np.log1p(threads.total(helper).clip(max=20)),
        "helpers": np.log1p(threads.total(helper * threads["first_turn"]).clip(max=10)),
        "asker_returns": askers_last >= 0,
        "helped": helpers_last >= 0,
        "asker_is_last": askers_last > helpers_last,
        "proven": proven_fixes(threads, fix, witnesses(threads)) >= 0,
        "lasting_good_news": threads.most(threads["mood.solved"] * own * (1 - threads.most_after(rejection))),
        "lasting_answer": threads.most(
            answer * (1 - threads.most_after(rejection + threads["role.details"] * own))
        ),
        "late_answer": threads.most(answer * late),
        "late_request": threads.most(threads["role.request_for_details"] * late),
        "late_fix": threads.most(threads["fix.yes"] * late),
        "clear_fix": threads.most(fix),
        "own_fix": threads.total(fix * own),
        "asker_saw_fix": threads.total(fix * helper * (askers_next >= 0)),
    }
    says = [*(f"role.{role}" for role in ROLES), *_SAYS.split()]
    last = threads.last(threads.spoken)
    for name in says:
        said = threads[name]
        found[f"any_askers:{name}"] = threads.most(said * own)
        found[f"any_helpers:{name}"] = threads.most(said * helper)
        found[f"last:{name}"] = at(said, last)
        found[f"next_after_fix:{name}"] = threads.total(fix * at(said, askers_next))
        found[f"any_after_fix:{name}"] = threads.total(fix * threads.most_after(said * own))
    for name in [*says, *_LOOKS.split()]:
        found[f"askers_last:{name}"] = at(threads[name], askers_last)
        found[f"helpers_last:{name}"] = at(threads[name], helpers_last)
        found[f"fix:{name}"] = threads.total(fix * threads[name])
    for side, mask in (("askers", own), ("helpers", helper)):
        for mood in ("solved", "answered", "open", "other"):
            moods = threads.total(log_odds(threads[f"mood.{mood}"]) * mask)
            found[f"all_{side}:mood.{mood}"] = moods / (threads.total(mask) + 0.5)
        for role in ("answer", "confirmation"):
            found[f"all_{side}:role.{role}"] = np.log1p(
                threads.total(threads[f"role.{role}"] * mask).clip(max=10)
            )
    return found


def conceivable(threads: Threads) -> np.ndarray:
    """Topics by endings: those that agree with whether another person replied."""
    replied = threads.most(threads.is_reply & ~threads["by_asker"] & ~threads["is_bot"])
    allowed = np.ones((len(replied), len(ENDINGS)), bool)
    allowed[:, UNANSWERED], allowed[:, OPEN] = ~replied, replied
    allowed[:, ANSWERED] = allowed[:, WAITING] = threads.most(threads.helper)
    return allowed


def outcome_scores(threads: Threads, fix: np.ndarray, outcome: Linear) -> np.ndarray:
    """Topics by endings: the logarithm of each one's chance."""
    scores = np.where(conceivable(threads), outcome.scores(outcome_features(threads, fix)), -np.inf)
    return np.asarray(special.log_softmax(scores, axis=1))


def corrected(scores: np.ndarray, stated: np.ndarray, strength: float = PRIOR_STRENGTH) -> np.ndarray:
    """The scores with each ending's intercept refitted on those that the user `stated` (-1 for none).

    Corrections that mostly contradict the model were picked for being errors. They are no sample of the
    forum, so they teach nothing.
    """
    known = (stated >= 0) & np.isfinite(scores[np.arange(len(stated)), stated])
    if not known.any() or np.mean(scores[known].argmax(axis=1) == stated[known]) < 0.5:
        return scores
    endings, count = np.eye(len(ENDINGS)), known.sum()
    shift = conditional_logit.fit(
        np.tile(endings, (count, 1)),
        np.repeat(np.arange(count), len(ENDINGS)),
        endings[stated[known]].ravel(),
        np.zeros(len(ENDINGS)),
        strength,
        scores[known].ravel(),
    )
    return np.asarray(special.log_softmax(scores + shift, axis=1))
