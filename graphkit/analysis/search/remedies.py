"""Which remedies to put before someone who asks a question."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.support import DIAGNOSIS, offers, supported
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables

SAME_CAUSE = 1.5  # What a topic about the question's error counts for, beside 1 for a title that fits whole.
UNCONFIRMED = 0.7  # What an offer counts for, beside 1 for one that solved its topic.
LATE_POWER = 0.25  # A late post often answers a sequel to the question.
FAR_BEHIND = 0.1


def offers_in(tables: Tables, topics: pd.DataFrame) -> pd.DataFrame:
    """The posts of these topics that state a remedy, each with its `basis` and the `id` of its fix.

    Outside the families, only equal words make one fix.
    """
    posts = tables.rows_with("Post", "topic_id", topics["id"], ["id", "remedy", "diagnoses"]).dropna()
    given = offers(tables, posts["id"])
    ids = lookup(tables.frame("GIVES"), "target", given["post_id"], key="source").fillna(given["post_id"])
    basis = lookup(topics, "outcome_basis", given["topic_id"])
    return given.assign(
        id=ids.groupby(given["remedy"]).transform("min"),
        basis=basis.mask(lookup(posts, "diagnoses", given["post_id"]), DIAGNOSIS),
    ).drop_duplicates(["id", "topic_id"])


def remedies(tables: Tables, given: pd.DataFrame, found: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fixes for a question, best first, and the offers that they count, from `offers_in` its topics.

    `found` has each `topic_id` with its `score`, `likely_fix` and `Reason`. A weak match gives no remedy, but
    one about the same generic error gives its steps to find the cause. A fix ranks by the summed worth of its
    offers, so one that recurs comes before one that is given once. A topic's likely fix comes first.
    """
    given = given.merge(found[["topic_id", "score", "likely_fix", "weak", "error", "fit"]], on="topic_id")
    given = given[~given["weak"] | ((given["basis"] == DIAGNOSIS) & (given["error"] == "generic"))]
    is_remedy = given["basis"] != DIAGNOSIS
    is_solved = is_remedy & (given["outcome"] == "solved")
    match = given["score"] * given["fit"].where(given["error"] != "cause", SAME_CAUSE)
    lateness = (given["post_number"].astype(float) - 1).clip(lower=1) ** LATE_POWER
    given = given.assign(weight=match * np.where(is_solved, 1, UNCONFIRMED) / lateness)
    fixes = supported(tables, given)
    fixes["score"] = fixes["id"].map(given.groupby("id")["weight"].sum()).astype(float).round(3)
    fixes["likely_fix"] = fixes["id"].isin(given.loc[given["likely_fix"] & is_remedy, "id"])
    fixes = fixes[fixes["likely_fix"] | (fixes["score"] >= FAR_BEHIND * fixes["score"].max())]
    return fixes.sort_values(
        ["likely_fix", "score"], ascending=False, kind="stable", ignore_index=True
    ), given
