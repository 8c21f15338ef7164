"""Who is most likely to solve a problem now."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.frames import lookup
from graphkit.store import Tables

HALF_LIFE_DAYS = 120
NEIGHBOUR_WEIGHT = 0.3

COLUMNS = ["group", "user_id", "username", "score", "reason"]


def likely_solvers(tables: Tables, groups: pd.DataFrame, limit: int = 3) -> pd.DataFrame:
    """For each `group` of topics (`topic_id`), the people who solved them or topics like them, best first.

    A solution counts for its credit, for less when it is in a similar topic, and for less again the longer
    its author has been away. A mere reply counts for a tenth.
    """
    similar = tables.frame("SIMILAR_TO", ["source", "target", "weight"])
    both_ways = pd.concat([similar, similar.rename(columns={"source": "target", "target": "source"})])
    own = groups[["group", "topic_id"]]
    near = own.merge(both_ways, left_on="topic_id", right_on="source")
    near = near.assign(topic_id=near["target"], weight=NEIGHBOUR_WEIGHT * near["weight"], own=False)
    topics = pd.concat([own.assign(weight=1.0, own=True), near[["group", "topic_id", "weight", "own"]]])
    topics = topics.sort_values("weight", ascending=False, kind="stable").drop_duplicates(
        ["group", "topic_id"]
    )

    answers = topics.merge(tables.frame("ANSWERED"), left_on="topic_id", right_on="target")
    solved = answers["solution"].notna()
    answers = answers.assign(
        score=answers["weight"] * answers["credit"].where(solved, 0.1 * ~answers["own"] + 0.02),
        solved_here=solved & answers["own"],
        solved_near=solved & ~answers["own"],
        answered=1,
    )
    tallies = ["score", "solved_here", "solved_near", "answered"]
    people = (
        answers.groupby(["group", "source"], as_index=False)[tallies]
        .sum()
        .rename(columns={"source": "user_id"})
    )
    users = tables.frame("User", ["id", "username", "last_active"])
    people["username"] = lookup(users, "username", people["user_id"])
    people["last_active"] = lookup(users, "last_active", people["user_id"])
    away = (users["last_active"].max() - people["last_active"]).dt.days.fillna(0)
    people["score"] *= np.exp2(-away / HALF_LIFE_DAYS)
    best = (
        people.sort_values(["group", "score"], ascending=[True, False], kind="stable")
        .groupby("group")
        .head(limit)
    )
    reasons = [_reason(*row) for row in best[[*tallies[1:], "last_active"]].itertuples(index=False)]
    return best.assign(reason=pd.array(reasons, "str")).round({"score": 3}).reset_index(drop=True)[COLUMNS]


def _reason(solved_here: int, solved_near: int, answered: int, last_active: pd.Timestamp) -> str:
    solved = [f"{solved_here} of these"] * bool(solved_here) + [f"{solved_near} similar"] * bool(solved_near)
    record = f"solved {' and '.join(solved)}" if solved else f"replied in {answered} of these or similar"
    return record if pd.isna(last_active) else f"{record}; last active {last_active:%Y-%m-%d}"
