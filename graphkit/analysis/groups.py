"""What the topics of a group, such as an error or a cluster, add up to."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.model.frames import lists_by, lookup
from graphkit.model.tables import Tables

RECENT = pd.Timedelta(days=90)
RISING_TOPICS, RISING_TREND, FALLING_TREND = 3, 2.0, 0.5
TOP_RESOLVERS = BEST_FIXES = 3


def outcome_counts(topics: pd.DataFrame) -> pd.DataFrame:
    """For each topic, whether it counts among `requests`, `accepted`, `inferred` and `unconfirmed`."""
    return pd.DataFrame(
        {
            "requests": topics["outcome"].notna(),
            "accepted": topics["status"] == "accepted",
            "inferred": topics["status"] == "inferred",
            "unconfirmed": topics["outcome"] == "answered",
        }
    )


def with_shares(counts: pd.DataFrame) -> pd.DataFrame:
    """Sums of `outcome_counts`, with the `solved_share` and `resolved_share` of their requests."""
    requests, solved = counts["requests"].replace(0, np.nan), counts["accepted"] + counts["inferred"]
    shares = {
        "solved_share": solved / requests,
        "resolved_share": (solved + counts["unconfirmed"]) / requests,
    }
    return counts.assign(**{name: share.astype(float).round(3) for name, share in shares.items()})


def fixed_before(members: pd.DataFrame) -> pd.Series:
    """Whether each `fix_post_number` precedes its report's `post_number`, and so fixes something else."""
    return (members["fix_post_number"] < members.get("post_number", 1)).fillna(False)


def in_reply(members: pd.DataFrame) -> pd.Series:
    """Whether each report stands in a reply. Its topic's fix is then often for another problem."""
    return pd.Series(members.get("post_number", 1) > 1, members.index, bool)


def group_outcomes(tables: Tables, members: pd.DataFrame) -> pd.DataFrame:
    """Sum up the topics of each group. `members` has a row for each group `id` and `topic_id`.

    It may also say in which `post_number`, and when (`created_at`), the topic joined the group. The trend
    is the number of recent topics over the number that the group's earlier share of all topics would
    predict, with one added to each so that a single topic is no trend.
    """
    wanted = [
        "id",
        "created_at",
        "status",
        "outcome",
        "outcome_confidence",
        "fix_post_number",
        "hours_to_solution",
    ]
    topics = tables.frame("Topic", wanted).rename(columns={"id": "topic_id"})
    counts = outcome_counts(topics)
    joined = members.merge(topics.join(counts), on="topic_id", suffixes=("", "_of_topic"))
    aside = fixed_before(joined)
    joined.loc[aside, ["accepted", "inferred", "unconfirmed"]] = False
    joined.loc[aside, "hours_to_solution"] = np.nan
    groups = (
        joined.assign(recent=is_recent(joined["created_at"], tables.now))
        .groupby("id", as_index=False)
        .agg(
            topics=("topic_id", "size"),
            **{name: (name, "sum") for name in counts},
            dated=("created_at", "count"),
            median_hours_to_solution=("hours_to_solution", "median"),
            recent_topics=("recent", "sum"),
            first_seen=("created_at", "min"),
            last_seen=("created_at", "max"),
        )
    )
    begun = topics["created_at"]
    recent = is_recent(begun, tables.now).sum()
    groups["trend"] = trends(groups["recent_topics"], groups["dated"], recent, begun.count())
    fixed = joined[joined["fix_post_number"].notna() & ~aside]
    return (
        with_shares(groups)
        .assign(
            direction=directions(groups["trend"], groups["recent_topics"]),
            top_resolvers=lists_by(_top_resolvers(tables, fixed), "id", "username", groups["id"]),
            best_fix_topic_ids=lists_by(_best_fixes(tables, fixed), "id", "topic_id", groups["id"]),
        )
        .round({"median_hours_to_solution": 2})
    )


def citations(tables: Tables) -> pd.DataFrame:
    """Each link to a topic (`target`), with the `topic_id` and `post_number` of the post that holds it."""
    posts = tables.frame("Post", ["id", "topic_id", "post_number"])
    return tables.frame("REFERENCES").merge(posts, left_on="source", right_on="id")


def is_recent(times: pd.Series, now: pd.Timestamp) -> pd.Series:
    if pd.isna(now):
        return pd.Series(False, times.index)
    return (times > now - RECENT) & (times <= now + RECENT)


def trends(recent: pd.Series, dated: pd.Series, all_recent: int, all_dated: int) -> pd.Series:
    """Each one's recent count over what its earlier share of all would predict, with one added to each."""
    earlier = all_dated - all_recent
    expected = (dated - recent) * (all_recent / earlier if earlier else np.nan)
    return ((recent + 1) / (expected + 1)).round(2)


def directions(trend: pd.Series, recent: pd.Series) -> pd.Series:
    trend, recent = trend.astype(float), recent.astype(int)
    signs = [recent == 0, (trend >= RISING_TREND) & (recent >= RISING_TOPICS), trend <= FALLING_TREND]
    named = pd.Series(np.select(signs, ["quiet", "rising", "falling"], "steady"), trend.index, "str")
    return named.where(trend.notna())


def _top_resolvers(tables: Tables, fixed: pd.DataFrame) -> pd.DataFrame:
    answered = tables.frame("ANSWERED", ["source", "target", "credit"])
    credit = fixed[["id", "topic_id"]].merge(
        answered[answered["credit"] > 0], left_on="topic_id", right_on="target"
    )
    credit = credit.groupby(["id", "source"], as_index=False)["credit"].sum().round({"credit": 6})
    credit["username"] = lookup(tables.whole.frame("User", ["id", "username"]), "username", credit["source"])
    return (
        credit.dropna()
        .sort_values(["credit", "username"], ascending=[False, True])
        .groupby("id")
        .head(TOP_RESOLVERS)
    )


def _best_fixes(tables: Tables, fixed: pd.DataFrame) -> pd.DataFrame:
    """Those with the error in their question, then the solved, the most cited, the surest, the newest."""
    cited = citations(tables.whole).groupby("target")["topic_id"].nunique()
    ranked = fixed.assign(
        asked=~in_reply(fixed),
        solved=fixed["outcome"] == "solved",
        cited=fixed["topic_id"].map(cited).fillna(0),
    )
    order = ["asked", "solved", "cited", "outcome_confidence", "topic_id"]
    return ranked.sort_values(order, ascending=False).groupby("id").head(BEST_FIXES)
