"""Finds the errors of which a question quotes only a part."""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd

from graphkit.text.errors.generic import is_generic
from graphkit.text.errors.keys import split_kind
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.question import question_errors

FEWEST_WORDS, MOST_ERRORS = 4, 2  # The shortest part that names an error, and the most that it may name.


def quoted_errors(errors: pd.DataFrame, text: str, patterns: Sequence[Pattern] = ()) -> list[str]:
    """The ids of the `errors` (id, signature) that hold the whole text, or else an error message in it.

    Someone may type the middle of a message, and two programs may print one message after their own names.
    """
    signatures = errors["signature"].str.lower()

    def holding(part: str) -> list[str]:
        words = part.lower().split()
        if len(words) < FEWEST_WORDS:
            return []
        holds = signatures.str.contains(" ".join(words).strip(".\"'“”"), regex=False)
        return errors.loc[holds, "id"].tolist() if holds.sum() <= MOST_ERRORS else []

    if found := holding(text):
        return found
    messages = (split_kind(each.error.signature)[1] for each in question_errors("", text, patterns))
    return list(dict.fromkeys(error for part in messages if not is_generic(part) for error in holding(part)))
