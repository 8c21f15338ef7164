"""How topics ended, one by one and summed over a group such as an error or a cluster."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.model.frames import hours_between, lists_by, lookup

RECENT = pd.Timedelta(days=90)
TOP_RESOLVERS = 3


def topic_outcomes(topics: pd.DataFrame, posts: pd.DataFrame, solved_by: pd.DataFrame) -> pd.DataFrame:
    """`topics` with each one's size, status and time to solution."""
    is_answer = (posts["post_number"] > 1) & ~posts["by_asker"] & ~posts["is_bot"]
    threads = (
        posts[["topic_id", "created_at", "depth"]]
        .assign(answered=is_answer)
        .groupby("topic_id")
        .agg(
            posts=("depth", "size"),
            last_posted_at=("created_at", "max"),
            deepest=("depth", "max"),
            answered=("answered", "any"),
        )
    )
    fixes = (
        solved_by.assign(**{c: lookup(posts, c, solved_by["target"]) for c in ("created_at", "by_asker")})
        .groupby("source")
        .agg(basis=("basis", "first"), solved_at=("created_at", "min"), self_solved=("by_asker", "any"))
    )
    joined = topics.join(threads, on="id").join(fixes, on="id")
    unsolved = pd.Series(np.where(joined["answered"], "open", "unanswered"), dtype="str")
    return joined.assign(
        longest_chain=joined["deepest"] + 1,
        status=joined["basis"].fillna(unsolved),
        self_solved=joined["self_solved"].eq(True).fillna(False),
        hours_to_solution=hours_between(joined["created_at"], joined["solved_at"]),
    )


def is_recent(topics: pd.DataFrame) -> pd.Series:
    """Whether each topic began within `RECENT` of the forum's last one. The data says when now is."""
    begun = topics["created_at"]
    return begun + RECENT > begun.max()


def group_outcomes(
    members: pd.DataFrame, topics: pd.DataFrame, answered: pd.DataFrame, users: pd.DataFrame
) -> pd.DataFrame:
    """Sum up the topics of each group. `members` has a row for each group `id` and `topic_id`.

    The trend is the number of recent topics over the number that the group's earlier share of the forum
    would predict, with one added to each so that a single topic is no trend.
    """
    facts = topics[["id", "created_at", "hours_to_solution"]].assign(
        accepted=topics["status"] == "accepted",
        inferred=topics["status"] == "inferred",
        recent=is_recent(topics),
    )
    joined = members[["id", "topic_id"]].merge(facts.rename(columns={"id": "topic_id"}), on="topic_id")
    groups = joined.groupby("id", as_index=False).agg(
        topics=("topic_id", "size"),
        dated=("created_at", "count"),
        accepted=("accepted", "sum"),
        inferred=("inferred", "sum"),
        median_hours_to_solution=("hours_to_solution", "median"),
        recent_topics=("recent", "sum"),
        first_seen=("created_at", "min"),
        last_seen=("created_at", "max"),
    )
    recent = facts["recent"].sum()
    earlier = facts["created_at"].count() - recent
    expected = (groups["dated"] - groups["recent_topics"]) * (recent / earlier if earlier else np.nan)

    credit = members.merge(answered[answered["credit"] > 0], left_on="topic_id", right_on="target")
    credit = credit.groupby(["id", "source"], as_index=False)["credit"].sum().round({"credit": 6})
    credit["username"] = lookup(users, "username", credit["source"])
    best = credit.dropna().sort_values(["credit", "username"], ascending=[False, True])
    return groups.assign(
        solved_share=(groups["accepted"] + groups["inferred"]) / groups["topics"],
        trend=(groups["recent_topics"] + 1) / (expected + 1),
        top_resolvers=lists_by(best.groupby("id").head(TOP_RESOLVERS), "id", "username", groups["id"]),
    ).round({"solved_share": 3, "trend": 2, "median_hours_to_solution": 2})
