"""Who resolves other people's problems."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import hours_between, lookup

UNCONFIRMED_CREDIT = 0.5  # What an answer that nobody confirmed is worth, beside a confirmed fix.
UNPROVEN = 20  # Failures that everyone starts with, so that two out of two is no record.
TOPIC_COLUMNS = ["id", "asker_id", "status", "outcome", "self_solved"]

_KINDS = ["accepted", "inferred", "unconfirmed"]


def answers(
    topics: pd.DataFrame, posts: pd.DataFrame, solved_by: pd.DataFrame, answered_by: pd.DataFrame
) -> pd.DataFrame:
    """`ANSWERED`: a row for each person and each topic of someone else's that they replied in."""
    replies = posts.loc[
        (posts["post_number"] > 1) & posts["author_id"].notna() & ~posts["by_asker"] & ~posts["is_bot"],
        ["id", "author_id", "topic_id", "created_at", "likes"],
    ]
    solved, offered = (
        lookup(fixes, "confidence", replies["id"], key="target") for fixes in (solved_by, answered_by)
    )
    replies = replies.assign(
        first=~replies["topic_id"].duplicated(),
        solution=lookup(solved_by, "basis", replies["id"], key="target"),
        unconfirmed=offered.notna(),
        credit=solved.fillna(UNCONFIRMED_CREDIT * offered).fillna(0),
    )
    answered = replies.groupby(["author_id", "topic_id"], as_index=False).agg(
        replies=("id", "size"),
        likes=("likes", "sum"),
        first=("first", "any"),
        answered_at=("created_at", "min"),
        solution=("solution", "first"),
        unconfirmed=("unconfirmed", "any"),
        credit=("credit", "max"),
    )
    asked_at = lookup(topics, "created_at", answered["topic_id"])
    answered["hours_to_answer"] = hours_between(asked_at, answered["answered_at"])
    return answered.rename(columns={"author_id": "source", "topic_id": "target"})


def answer_kinds(answered: pd.DataFrame) -> pd.DataFrame:
    """For each row of `ANSWERED`, whether it is `accepted`, `inferred` or `unconfirmed`."""
    kinds = {basis: answered["solution"] == basis for basis in _KINDS[:2]}
    return pd.DataFrame({**kinds, "unconfirmed": answered["unconfirmed"].astype(bool)})


def helped(answered: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    """`HELPED`: the answers summed for each answerer and asker."""
    pairs = _with_askers(answered, topics).groupby(["source", "asker_id"], as_index=False)
    totals = pairs.agg(topics=("target", "size"), **{kind: (kind, "sum") for kind in _KINDS})
    return totals.rename(columns={"asker_id": "target"})


def records(answered: pd.DataFrame, topics: pd.DataFrame, users: pd.DataFrame) -> pd.DataFrame:
    """The record of each person who replied to others or solved a topic of their own, best first.

    The score is the sum of their answers' credit. Only someone who resolved another person's topic has a
    `rank`. Topics answered break ties. The solve rate is the mean under a Beta prior of `UNPROVEN` failures.
    """
    answers = _with_askers(answered, topics).assign(
        request=lookup(topics, "outcome", answered["target"]).notna()
    )
    people = answers.groupby("source").agg(
        score=("credit", "sum"),
        **{kind: (kind, "sum") for kind in _KINDS},
        topics_answered=("target", "size"),
        requests_answered=("request", "sum"),
        people_helped=("asker_id", "nunique"),
        median_hours_to_answer=("hours_to_answer", "median"),
    )
    own = topics.loc[
        topics["self_solved"].fillna(False) & (topics["status"] == "accepted"), "asker_id"
    ].value_counts()
    people = people.join(own.rename("self_solved"), how="outer").rename_axis("id").reset_index()
    counts = [*_KINDS, "self_solved", "topics_answered", "requests_answered", "people_helped"]
    people[counts] = people[counts].fillna(0).astype("Int64")
    people["score"] = rounded_score(people["score"].fillna(0))
    people = people.round({"median_hours_to_answer": 2})
    solved = people["accepted"] + people["inferred"]
    people["solve_rate"] = (solved / (people["requests_answered"] + UNPROVEN)).astype(float).round(3)
    people["username"] = lookup(users, "username", people["id"])
    people = people[~lookup(users, "is_bot", people["id"])].sort_values(
        ["score", "accepted", "topics_answered", "username", "id"],
        ascending=[False, False, False, True, True],
        ignore_index=True,
    )
    is_resolver = people[_KINDS].sum(axis=1) > 0
    return people.drop(columns="username").assign(rank=is_resolver.cumsum().where(is_resolver))


def rounded_score(credit: pd.Series) -> pd.Series:
    """A sum of credit to two places. Its last bits go first, or the order of adding would decide a half."""
    return credit.round(6).round(2)


def _with_askers(answered: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    return answered.assign(asker_id=lookup(topics, "asker_id", answered["target"]), **answer_kinds(answered))
