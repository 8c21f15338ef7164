"""Who is most likely to solve a problem now."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.model.frames import both_ways, half_lives, positions
from graphkit.model.store import Tables

AWAY_HALF_LIFE = 120
NEIGHBOUR_WEIGHT = 0.3
MERE_REPLY = 0.02
AFFINITY_POWER = 1.5
UNPROVEN = 6  # Answers of average closeness that everyone starts with.
SIMILAR = 0.4  # The closeness from which a reason counts a topic as similar.

_BASES = ["accepted", "inferred"]
COLUMNS = ["group", "user_id", "username", "score", "reason"]


class Experts:
    """Ranks people for a question by Bayes' rule, after Balog, Azzopardi and de Rijke (2006).

    The prior is a person's standing now. The likelihood is how much closer than usual their past answers
    are to the question. The exponents are rounded from a conditional logit on the Urho3D forum.
    """

    def __init__(self, tables: Tables, topics: pd.DataFrame) -> None:
        answered = tables.frame("ANSWERED", ["source", "target", "answered_at", "solution", "first", "likes"])
        self._person, ids = pd.factorize(answered["source"])
        users = tables.frame("User", ["id", "username", "last_active", "url"])
        self._people = users.take(positions(users["id"], ids)).reset_index(drop=True)
        self._topic = positions(topics["id"], answered["target"])
        self._accepted, self._inferred = (answered["solution"].eq(basis).to_numpy() for basis in _BASES)

        def faded(days: float) -> np.ndarray:
            return half_lives(answered["answered_at"], users["last_active"].max(), days)

        self._memory = faded(365)
        self._experience = self._sum(self._memory)
        signals = [  # Each with its exponent, and the number added to it so that none of it is not fatal.
            (faded(45) + 0.05 * self._memory, 0.35, 0.001),
            (faded(90) * answered["first"].to_numpy(float), 0.2, 0.1),
            (faded(180) * self._accepted, 0.45, 1),
            (faded(180) * answered["likes"].to_numpy(float), 0.35, 1),
        ]
        present = [signal for signal in signals if signal[0].any()]  # Not every forum has marks or likes.
        stretch = sum(power for _, power, _ in signals) / max(sum(power for _, power, _ in present), 0.01)
        factors = [(self._sum(values) + floor) ** (power * stretch) for values, power, floor in present]
        self._standing = np.prod(factors, axis=0)

    def for_question(self, closeness: np.ndarray, asker: str, limit: int) -> pd.DataFrame:
        """The likeliest solvers, given each topic's closeness to the question. The asker is never one."""
        near = closeness[self._topic]
        topical = self._sum(self._memory * near**2)
        usual = topical.sum() / self._experience.sum() if topical.any() else 1
        affinity = (topical / usual + UNPROVEN) / (self._experience + UNPROVEN)
        scores = self._standing * affinity**AFFINITY_POWER * (topical > 0)
        scores[self._people["username"].str.lower().fillna(asker.lower()) == asker.lower()] = 0
        best = np.argsort(-scores, kind="stable")[: min(limit or len(scores), np.count_nonzero(scores))]
        people = self._people.take(best).reset_index(drop=True)
        for name, some in (("accepted", self._accepted), ("inferred", self._inferred), ("replied", True)):
            people[name] = self._sum((near >= SIMILAR) & some)[best].astype(int)
        people = people.assign(score=(scores[best] / scores.sum()).round(3), reason=_reasons(people))
        return people[["username", "score", "reason", "last_active", "url"]]

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._person, values, len(self._people)).astype(float)


def likely_solvers(tables: Tables, groups: pd.DataFrame, limit: int = 3) -> pd.DataFrame:
    """For each `group` of topics (`topic_id`), the people who solved them or topics like them, best first.

    A solution counts for its credit, for less when it is in a similar topic, and for less again the longer
    its author has been away. Those who merely replied are named only when nobody solved anything.
    """
    similar = tables.frame("SIMILAR_TO", ["source", "target", "weight"])
    own = groups[["group", "topic_id"]]
    near = own.merge(both_ways(similar), left_on="topic_id", right_on="source")
    near = near.assign(topic_id=near["target"], weight=NEIGHBOUR_WEIGHT * near["weight"])
    topics = (
        pd.concat([own.assign(weight=1.0), near])
        .groupby(["group", "topic_id"], as_index=False)["weight"]
        .max()
    )

    answers = topics.merge(tables.frame("ANSWERED"), left_on="topic_id", right_on="target")
    tallies = {
        "score": answers["weight"] * answers["credit"].clip(lower=MERE_REPLY),
        **{basis: answers["solution"] == basis for basis in _BASES},
        "replied": 1,
    }
    people = answers.assign(user_id=answers["source"], **tallies)
    people = people.groupby(["group", "user_id"], as_index=False)[list(tallies)].sum()
    has_solved = people["accepted"] + people["inferred"] > 0
    people = people[has_solved | ~has_solved.groupby(people["group"]).transform("any")]

    users = tables.frame("User", ["id", "username", "last_active"])
    people = people.merge(users, left_on="user_id", right_on="id")
    people["score"] *= half_lives(people["last_active"], users["last_active"].max(), AWAY_HALF_LIFE)
    people = people.sort_values(["group", "score"], ascending=[True, False], kind="stable")
    best = people.groupby("group").head(limit).reset_index(drop=True)
    return best.assign(reason=_reasons(best)).round({"score": 3})[COLUMNS]


def _reasons(people: pd.DataFrame) -> pd.Series:
    facts = people[[*_BASES, "replied", "last_active"]].itertuples(index=False)
    return pd.Series([_reason(*row) for row in facts], index=people.index, dtype="str")


def _reason(accepted: int, inferred: int, replied: int, last_active: pd.Timestamp) -> str:
    count = accepted + inferred or replied
    topics = "1 related topic" if count == 1 else f"{count} related topics"
    if accepted and inferred:
        record = f"solved {topics} ({accepted} accepted, {inferred} inferred)"
    elif accepted or inferred:
        record = f"solved {topics} ({'accepted' if accepted else 'inferred'})"
    else:
        record = f"replied in {topics}" if replied else "answers often, on other subjects"
    return record if pd.isna(last_active) else f"{record}; last active {last_active:%Y-%m-%d}"
