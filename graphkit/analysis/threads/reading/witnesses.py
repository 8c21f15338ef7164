"""The post that shows that a fix worked. Without one, a thread alone never makes its topic solved."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.threads.reading.threads import Threads, at

CREDIBLE = 0.2  # The chance of a role, below which a post is never given that role to suit an outcome.

_AS_CLEAR = 0.2  # A confirmation counts as the clearest unless a later one is clearer by more than this.
_NEWCOMER = 0.5  # The `experience` below which a helper who tells of a fix has probably had the problem.
_RUNNER_UP = 0.25  # A post may stand in for the likeliest fix if it has this share of its chance.


def witnesses(threads: Threads) -> np.ndarray:
    """For each post, the row that would show it to have worked if it is the fix, or -1.

    That is the post itself where the asker wrote it. Else it is the clearest later good news from another
    author, or else the post itself where someone with the same problem tells of a fix.
    """
    own, helper, rows = threads.own, threads.helper, threads.rows
    answer, confirmation = threads["role.answer"], threads["role.confirmation"]
    says_so = threads["works"] | threads["found_it"]
    by_asker = np.maximum(confirmation + says_so * (answer + CREDIBLE), threads["mood.solved"] / 2)
    confirms = np.where(own, by_asker.clip(max=1), confirmation / 2)
    clearest = threads.next((confirms >= CREDIBLE) & (confirms >= threads.most_after(confirms) - _AS_CLEAR))
    clearest[threads["author"][clearest] == threads["author"]] = -1
    suffers = pd.Series(threads["me_too"] | (threads["role.same_problem"] >= CREDIBLE))
    suffers = suffers.groupby([threads.topic, threads["author"]]).transform("max").to_numpy()
    newcomer = (threads["experience"] < _NEWCOMER) | (threads["author"] < 0)
    tells = (says_so & suffers) | (threads["found_it"] & newcomer & ~threads["patched"])
    itself = (
        threads["edited_in_fix"] | (own & (answer + says_so * confirmation >= CREDIBLE)) | (helper & tells)
    )
    witness = np.select([helper & (clearest >= 0), itself], [clearest, rows], -1)
    return np.where(witness < _taken_back(threads)[threads.topic], -1, witness)


def told_outright(threads: Threads) -> np.ndarray:
    """Whether a topic's question was edited to tell of a fix, or another member says plainly that one works.

    Both are too rare for the fit to weigh, and seldom wrong.
    """
    vouches = threads.helper & threads["works"] & (threads["role.confirmation"] >= 2 * CREDIBLE)
    return threads.most(threads["edited_in_fix"] | vouches)


def _taken_back(threads: Threads) -> np.ndarray:
    """For each topic, the asker's last word if it only says that the problem is still there, or else -1.

    An edit of the question has no known time, so no reply takes it back.
    """
    last = threads.last(threads.own)
    complains = threads["still_fails"] & ~threads["works"] & ~threads["found_it"]
    return np.where(at(complains, last) & ~threads["edited_in_fix"][threads.starts], last, -1)


def proven_fixes(threads: Threads, chances: np.ndarray, witness: np.ndarray) -> np.ndarray:
    """For each topic the likeliest fix that has a witness, or else a question edited to hold one."""
    plausible = chances >= _RUNNER_UP * threads.most(chances)[threads.topic]
    proven = threads.best(chances, threads.spoken & (witness >= 0) & plausible)
    return np.where((proven < 0) & (witness[threads.starts] >= 0), threads.starts, proven)
