"""From chances to one verdict a topic, under the rules that marks, titles and corrections lay down."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.threads.reading.names import (
    ANSWERED,
    NO_REQUEST,
    OTHER,
    PROBLEM,
    QUESTION,
    SOLVED,
    WAITING,
)
from graphkit.analysis.threads.reading.threads import Threads, at
from graphkit.analysis.threads.reading.titles import says_solved
from graphkit.analysis.threads.reading.witnesses import CREDIBLE, proven_fixes, told_outright, witnesses
from graphkit.model.schema import INTENTS, OUTCOMES

TITLE_CONFIDENCE = 0.95  # A tag is the asker's word, though now and then it only means "closed".
OUTRIGHT_CONFIDENCE = 0.9


class Known(NamedTuple):
    """What people have said of each topic. Rows and endings are -1 where they said nothing."""

    accepted: np.ndarray
    tagged: np.ndarray
    ending: np.ndarray
    fix: np.ndarray
    no_fix: np.ndarray
    intent: np.ndarray


class Verdicts(NamedTuple):
    """A value a topic. `witness` is the post that shows that the fix worked, which may be the fix."""

    intent: np.ndarray
    ending: np.ndarray
    source: np.ndarray  # "corrected", "marked", "title" or "thread"
    confidence: np.ndarray
    fix: np.ndarray
    witness: np.ndarray
    candidate: np.ndarray
    solved_chance: np.ndarray


def known_of(threads: Threads) -> Known:
    """Marks, tags and corrections. A stated outcome or fix makes a topic a request."""
    title, intent, outcome = (
        threads.texts(name).take(threads.starts) for name in ("title", "stated_intent", "stated_outcome")
    )
    number = threads["stated_fix"][threads.starts]
    fix = threads.first((threads["number"] == number[threads.topic]) & (threads["number"] > 0))
    stated = np.asarray(pc.index_in(outcome, pa.array(OUTCOMES)).fill_null(-1))
    stated_intent = np.asarray(pc.index_in(intent, pa.array(INTENTS)).fill_null(-1))
    return Known(
        accepted=threads.first(threads["accepted"]),
        tagged=says_solved(title),
        ending=np.select([stated >= 0, fix >= 0, stated_intent == NO_REQUEST], [stated, SOLVED, OTHER], -1),
        fix=fix,
        no_fix=number == 0,
        intent=stated_intent,
    )


def requests(threads: Threads) -> np.ndarray:
    """Each post's chance of asking for details. Someone who has the same problem only asks for news."""
    return np.asarray(threads["role.request_for_details"] * (threads.helper & ~threads["me_too"]))


def decide(threads: Threads, known: Known, scores: np.ndarray, leaning: np.ndarray) -> Verdicts:
    """The likeliest ending that the thread can bear out, unless people have said otherwise.

    `scores` are log-chances, topics by endings. `leaning` is added to them for the choice alone, so that
    rare endings are shown about as often as they happen.
    """
    choice, witness = threads["choice"], witnesses(threads)
    best, offered = threads.best(choice, threads.spoken), threads.best(choice, threads.helper)
    proven = proven_fixes(threads, choice, witness)

    scores = scores.copy()
    is_request = np.isin(known.intent, [PROBLEM, QUESTION])
    scores[is_request | (known.no_fix & (scores.argmax(axis=1) != OTHER)), OTHER] = -np.inf
    scores[known.no_fix, SOLVED] = scores[known.no_fix, ANSWERED] = -np.inf
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    scores[proven < 0, SOLVED] = -np.inf
    scores[threads.most(requests(threads)) < CREDIBLE / 2, WAITING] = -np.inf
    outright = told_outright(threads) & np.isfinite(scores[:, SOLVED]) & (scores.argmax(axis=1) != OTHER)
    read = np.where(outright, SOLVED, (scores + leaning).argmax(axis=1))
    chances[outright, SOLVED] = chances[outright, SOLVED].clip(min=OUTRIGHT_CONFIDENCE)

    stated = (known.ending >= 0) | known.no_fix
    source = np.select(
        [stated, known.accepted >= 0, known.tagged], ["corrected", "marked", "title"], "thread"
    )
    ending = np.select([known.ending >= 0, stated | (source == "thread")], [known.ending, read], SOLVED)
    credible = np.where((at(threads["role.answer"], best) >= CREDIBLE) | stated, best, -1)
    fix = np.select(
        [
            (ending > ANSWERED) | known.no_fix,
            known.fix >= 0,
            known.accepted >= 0,
            ending == ANSWERED,
            proven >= 0,
        ],
        [-1, known.fix, known.accepted, offered, proven],
        credible,
    )
    confidence = np.select(
        [source == "thread", source == "title"],
        [chances[np.arange(len(read)), read].clip(max=0.99), chances[:, SOLVED].clip(TITLE_CONFIDENCE, 0.99)],
        1,
    )
    read_intent = np.where(threads["intent.problem"] >= threads["intent.question"], PROBLEM, QUESTION)[
        threads.starts
    ]
    return Verdicts(
        intent=np.select([ending == OTHER, is_request], [NO_REQUEST, known.intent], read_intent),
        ending=ending,
        source=source,
        confidence=confidence,
        fix=fix,
        witness=np.where((ending == SOLVED) & (fix >= 0), witness[fix], -1),
        candidate=np.select([known.accepted >= 0, at(threads.is_reply, fix)], [-1, fix], best),
        solved_chance=np.where(
            source == "thread", chances[:, SOLVED].clip(max=0.99), confidence * (ending == SOLVED)
        ),
    )
