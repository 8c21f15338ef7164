"""Why a topic got its verdict, in words. A post "says" what a cue found, and "reads as" its role."""

from __future__ import annotations

from functools import cache

import numpy as np

from graphkit.analysis.threads.reading.names import ANSWERED, OTHER, SOLVED, UNANSWERED, WAITING
from graphkit.analysis.threads.reading.roles import ANSWER, DETAILS, REJECTION, REQUEST, SAME_PROBLEM
from graphkit.analysis.threads.reading.threads import Threads, at
from graphkit.analysis.threads.reading.verdicts import Verdicts

Case = tuple[np.ndarray, str]  # The topics for which a sentence holds, and the sentence.

_BY_STRUCTURE = "by the thread's structure alone, "
_PREFACES = (
    "",
    "{candidate} is the likeliest answer; ",
    "{candidate} is only the likeliest of the replies; ",
)


def evidence_of(
    threads: Threads, verdicts: Verdicts, roles: np.ndarray, english: bool
) -> list[tuple[str, str | None]]:
    """For each topic a sentence on its outcome, and one on its candidate if it has one."""
    own, helper = threads.own, threads.helper
    rows = {
        "fix": verdicts.fix,
        "witness": verdicts.witness,
        "candidate": verdicts.candidate,
        "askers_last": threads.last(own),
        "request": threads.last(helper & (roles == REQUEST)),
        "rejection": threads.last(own & (roles == REJECTION)),
        "same": threads.last(roles == SAME_PROBLEM),
    }
    cases = [*_told(verdicts), *_solved(threads, verdicts), *_unsolved(threads, verdicts, roles, rows)]
    chosen = np.select([holds for holds, _ in cases], range(len(cases)), -1)
    guessed = (verdicts.source == "thread") & (verdicts.ending != UNANSWERED) & (not english)
    is_fix = verdicts.candidate == verdicts.fix
    preface = np.select(
        [verdicts.candidate < 0, is_fix, at(roles == ANSWER, verdicts.candidate)], [0, 1, 2], 3
    )

    @cache
    def sentences(case: int, guess: int, before: int, *numbers: int) -> tuple[str, str | None]:
        posts = {name: f"#{number}" for name, number in zip(rows, numbers, strict=True)}
        sentence = (_BY_STRUCTURE * guess + cases[case][1]).format(**posts)
        return sentence, _PREFACES[before - 1].format(**posts) + sentence if before else None

    facts = np.column_stack(
        [chosen, guessed, preface, *(at(threads["number"], row) for row in rows.values())]
    )
    return [sentences(*topic) for topic in facts.tolist()]


def _told(verdicts: Verdicts) -> list[Case]:
    corrected, titled = verdicts.source == "corrected", verdicts.source == "title"
    return [
        (corrected, "set by a correction"),
        (verdicts.source == "marked", "{fix} is marked as the solution"),
        (titled & (verdicts.fix < 0), "the title says that it is solved, but no post reads as the fix"),
        (titled & (verdicts.witness < 0), "the title says that it is solved, and {fix} is the likeliest fix"),
    ]


def _solved(threads: Threads, verdicts: Verdicts) -> list[Case]:
    witness = verdicts.witness
    own, itself = at(threads.own, witness), witness == verdicts.fix
    works, found_it, thanks, understood = (
        at(threads[cue], witness) > 0 for cue in ("works", "found_it", "thanks", "understood")
    )
    works &= at(threads["still_fails"] + threads["fails"], witness) == 0
    cases = [
        (witness == threads.starts, "the asker added to {fix} that it is solved"),
        (itself & own & (works | found_it), "the asker reports a fix in {fix}"),
        (itself & own, "the asker's own {fix} reads as the fix"),
        (itself, "the author of {fix} reports a fix that worked"),
        (own & works, "the asker says in {witness} that it works"),
        (own & found_it, "the asker says in {witness} that it is settled, after the answer in {fix}"),
        (
            own & (thanks | understood),
            "the asker welcomes the answer in {witness}, which reads as settling it",
        ),
        (own, "the asker's {witness} reads as a confirmation of {fix}"),
        (works, "the author of {witness} says that it works"),
        (~own, "{witness} reads as a confirmation of {fix}"),
    ]
    titled = verdicts.source == "title"
    return [
        *((holds & titled, f"the title says that it is solved, and {words}") for holds, words in cases),
        *((holds & (verdicts.ending == SOLVED), words) for holds, words in cases),
    ]


def _unsolved(
    threads: Threads, verdicts: Verdicts, roles: np.ndarray, rows: dict[str, np.ndarray]
) -> list[Case]:
    ending, askers_last = verdicts.ending, rows["askers_last"]
    answered, waiting, alone = ending == ANSWERED, ending == WAITING, ending == UNANSWERED
    last_answer = threads.last(roles == ANSWER)
    has_last_word = askers_last > threads.last(threads.helper)
    return [
        (ending == OTHER, "the opening post does not read as a request for help"),
        (
            answered & (askers_last < verdicts.fix),
            "{fix} reads as an answer, and the asker has not written since",
        ),
        (answered, "{fix} reads as an answer, and no clear confirmation was found"),
        (
            waiting & (askers_last < rows["request"]),
            "{request} reads as a request for details, and the asker has not written since",
        ),
        (waiting, "{request} reads as a request for details, and no real answer was found"),
        (alone & (askers_last < 0), "nobody else replied"),
        (alone, "nobody else replied, and no report of a fix was found"),
        (rows["rejection"] > last_answer, "the asker's {rejection} reads as saying that the problem remains"),
        (
            has_last_word & at(roles == DETAILS, askers_last),
            "the asker adds details in {askers_last}, and nobody has replied since",
        ),
        (rows["same"] > last_answer, "{same} reads as the same problem, and no answer follows"),
        (has_last_word, "no reply reads as settling it, and nobody has replied to the asker's {askers_last}"),
        (np.ones_like(alone), "no reply reads as settling it"),
    ]
