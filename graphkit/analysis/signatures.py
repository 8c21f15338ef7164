"""Join the error lines of a whole forum into errors."""

from collections.abc import Sequence

import pandas as pd

from graphkit.text.errors import Pattern, find_errors


def collect_errors(found: pd.DataFrame, texts: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The forum's errors (id, signature, example) and their reports (post_id, id, line)."""
    found = found.sort_values(["post_id", "id", "line"]).drop_duplicates(["post_id", "id"])
    errors = found.drop_duplicates("id").rename(columns={"line": "example"}).sort_values("id")
    return (
        errors[["id", "signature", "example"]].reset_index(drop=True),
        found[["post_id", "id", "line"]].reset_index(drop=True),
    )


def match_errors(text: str, errors: pd.DataFrame, patterns: Sequence[Pattern] = ()) -> list[str]:
    """The ids of the known errors that a text reports."""
    known = set(errors["id"])
    return [error.id for error in find_errors(text, patterns) if error.id in known]
