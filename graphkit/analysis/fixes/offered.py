"""Finds the posts that offer a remedy, or a step to find the cause."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import msgspec
import numpy as np
import pandas as pd

from graphkit.analysis.fixes.cues import holds
from graphkit.analysis.fixes.model import passage_features, remedy_chances
from graphkit.analysis.fixes.pieces import Piece
from graphkit.analysis.fixes.remedies import Remedy, diagnosis_of, read_posts, remedy_of
from graphkit.analysis.fixes.stored import to_json
from graphkit.analysis.fixes.support import DIAGNOSIS
from graphkit.model.bodies import Bodies
from graphkit.model.frames import in_batches, post_blocks
from graphkit.model.memo import Memo, keys_of

LIKELY = 0.5  # A passage with a lower chance of stating a remedy is not kept.

_REQUEST = "request_for_details"
_OF_TOPIC = [
    *("intent", "outcome", "outcome_basis", "outcome_confidence"),
    *("self_solved", "fix_post_number", "family_id"),
]
_BATCH = 4_000  # Posts whose sentences are held at a time.


class _Offer(NamedTuple):
    remedy: str
    steps: str
    diagnoses: bool
    features: dict[str, float]


def offered_remedies(
    topics: pd.DataFrame, posts: pd.DataFrame, bodies: Bodies, english: bool, memo: Memo
) -> pd.DataFrame:
    """Some rows of `posts`, each with its `remedy`, the `steps` in it, its `basis` and its `chance`.

    A remedy comes from the post that holds a topic's fix. A diagnosis may be in any helper's reply.
    """
    about = topics[_OF_TOPIC].take(posts["topic_row"]).set_index(posts.index)
    is_fix = (posts["post_number"] == about["fix_post_number"]).fillna(False).to_numpy(bool)
    is_trouble = (about["intent"] == "problem") | about["family_id"].notna()
    is_hint = (is_trouble & ~posts["by_asker"]).to_numpy(bool) & ~is_fix
    requests, answers = (is_hint & posts["role"].isin([role]).to_numpy() for role in (_REQUEST, "answer"))
    has_code = bodies[requests].measure("code", lambda code: code != "")
    requests[requests] = has_code | bodies[requests].measure("text", partial(holds, cue="names"))
    answers[answers] = bodies[answers].measure("text", partial(holds, cue="inspects"))

    read = (is_fix | requests | answers) & ~posts["hidden"].to_numpy(bool)
    found = posts.loc[read, ["id", "topic_id", "topic_row", "post_number", "role", "created_at"]].join(about)
    given = found[["id", "post_number", "role"]].assign(holds_fix=is_fix[read]).join(bodies.checksums)
    offers = _offers(given, bodies[read], memo)
    found, kept = found[np.array([bool(offer) for offer in offers], bool)], [*filter(None, offers)]
    diagnoses = np.array([offer.diagnoses for offer in kept], bool)
    # The cues are English. Without them, as after a correction, a solving post is taken at its word.
    is_vouched = (found["outcome"] == "solved") & ((found["outcome_basis"] == "corrected") | (not english))
    chances = remedy_chances([offer.features for offer in kept], found) * english
    chances[is_vouched | diagnoses] = 1
    return found.assign(
        remedy=pd.array([offer.remedy for offer in kept], "str"),
        steps=pd.array([offer.steps for offer in kept], "str"),
        basis=found["outcome_basis"].mask(diagnoses, DIAGNOSIS),
        chance=chances,
    )[chances >= LIKELY]


def _offers(posts: pd.DataFrame, bodies: Bodies, memo: Memo) -> list[_Offer | None]:
    def read(rows: np.ndarray) -> Iterator[list[bytes]]:
        for some in in_batches(rows, _BATCH):
            places = (posts[name].iloc[some].tolist() for name in ("holds_fix", "post_number", "role"))
            passages = map(_passage, read_posts(post_blocks(bodies[some].frame())), *places)
            yield [msgspec.msgpack.encode(passage and _offer(passage)) for passage in passages]

    results = memo.map("remedies", read, keys_of(posts))
    return list(map(msgspec.msgpack.Decoder(_Offer | None).decode, results.each()))


def _passage(pieces: list[Piece], holds_fix: bool, post_number: int, role: str) -> Remedy | None:
    if not holds_fix:
        return diagnosis_of(pieces, is_request=role == _REQUEST)
    if post_number == 1:  # The asker edited the fix into the question.
        pieces = pieces[next((i for i, piece in enumerate(pieces) if "edit" in piece.cues), len(pieces)) :]
    return remedy_of(pieces)


def _offer(passage: Remedy) -> _Offer:
    steps = "\n".join(piece.text for piece in passage.steps or passage.pieces)
    known = {name: float(value) for name, value in passage_features(passage).items()}
    return _Offer(to_json(passage.blocks), steps, passage.diagnoses, known)
