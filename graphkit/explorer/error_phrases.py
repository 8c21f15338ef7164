"""The phrases by which the page knows a pasted error, so that it needs no rules for reading one."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, NamedTuple

from graphkit.analysis.errors.stored import spellings
from graphkit.explorer.forum_frames import ForumFrames
from graphkit.explorer.scope import Scope
from graphkit.model.frames import lists_by
from graphkit.text.errors.keys import FILLER, KEY_LETTERS, NEGATION, TELLING, split_kind, words_of
from graphkit.text.errors.known_messages import MIN_WORDS
from graphkit.text.errors.masks import mask

_WORDINGS = 12  # Of one error, beside its signature.
_SIGNAL = re.compile(r"^(\w+ .*) \(SIG\w+\)$")  # People name a segmentation fault amid their words.
_WORD = re.compile(r"[^\W\d_]+")


class Phrase(NamedTuple):
    """A line reports the error `id` if whole clauses of it are the `text`, and it holds the words `also`.

    A `*` stands for anything.
    """

    id: str
    text: str
    also: str = ""


def error_phrases(forum: ForumFrames, scope: Scope) -> dict[str, Any]:
    """What `assets/js/search-errors.js` reads."""
    named = spellings(forum.tables)
    named = named[named["owner"].isin(scope.groups["error"]["id"])]
    signatures = named["signature"].str.replace(_SIGNAL, r"* \1 *", regex=True)
    phrases = list(map(phrase, named["owner"], signatures))
    lines = forum.tables.frame("REPORTS", ["target", "line"]).drop_duplicates()
    reported = lists_by(lines, "target", "line", named["id"])
    reworded = [other for each in zip(phrases, reported, strict=True) for other in _reworded(*each)]
    return {"phrases": phrases + reworded, "filler": sorted(FILLER), "negation": NEGATION.pattern}


def phrase(error: str, signature: str) -> Phrase:
    """The part of a signature that makes its id. A short one counts only as a whole clause.

    >>> phrase("1", "Not seated").text, phrase("2", "OSError: the nib * is not seated in its holder").text
    ('Not seated', '* the nib * is not seated in its holder *')
    """
    kind, message = split_kind(signature)
    if len(words_of(message)) < MIN_WORDS:
        return Phrase(error, f"* {signature}" if kind else signature)
    ends = (gap.start() for gap in re.finditer(" ", message))
    end = next((at for at in ends if len(_letters(message[:at])) >= KEY_LETTERS), len(message))
    telling = [found[0] for found in TELLING.finditer(message) if found.start() >= end - 1]
    return Phrase(error, " * ".join(["", message[:end], *telling, ""]).strip())


def _reworded(known: Phrase, lines: list[str]) -> list[Phrase]:
    """The commonest wordings that a rule turned into this error, with what each shares with its signature.

    Masking alone would lose the name of a missing file, say, and so find the error for any other file.
    """
    runs, words = list(map(_letters, known.text.split("*"))), _WORD.findall(known.text.lower())
    found: Counter[Phrase] = Counter()
    for line in lines:
        letters = _letters(line)
        if not all(run in letters for run in runs):
            shared = " ".join(word for word in words if word in _WORD.findall(line.lower()))
            found[phrase(known.id, mask(line))._replace(also=shared)] += 1
    return [each for each, _ in found.most_common(_WORDINGS) if _says_enough(each)]


def _says_enough(wording: Phrase) -> bool:
    """Whether more is left of a line than two plain words, which any error might have.

    >>> _says_enough(Phrase("1", "* not found", "not found")), _says_enough(Phrase("2", "Abort trap: *"))
    (False, True)
    """
    return not wording.text.islower() or len(set(_WORD.findall(f"{wording.text} {wording.also}"))) > 2


def _letters(text: str) -> str:
    return "".join(words_of(text))
