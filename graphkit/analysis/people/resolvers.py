"""Who solves other people's problems."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.model.frames import hours_between, lookup

UNPROVEN = 20  # Failures that everyone starts with, so that two out of two is no record.


def answers(topics: pd.DataFrame, posts: pd.DataFrame, solved_by: pd.DataFrame) -> pd.DataFrame:
    """`ANSWERED`: a row for each person and each topic of someone else's that they replied in."""
    replies = posts.loc[
        (posts["post_number"] > 1) & posts["author_id"].notna() & ~posts["by_asker"] & ~posts["is_bot"],
        ["id", "author_id", "topic_id", "created_at", "likes"],
    ]
    replies["first"] = ~replies["topic_id"].duplicated()
    replies["solution"] = lookup(solved_by, "basis", replies["id"], key="target")
    replies["credit"] = lookup(solved_by, "confidence", replies["id"], key="target").fillna(0)
    answered = replies.groupby(["author_id", "topic_id"], as_index=False).agg(
        replies=("id", "size"),
        likes=("likes", "sum"),
        first=("first", "any"),
        answered_at=("created_at", "min"),
        solution=("solution", "first"),
        credit=("credit", "max"),
    )
    asked_at = lookup(topics, "created_at", answered["topic_id"])
    answered["hours_to_answer"] = hours_between(asked_at, answered["answered_at"])
    return answered.rename(columns={"author_id": "source", "topic_id": "target"})


def helped(answered: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    """`HELPED`: the answers summed for each answerer and asker."""
    pairs = _with_counts(answered, topics).groupby(["source", "asker_id"], as_index=False)
    totals = pairs.agg(topics=("target", "size"), accepted=("accepted", "sum"), inferred=("inferred", "sum"))
    return totals.rename(columns={"asker_id": "target"})


def rank_resolvers(answered: pd.DataFrame, topics: pd.DataFrame, users: pd.DataFrame) -> pd.DataFrame:
    """Rank the people who answered or solved any of `topics`, by problems solved for others.

    The score is one point for each accepted answer plus the confidence of each inferred solution. Topics
    answered only break ties, and solving one's own topic earns nothing. The solve rate is the mean
    under a Beta prior of `UNPROVEN` failures.
    """
    by_person = _with_counts(answered, topics).groupby("source")
    people = by_person.agg(
        score=("credit", "sum"),
        accepted=("accepted", "sum"),
        inferred=("inferred", "sum"),
        topics_answered=("target", "size"),
        people_helped=("asker_id", "nunique"),
        median_hours_to_answer=("hours_to_answer", "median"),
    )
    own = topics.loc[topics["self_solved"] & (topics["status"] == "accepted"), "asker_id"].value_counts()
    people = people.join(own.rename("self_solved"), how="outer").rename_axis("id").reset_index()
    counts = ["accepted", "inferred", "self_solved", "topics_answered", "people_helped"]
    people[counts] = people[counts].fillna(0).astype("Int64")
    people = people.fillna({"score": 0}).round({"score": 2, "median_hours_to_answer": 2})
    solved = people["accepted"] + people["inferred"]
    people["solve_rate"] = (solved / (people["topics_answered"] + UNPROVEN)).astype(float).round(3)
    people["username"] = lookup(users, "username", people["id"])
    people = people[~lookup(users, "is_bot", people["id"])].sort_values(
        ["score", "accepted", "topics_answered", "username", "id"],
        ascending=[False, False, False, True, True],
    )
    return people.assign(rank=np.arange(1, len(people) + 1)).reset_index(drop=True)


def _with_counts(answered: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    return answered.assign(
        asker_id=lookup(topics, "asker_id", answered["target"]),
        accepted=answered["solution"] == "accepted",
        inferred=answered["solution"] == "inferred",
    )
