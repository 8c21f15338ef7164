"""Who is most likely to solve a problem now."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.people.resolvers import answer_kinds
from graphkit.model.frames import both_ways, half_lives, positions
from graphkit.model.tables import Tables

GONE = pd.Timedelta(days=180)  # Whoever has been silent for this long has left, and is never suggested.
AWAY_HALF_LIFE = 120
NEIGHBOUR_WEIGHT = 0.3
MERE_REPLY = 0.02
AFFINITY_POWER = 1.5
UNPROVEN = 6  # Answers of average closeness that everyone starts with.
SIMILAR = 0.4  # The closeness from which a topic counts as related.
SPECIALIST_PLACE = 3  # No one who knows the subject in particular need stand lower than this.
SPECIALIST_AFFINITY = 1.5
KNOW_HOW = 0.55  # Squared closeness that a specialist needs: one very close topic, or several related ones,
KNOW_HOW_SHARE = (
    0.05  # and so much of the most that anyone has, since a broad question has many close topics.
)

_TALLIES = ["accepted", "inferred", "unconfirmed", "replied"]
COLUMNS = ["group", "user_id", "username", "score", "reason"]


def has_left(last_active: pd.Series, now: pd.Timestamp) -> pd.Series:
    """False where the times are unknown."""
    return pd.Series(False, last_active.index) if pd.isna(now) else last_active < now - GONE


class Experts:
    """Ranks people for a question by Bayes' rule, after Balog, Azzopardi and de Rijke (2006).

    The prior is a person's standing now. The likelihood is how much closer than usual their past answers
    are to the question. The exponents are rounded from a conditional logit on the Urho3D forum.
    """

    def __init__(self, tables: Tables, topic_ids: pd.Series) -> None:
        answered = tables.frame("ANSWERED")
        self._person, ids = pd.factorize(answered["source"])
        users = tables.whole.frame("User", ["id", "username", "last_active", "url"])
        self._people = users.take(positions(users["id"], ids)).reset_index(drop=True)
        self._topic = positions(topic_ids, answered["target"])
        self._kinds = answer_kinds(answered).assign(replied=True)
        self._credit = answered["credit"].to_numpy(float)

        def faded(days: float) -> np.ndarray:
            return half_lives(answered["answered_at"], tables.now, days)

        self._memory = faded(365)
        self._experience = self._sum(self._memory)
        signals = [  # Each with its exponent, and the number added to it so that none of it is not fatal.
            (faded(45) + 0.05 * self._memory, 0.35, 0.001),
            (faded(90) * answered["first"].to_numpy(float), 0.2, 0.1),
            (faded(180) * self._kinds["accepted"].to_numpy(), 0.45, 1),
            (faded(180) * answered["likes"].to_numpy(float), 0.35, 1),
        ]
        present = [signal for signal in signals if signal[0].any()]  # Not every forum has marks or likes.
        stretch = sum(power for _, power, _ in signals) / max(sum(power for _, power, _ in present), 0.01)
        factors = [(self._sum(values) + floor) ** (power * stretch) for values, power, floor in present]
        self._standing = np.prod(factors, axis=0) * ~has_left(
            self._people["last_active"], tables.now
        ).to_numpy(bool)

    def for_question(self, closeness: np.ndarray, asker: str, limit: int) -> pd.DataFrame:
        """The likeliest solvers, given each topic's closeness to the question. The asker is never one."""
        near = closeness[self._topic]
        topical = self._sum(self._memory * near**2)
        usual = topical.sum() / self._experience.sum() if topical.any() else 1
        affinity = (topical / usual + UNPROVEN) / (self._experience + UNPROVEN)
        scores = self._standing * affinity**AFFINITY_POWER * (topical > 0)
        scores[self._people["username"].str.lower().fillna(asker.lower()) == asker.lower()] = 0
        ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()

        specialist = self._specialist(near, (affinity >= SPECIALIST_AFFINITY) & (scores > 0))
        if specialist in ranked[SPECIALIST_PLACE:]:
            ranked.insert(SPECIALIST_PLACE - 1, ranked.pop(ranked.index(specialist)))
        best = np.array(ranked[: limit or None], np.int64)
        people = self._people.take(best).reset_index(drop=True)
        for name, is_kind in self._kinds.items():
            people[name] = self._sum((near >= SIMILAR) & is_kind.to_numpy())[best].astype(int)
        people = people.assign(
            score=(scores[best] / scores.sum()).round(3),
            reason=_reasons(people),
            specialist=best == specialist,
        )
        return people[["username", "score", "reason", "last_active", "url", "specialist"]]

    def _specialist(self, near: np.ndarray, eligible: np.ndarray) -> int:
        """Standing favours the same few people for every question, so one place goes by the subject alone.

        It is for whoever else resolved most close topics, if that is more than a chance likeness; else -1.
        """
        resolved = self._sum((self._credit > 0) * near**2 * (near >= SIMILAR))
        eligible = eligible & (resolved >= max(KNOW_HOW, KNOW_HOW_SHARE * resolved.max(initial=0)))
        eligible[np.argsort(-self._standing, kind="stable")[: SPECIALIST_PLACE - 1]] = False
        return int((resolved * eligible).argmax()) if eligible.any() else -1

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._person, values, len(self._people)).astype(float)


