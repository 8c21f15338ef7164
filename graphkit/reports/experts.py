"""Who is most likely to solve a problem now."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.frames import half_lives, lookup, positions
from graphkit.store import Tables

HALF_LIFE_DAYS = 120
NEIGHBOUR_WEIGHT = 0.3
ACTIVE_HALF_LIFE = 45
MEMORY_HALF_LIFE = 365
TAIL=.03;M=6;GAM=1;P=2;CR=1;SR=0;SM=10
SIMILAR = 0.4  # The closeness from which a topic is counted as similar in a reason.

COLUMNS = ["group", "user_id", "username", "score", "reason"]


class Experts:
    """Ranks people for a question by Bayes' rule: how likely they are to solve anything now, times how much
    closer than usual their past answers are to this question (after Balog, Azzopardi and de Rijke, 2006).
    """

    def __init__(self, tables: Tables, topics: pd.DataFrame) -> None:
        answered = tables.frame("ANSWERED", ["source", "target", "answered_at", "credit"])
        self._person, ids = pd.factorize(answered["source"])
        users = tables.frame("User", ["id", "username", "last_active", "url"])
        self._people = users.take(positions(users["id"], ids)).reset_index(drop=True)
        self._topic = positions(topics["id"], answered["target"])
        self._solved = answered["credit"].to_numpy() > 0
        now, times = users["last_active"].max(), answered["answered_at"]
        worth = 1 + CR * answered["credit"].to_numpy()
        memory = half_lives(times, now, MEMORY_HALF_LIFE)
        self._weight = worth * memory
        self._experience = self._sum(self._weight)
        self._activity = self._sum(worth * (half_lives(times, now, ACTIVE_HALF_LIFE) + TAIL * memory))
        c=self._sum(answered["credit"].to_numpy()*memory); n=self._sum(memory)
        if c.any(): self._activity*=((c/(c.sum()/n.sum())+SM)/(n+SM))**SR

    def for_question(self, closeness: np.ndarray, asker: str, limit: int) -> pd.DataFrame:
        """The likeliest solvers, given each topic's closeness to the question. The asker is never one."""
        near = closeness[self._topic]
        topical = self._sum(self._weight * near**P)
        usual = topical.sum() / self._experience.sum() if topical.any() else 1
        scores = self._activity * ((topical / usual + M) / (self._experience + M))**GAM * (topical > 0)
        scores[self._people["username"].str.lower().fillna(asker.lower()) == asker.lower()] = 0
        best = np.argsort(-scores, kind="stable")[: min(limit or len(scores), np.count_nonzero(scores))]
        people = self._people.take(best).reset_index(drop=True)
        solved, replied = (self._sum((near >= SIMILAR) & some)[best].astype(int) for some in (self._solved, True))
        reasons = map(_reason, [0] * len(best), solved, replied, people["last_active"])
        people = people.assign(score=(scores[best] / scores.sum()).round(3), reason=pd.array(list(reasons), "str"))
        return people[["username", "score", "reason", "last_active", "url"]]

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._person, values, len(self._people)).astype(float)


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
