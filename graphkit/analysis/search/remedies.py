"""Which remedies to put before someone who asks a question."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.stored import to_json
from graphkit.analysis.fixes.support import DIAGNOSIS, offers, supported
from graphkit.model.frames import lookup, post_blocks
from graphkit.model.tables import Tables

# What a topic about the question's error counts for, beside 1 for one whose whole title is in the question.
SAME_ERROR = {"cause": 1.5, "generic": 0.7}
UNCONFIRMED = 0.7  # What an offer counts for, beside 1 for one that solved its topic.
WHOLE, LONGEST_WHOLE = 0.6, 1_500  # And a whole post, if it is a helper's and has at most so many characters.
LATE_POWER = 0.25  # A late post often answers a sequel to the question.
LEAST, FAR_BEHIND = 0.15, 0.1  # The score that a fix needs, and its share of the best one's.


def offers_in(tables: Tables, topics: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """Those of these topics' posts that state a remedy, each with its `basis` and the `id` of its fix.

    A fix post from which no remedy was taken is offered `whole`. Outside the families, only equal words make
    one fix.
    """
    is_fix = (posts["post_number"] == lookup(topics, "fix_post_number", posts["topic_id"])).fillna(False)
    posts = posts.assign(whole=is_fix & posts["remedy"].isna())
    own = [[block for block in each if block.kind != "quote"] for each in post_blocks(posts[posts["whole"]])]
    posts.loc[posts["whole"], "remedy"] = [to_json(blocks) if blocks else None for blocks in own]
    posts = posts.dropna(subset="remedy")
    given = offers(tables, posts["id"])
    given = given.assign(**{name: lookup(posts, name, given["post_id"]) for name in ("remedy", "whole")})
    given["by_asker"] = given["username"] == lookup(topics, "asker", given["topic_id"])
    ids = lookup(tables.frame("GIVES"), "target", given["post_id"], key="source").fillna(given["post_id"])
    basis = lookup(topics, "outcome_basis", given["topic_id"])
    return given.assign(
        id=ids.groupby(given["remedy"]).transform("min"),
        basis=basis.mask(lookup(posts, "diagnoses", given["post_id"]).fillna(False), DIAGNOSIS),
    ).drop_duplicates(["id", "topic_id"])


def remedies(tables: Tables, given: pd.DataFrame, found: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fixes for a question, best first, and the offers that they count, from `offers_in` its topics.

    `found` has each `topic_id` with its `score`, `likely_fix` and `Reason`. A weak match gives no remedy, but
    one about the same generic error gives its steps to find the cause. A fix ranks by the summed worth of its
    offers, so one that recurs comes before one that is given once. A topic's likely fix comes first.
    """
    given = given.merge(found[["topic_id", "score", "likely_fix", "weak", "error", "fit"]], on="topic_id")
    given = given[~given["weak"] | ((given["basis"] == DIAGNOSIS) & (given["error"] == "generic"))]
    is_plain = ~given["by_asker"] & (given["remedy"].str.len() <= LONGEST_WHOLE)
    given = given[~given["whole"] | is_plain | given["likely_fix"]]
    is_remedy = given["basis"] != DIAGNOSIS
    is_solved = is_remedy & (given["outcome"] == "solved")
    match = given["score"] * given["error"].map(SAME_ERROR).astype(float).fillna(given["fit"])
    lateness = (given["post_number"].astype(float) - 1).clip(lower=1) ** LATE_POWER
    worth = np.where(is_solved, 1, UNCONFIRMED) * np.where(given["whole"], WHOLE, 1)
    given = given.assign(weight=match * worth / lateness)
    fixes = supported(tables, given)
    fixes["score"] = fixes["id"].map(given.groupby("id")["weight"].sum()).astype(float).round(3)
    fixes["likely_fix"] = fixes["id"].isin(given.loc[given["likely_fix"] & is_remedy, "id"])
    fixes = fixes[fixes["likely_fix"] | (fixes["score"] >= max(LEAST, FAR_BEHIND * fixes["score"].max()))]
    return fixes.sort_values(
        ["likely_fix", "score"], ascending=False, kind="stable", ignore_index=True
    ), given
