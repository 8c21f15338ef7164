"""The errors of a stored graph: which topics report them, and which of them a new text does."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from graphkit.model.tables import Tables


def error_reports(tables: Tables) -> pd.DataFrame:
    """Each report's error `id`, `post_id`, `topic_id`, `post_number` and `created_at`, by post."""
    reports = tables.frame("REPORTS", ["source", "target"]).set_axis(["post_id", "id"], axis=1)
    posts = tables.frame("Post", ["id", "topic_id", "post_number", "created_at"]).rename(
        columns={"id": "post_id"}
    )
    return posts[posts["post_id"].isin(reports["post_id"])].merge(reports, on="post_id")


def error_topics(tables: Tables) -> pd.DataFrame:
    """The first report of each error in each topic."""
    return error_reports(tables).drop_duplicates(["id", "topic_id"], ignore_index=True)


def spellings(tables: Tables) -> pd.DataFrame:
    """The `id` and `signature` of each error and of each that a correction merged, with the `owner` id."""
    errors = tables.frame("Error", ["id", "signature", "merged_ids", "merged_signatures"])
    merged = (
        errors[["id", "merged_ids", "merged_signatures"]]
        .explode(["merged_ids", "merged_signatures"])
        .dropna()
    )
    merged = merged.set_axis(["owner", "id", "signature"], axis=1).astype("str")
    return pd.concat([errors[["id", "signature"]].assign(owner=errors["id"]), merged], ignore_index=True)


def error_reader(tables: Tables) -> Callable[[str], list[str]]:
    """The function from a text to the ids of the errors it reports, by the patterns that the build used."""
    from graphkit.analysis.errors.signatures import error_matcher

    known = spellings(tables)
    owners = dict(zip(known["id"], known["owner"], strict=True))
    match = error_matcher(known, tables.manifest.config.patterns)
    return lambda text: list(dict.fromkeys(owners[error] for error in match(text)))
