"""Finds the posts that offer a remedy, or a step to find the cause."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.cues import holds
from graphkit.analysis.fixes.model import remedy_chances
from graphkit.analysis.fixes.pieces import Piece
from graphkit.analysis.fixes.remedies import Remedy, diagnosis_of, read_posts, remedy_of
from graphkit.analysis.fixes.stored import to_json
from graphkit.analysis.fixes.support import DIAGNOSIS
from graphkit.model.frames import post_blocks

LIKELY = 0.5  # A passage with a lower chance of stating a remedy is not kept.

_REQUEST = "request_for_details"
_OF_TOPIC = [
    *("intent", "outcome", "outcome_basis", "outcome_confidence"),
    *("self_solved", "fix_post_number", "family_id"),
]


def offered_remedies(topics: pd.DataFrame, posts: pd.DataFrame, english: bool) -> pd.DataFrame:
    """Some rows of `posts`, each with its `remedy`, the `steps` in it, its `basis` and its `chance`.

    A remedy comes from the post that holds a topic's fix. A diagnosis may be in any helper's reply.
    """
    about = topics[_OF_TOPIC].take(posts["topic_row"]).set_index(posts.index)
    is_fix = (posts["post_number"] == about["fix_post_number"]).fillna(False).to_numpy(bool)
    is_trouble = (about["intent"] == "problem") | about["family_id"].notna()
    is_hint = (is_trouble & ~posts["by_asker"]).to_numpy(bool) & ~is_fix
    requests, answers = (is_hint & posts["role"].isin([role]).to_numpy() for role in (_REQUEST, "answer"))
    requests[requests] = holds(posts.loc[requests, "text"], "names") | (posts.loc[requests, "code"] != "")
    answers[answers] = holds(posts.loc[answers, "text"], "inspects")

    read = (is_fix | requests | answers) & ~posts["hidden"].to_numpy(bool)
    found = posts.loc[read, ["id", "topic_id", "topic_row", "post_number", "role", "created_at"]].join(about)
    pieces = read_posts(post_blocks(posts[read]))
    passages = list(map(_passage, pieces, is_fix[read], found["post_number"], found["role"]))
    found, kept = found[np.array([bool(passage) for passage in passages], bool)], [*filter(None, passages)]
    diagnoses = np.array([passage.diagnoses for passage in kept], bool)
    # The cues are English. Without them, as after a correction, a solving post is taken at its word.
    is_vouched = (found["outcome"] == "solved") & ((found["outcome_basis"] == "corrected") | (not english))
    chances = np.where(is_vouched | diagnoses, 1, remedy_chances(kept, found) * english)
    return found.assign(
        remedy=pd.array([to_json(passage.blocks) for passage in kept], "str"),
        steps=pd.array(list(map(_steps, kept)), "str"),
        basis=found["outcome_basis"].mask(diagnoses, DIAGNOSIS),
        chance=chances,
    )[chances >= LIKELY]


def _passage(pieces: list[Piece], holds_fix: bool, post_number: int, role: str) -> Remedy | None:
    if not holds_fix:
        return diagnosis_of(pieces, is_request=role == _REQUEST)
    if post_number == 1:  # The asker edited the fix into the question.
        pieces = pieces[next((i for i, piece in enumerate(pieces) if "edit" in piece.cues), len(pieces)) :]
    return remedy_of(pieces)


def _steps(remedy: Remedy) -> str:
    return "\n".join(piece.text for piece in remedy.steps or remedy.pieces)