def likely_solvers(tables: Tables, groups: pd.DataFrame, limit: int = 3) -> pd.DataFrame:
    """For each `group` of topics (`topic_id`), the active people who resolved them or topics like them.

    An answer counts for its credit, for less when it is in a similar topic, and for less again the longer
    its author has been away. Those who merely replied are named only when nobody resolved anything.
    """
    whole, own = tables.whole, groups[["group", "topic_id"]]
    similar = whole.frame("SIMILAR_TO", ["source", "target", "weight"])
    near = own.merge(both_ways(similar), left_on="topic_id", right_on="source")
    near = near.assign(topic_id=near["target"], weight=NEIGHBOUR_WEIGHT * near["weight"])
    topics = (
        pd.concat([own.assign(weight=1.0), near])
        .groupby(["group", "topic_id"], as_index=False)["weight"]
        .max()
    )

    answers = topics.merge(whole.frame("ANSWERED"), left_on="topic_id", right_on="target")
    score = answers["weight"] * answers["credit"].clip(lower=MERE_REPLY)
    people = answers.assign(user_id=answers["source"], score=score, **answer_kinds(answers), replied=1)
    people = people.groupby(["group", "user_id"], as_index=False)[["score", *_TALLIES]].sum()
    people = people.merge(
        whole.frame("User", ["id", "username", "last_active"]), left_on="user_id", right_on="id"
    )
    people = people[~has_left(people["last_active"], tables.now)]
    has_resolved = people[_TALLIES[:-1]].sum(axis=1) > 0
    people = people[has_resolved | ~has_resolved.groupby(people["group"]).transform("any")]
    people["score"] *= half_lives(people["last_active"], tables.now, AWAY_HALF_LIFE)
    people = people.sort_values(["group", "score"], ascending=[True, False], kind="stable")
    best = people.groupby("group").head(limit).reset_index(drop=True)
    return best.assign(reason=_reasons(best)).round({"score": 3})[COLUMNS]


def _reasons(people: pd.DataFrame) -> pd.Series:
    facts = people[[*_TALLIES, "last_active"]].itertuples(index=False)
    return pd.Series([_reason(*row) for row in facts], index=people.index, dtype="str")


def _reason(accepted: int, inferred: int, unconfirmed: int, replied: int, last_active: pd.Timestamp) -> str:
    kinds = {"accepted": accepted, "confirmed": inferred, "unconfirmed": unconfirmed}
    count = sum(kinds.values()) or replied
    topics = "1 related topic" if count == 1 else f"{count} related topics"
    if parts := [kind if n == count else f"{n} {kind}" for kind, n in kinds.items() if n]:
        record = f"{'answered' if unconfirmed else 'solved'} {topics} ({', '.join(parts)})"
    else:
        record = f"replied in {topics}" if replied else "answers on other subjects"
    return record if pd.isna(last_active) else f"{record}; last active {last_active:%Y-%m-%d}"
