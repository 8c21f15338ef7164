"""The fixes of each family: its topics' remedies, with those that are the same joined."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.bearing import bearing
from graphkit.analysis.fixes.grouping import same_remedies, step_vectors
from graphkit.analysis.fixes.offered import offered_remedies
from graphkit.analysis.fixes.support import DIAGNOSIS
from graphkit.analysis.search.terms import TermCounts
from graphkit.model.bodies import Bodies
from graphkit.model.memo import Memo

SURE = 0.67  # What a remedy that only one topic gives must reach: its chance times its bearing.


def family_fixes(
    topics: pd.DataFrame, posts: pd.DataFrame, bodies: Bodies, counts: TermCounts, english: bool, memo: Memo
) -> dict[str, pd.DataFrame]:
    """`Post` with its `remedy`, `Fix` but for its totals, and `GIVES`.

    A step that only diagnoses is a family's fix only if it is given in several topics.
    """
    offered = offered_remedies(topics, posts, bodies, english, memo)
    given = offered.dropna(subset="family_id")
    if given.empty:
        given = given.assign(target=given["id"], weight=1.0)
    else:
        given = _grouped(given, counts)
        given["chance"] *= bearing(given, topics, posts, counts)
        given["weight"] = (given["chance"] * given["likeness"]).round(3)
    diagnoses = (given["basis"].combine_first(offered["basis"]) == DIAGNOSIS).astype("boolean")
    given = given.sort_values("weight", ascending=False, kind="stable")
    given = given.drop_duplicates(["target", "topic_id"])
    is_sure = (given["chance"] >= SURE) | (given["basis"] == "corrected")
    given = given[given.duplicated("target", keep=False) | (is_sure & (given["basis"] != DIAGNOSIS))]
    fixes = given[["target", "family_id"]].drop_duplicates().rename(columns={"target": "id"})
    return {
        "Post": posts.assign(remedy=offered["remedy"], diagnoses=diagnoses),
        "Fix": fixes.sort_values("id"),
        "GIVES": given.rename(columns={"id": "source"}),
    }


def _grouped(offered: pd.DataFrame, counts: TermCounts) -> pd.DataFrame:
    """Add the `target`, which is the id of the first post with the same remedy, and the `likeness` to all.

    An unconfirmed answer is a diagnosis too if most of the posts that are like it are.
    """
    offered = offered.sort_values(["created_at", "id"])
    families = offered["family_id"].to_numpy(np.int64)
    groups, likeness = same_remedies(step_vectors(offered, counts), families)
    diagnoses = offered["basis"] == DIAGNOSIS
    diagnoses |= (offered["outcome"] != "solved") & (diagnoses.groupby(groups).transform("mean") > 0.5)
    return offered.assign(
        basis=offered["basis"].mask(diagnoses, DIAGNOSIS),
        target=offered["id"].groupby([groups, diagnoses.to_numpy()]).transform("first"),
        likeness=likeness,
    )
