"""The fixes of each family: its topics' remedies, with those that are the same joined."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.fixes.grouping import same_remedies, step_vectors
from graphkit.analysis.fixes.offered import offered_remedies
from graphkit.analysis.fixes.support import DIAGNOSIS
from graphkit.analysis.search.terms import TermCounts
from graphkit.model.frames import lookup

SURE = 0.7  # A remedy that only one topic gives must have this chance of being one.


def family_fixes(
    topics: pd.DataFrame, posts: pd.DataFrame, members: pd.DataFrame, counts: TermCounts, english: bool
) -> dict[str, pd.DataFrame]:
    """`Post` with its `remedy`, `Fix` but for its totals, and `GIVES`. `members` is `IN_FAMILY`.

    A step that only diagnoses is a family's fix only if it is given in several topics.
    """
    offered = offered_remedies(topics, posts, english)
    given = _grouped(offered.dropna(subset="family_id"), counts)
    diagnoses = (given["basis"].combine_first(offered["basis"]) == DIAGNOSIS).astype("boolean")
    firmness = lookup(members, "weight", given["topic_id"], key="source")
    given["weight"] = (given["chance"] * given["likeness"] * np.sqrt(firmness)).astype(float).round(3)
    given = given.sort_values("weight", ascending=False, kind="stable").drop_duplicates(
        ["target", "topic_id"]
    )
    recurs = given.duplicated("target", keep=False)
    given = given[recurs | ((given["chance"] >= SURE) & (given["basis"] != DIAGNOSIS))]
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
    if offered.empty:
        return offered.assign(target=offered["id"], likeness=1.0)
    families = offered["family_id"].to_numpy(np.int64)
    groups, likeness = same_remedies(step_vectors(offered, counts), families)
    diagnoses = offered["basis"] == DIAGNOSIS
    diagnoses |= (offered["outcome"] != "solved") & (diagnoses.groupby(groups).transform("mean") > 0.5)
    return offered.assign(
        basis=offered["basis"].mask(diagnoses, DIAGNOSIS),
        target=offered["id"].groupby([groups, diagnoses.to_numpy()]).transform("first"),
        likeness=likeness,
    )
