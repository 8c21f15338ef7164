"""Extractive summary of an answer by cue phrases (Edmundson, 1969): the passage that says what to do."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from graphkit.analysis.fixes.cues import cues_of
from graphkit.analysis.fixes.pieces import Piece, joined, pieces_of
from graphkit.text.blocks import Block

SHORT = 600  # Characters of prose up to which an answer is quoted whole, but for its courtesies.
LONGEST = 1_000  # Characters of prose in a passage. Code is never cut.
_WORTH = {"mended": 1.0, "advice": 0.8, "released": 0.7, "proposal": 0.5, "did": 0.5, "cause": 0.3}
_STEP = 0.5  # A sentence that is worth so much says what to do.
_LEAD = 350  # Characters before the first step up to which all are kept: they tend to name the cause.
_ASIDE = 250  # Characters between two steps from which they are left out.


class Remedy(NamedTuple):
    """A passage as `blocks` and as `pieces`, its `steps` without their explanation, and its whole `post`."""

    blocks: list[Block]
    pieces: list[Piece]
    steps: list[Piece]
    post: Sequence[Piece]
    diagnoses: bool = False


def read_posts(posts: Sequence[Sequence[Block]]) -> list[list[Piece]]:
    """The pieces of each post, with the cues of its sentences."""
    pieces = list(map(pieces_of, posts))
    sentences = [piece for post in pieces for piece in post if piece.kind == "prose"]
    for piece, cues in zip(sentences, cues_of([piece.text for piece in sentences]), strict=True):
        piece.cues = cues
    return pieces


def remedy_of(pieces: Sequence[Piece]) -> Remedy | None:
    """What an answer says to do. None if it holds only courtesies and questions.

    >>> (post,) = read_posts([[Block("prose", "Hello! It is too large. Halve the batch. Good luck!")]])
    >>> remedy_of(post).blocks[0].text
    'It is too large. Halve the batch.'
    """
    worth = list(map(_worth, pieces))
    said = [i for i in range(len(pieces)) if worth[i] >= _STEP or not _is_chatter(pieces, i)]
    steps = [i for i in said if worth[i] >= _STEP]
    if all(pieces[i].cues & {"inspects", "mended"} == {"inspects"} for i in steps) and (
        found := diagnosis_of(pieces)
    ):
        return found
    if not said:
        return None
    kept = said if _length(pieces, said) <= SHORT else _passage(pieces, worth, said)
    return _quoted(pieces, kept, said, [i for i in kept if worth[i] >= _STEP or pieces[i].kind == "code"])


def diagnosis_of(pieces: Sequence[Piece], is_request: bool = False) -> Remedy | None:
    """A named command, flag or variable that a reply says to use in order to learn more, if there is one.

    In a reply that `is_request` for details, every step has that aim.
    """
    kept = []
    for i, piece in enumerate(pieces):
        has_code = i + 1 < len(pieces) and pieces[i + 1].kind == "code"
        is_step = piece.cues & {"advice", "proposal"} and not piece.cues & {"fails", "courtesy", "refers"}
        if is_step and (is_request or "inspects" in piece.cues) and (has_code or "names" in piece.cues):
            kept += [i, i + 1] if has_code else [i]
    shown = sorted({*kept, *(i - 1 for i in kept if i and "hinges" in pieces[i].cues)})
    return _quoted(pieces, shown, shown, kept)._replace(diagnoses=True) if kept else None


def _worth(piece: Piece) -> float:
    cues = piece.cues
    if "mended" not in cues and cues & {"fails", "courtesy"}:
        return 0
    if "refers" in cues and "mended" not in cues:
        return 0
    if "asks" in cues:
        return _WORTH["proposal"] if "proposal" in cues else 0
    return max((_WORTH.get(cue, 0) for cue in cues), default=0)


def _is_chatter(pieces: Sequence[Piece], index: int) -> bool:
    """A courtesy, a question, or the name under a sign-off."""
    piece = pieces[index]
    if piece.kind != "prose":
        return False
    if "courtesy" in piece.cues:
        return True
    if "asks" in piece.cues:
        return not any("hinges" in following.cues for following in pieces[index + 1 : index + 2])
    return piece.end - piece.start < 30 and _is_signature(pieces, index)


def _is_signature(pieces: Sequence[Piece], index: int) -> bool:
    piece = pieces[index]
    is_last_line = index == len(pieces) - 1 > 0 and piece.block.text[piece.start - 1 : piece.start] == "\n"
    words = piece.text.lstrip("-–— ").split()
    is_name = len(words) <= 2 and all(word.istitle() and word.rstrip(".").isalpha() for word in words)
    return is_name and (is_last_line or (index > 0 and "courtesy" in pieces[index - 1].cues))


def _passage(pieces: Sequence[Piece], worth: Sequence[float], said: list[int]) -> list[int]:
    """Of a long answer: the steps with what belongs to them, within the richest `LONGEST` characters."""
    least = min(_STEP, max(worth))
    steps = [i for i in said if worth[i] >= least]
    starts = range(min(len(steps), 50))
    windows = [_within(pieces, steps[start:], LONGEST) for start in starts]
    steps = max(windows, key=lambda window: sum(worth[i] ** 2 for i in window))
    kept: list[int] = []
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        after = [i for i in said if step < i < (following or len(pieces))]
        is_close = following is not None and _length(pieces, after) < _ASIDE
        kept += [step, *(after if is_close else _attached(pieces, step, after))]
    before = [i for i in said if i < steps[0]]
    if _length(pieces, before) > _LEAD:
        before = [i for i in before[-1:] if _length(pieces, [i]) < _ASIDE]
    return [*before, *kept]


def _attached(pieces: Sequence[Piece], step: int, after: list[int]) -> list[int]:
    """The code, links and list items that follow a step, with the words that lead up to them."""
    kept: list[int] = []
    is_list = pieces[step].text.endswith(":")
    for i in after:
        piece, leads_up = pieces[i], i + 1 in after and pieces[i + 1].kind != "prose"
        if "fails" in piece.cues or _length(pieces, [*kept, i]) > SHORT:
            break
        if not (piece.kind != "prose" or leads_up or is_list):
            break
        is_list = piece.kind == "prose" and (is_list or piece.text.endswith(":"))
        kept.append(i)
    while kept and pieces[kept[-1]].kind == "prose" and pieces[kept[-1]].text.endswith(":"):
        kept.pop()
    return kept


def _within(pieces: Sequence[Piece], indices: list[int], length: int) -> list[int]:
    """The first of these pieces, and those that end within so many characters of prose from its start."""
    end = indices[0]
    while end < len(pieces) and (length := length - _length(pieces, [end])) >= 0:
        end += 1
    return [i for i in indices if i < end] or indices[:1]


def _length(pieces: Sequence[Piece], indices: Sequence[int]) -> int:
    return sum(pieces[i].end - pieces[i].start for i in indices if pieces[i].kind == "prose")


def _quoted(pieces: Sequence[Piece], kept: list[int], said: list[int], steps: list[int]) -> Remedy:
    """A gap is shown wherever more than chatter was left out."""
    held = {-1, *kept}
    gaps = [i for i, following in pairwise([-1, *said]) if i in held and following not in held]
    return Remedy(joined(pieces, kept, gaps), [pieces[i] for i in kept], [pieces[i] for i in steps], pieces)
