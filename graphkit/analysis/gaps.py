"""What needs a maintainer's attention."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pandas as pd

from graphkit.analysis.errors.stored import error_topics
from graphkit.analysis.groups import RECENT
from graphkit.analysis.people.experts import GONE, has_left, likely_solvers
from graphkit.analysis.search.stored_likely_fixes import likely_fix_of
from graphkit.model.frames import is_among, lists_by, lookup
from graphkit.model.schema import NEEDS_HELP
from graphkit.model.tables import Tables

RECURRING = 2  # Topics that make an error a recurring one.
ENOUGH_SOLUTIONS = 3  # Answers that a cluster needs before it can be said to rest on anyone.
MOST = 0.75  # The share of them that makes it rest on one person, or on people who have left.

_TYPES = {
    **dict.fromkeys(("kind", "subject", "detail"), "str"),
    "topics": "Int64",
    "people": object,
    "error_id": "str",
    **dict.fromkeys(("cluster_id", "topic_id", "fix_topic_id"), "Int64"),
    **dict.fromkeys(("url", "fix_url", "fix_basis"), "str"),
    "chance": "float64",
}
_FIXES = {
    "marked": "an accepted solution",
    "confirmed": "a confirmed solution",
    "unconfirmed": "an unconfirmed answer",
    "corrected": "a fix or answer by the word of a correction",
}


def find_gaps(tables: Tables) -> pd.DataFrame:
    """A row a finding, kind by kind, the most pressing of each kind first.

    `people` are those who could fix an error, or those on whom a cluster rests.
    """
    errors = tables.frame("Error").rename(columns={"id": "error_id", "signature": "subject"})
    errors = errors[~errors["generic"]].sort_values(["topics", "last_seen"], ascending=False, kind="stable")
    reported = error_topics(tables)[["id", "topic_id"]]
    unsolved, rising = _unsolved_errors(tables, errors), _rising_errors(errors)
    wanted = reported[reported["id"].isin([*unsolved["error_id"], *rising["error_id"]])]
    solvers = likely_solvers(tables, wanted.rename(columns={"id": "group"}))
    for found in (unsolved, rising):
        found["people"] = lists_by(solvers, "group", "username", found["error_id"])
    parts = [unsolved, _solved_elsewhere(tables), *_fragile_clusters(tables), rising]
    return pd.concat([part.reindex(columns=list(_TYPES)).astype(_TYPES) for part in parts], ignore_index=True)


def _unsolved_errors(tables: Tables, errors: pd.DataFrame) -> pd.DataFrame:
    """A line that is no topic's main error is noise in its logs. A folder of format 1 has no main errors."""
    found = errors[(errors["requests"] >= RECURRING) & (errors["resolved_share"] == 0)]
    if tables.manifest.has_outcomes:
        found = found[is_among(found["error_id"], tables.frame("Topic", ["error_id"])["error_id"])]
    details = [
        f"In {topics} topics, with no fix or answer for it"
        + ("." if pd.isna(last) else f"; last seen {last:%Y-%m-%d}.")
        for topics, last in zip(found["topics"], found["last_seen"], strict=True)
    ]
    return found.assign(kind="unsolved_error", detail=details)


def _rising_errors(errors: pd.DataFrame) -> pd.DataFrame:
    found = errors[errors["direction"] == "rising"]
    found = found.sort_values("trend", ascending=False, kind="stable")
    details = [
        f"{recent} of its {topics} topics are from the last {RECENT.days} days, "
        f"{trend:.1f} times the earlier rate."
        for recent, topics, trend in zip(found["recent_topics"], found["topics"], found["trend"], strict=True)
    ]
    return found.assign(kind="rising_error", detail=details)


def _solved_elsewhere(tables: Tables) -> pd.DataFrame:
    """Each topic that needs help and has a likely fix, newest first."""
    topics = tables.frame("Topic", ["id", "title", "url", "outcome", "cluster_id"])
    topics = topics[topics["outcome"].isin(NEEDS_HELP)].sort_values("id", ascending=False)
    fixes = likely_fix_of(tables, topics["id"]).dropna(subset="post_id")
    errors = tables.whole.frame("Error", ["id", "signature", "topics"])
    fixes["error"] = lookup(errors, "signature", fixes["error_id"])
    return topics.loc[fixes.index].assign(
        kind="solved_elsewhere",
        topic_id=lambda rows: rows["id"],
        subject=lambda rows: rows["title"],
        detail=list(map(_likely_fix_in_words, fixes.to_dict("records"))),
        topics=lookup(errors, "topics", fixes["error_id"]),
        people=[[name] if pd.notna(name) else [] for name in fixes["username"]],
        error_id=fixes["error_id"],
        chance=fixes["chance"],
        **{f"fix_{name}": fixes[name] for name in ("topic_id", "url", "basis")},
    )


def _likely_fix_in_words(fix: Mapping[str, Any]) -> str:
    if pd.notna(fix["error"]):
        return f"“{fix['error']}” has {_FIXES[fix['basis']]} in topic {fix['topic_id']}."
    whose = "Its asker's" if fix["same_asker"] else "The"
    return f"{whose} similar topic {fix['topic_id']}, “{fix['title']}”, has {_FIXES[fix['basis']]}."


def _fragile_clusters(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Clusters that rest on one person, and those that rest on people who have left."""
    users = tables.whole.frame("User", ["id", "username", "last_active"])
    solved = tables.frame("ANSWERED", ["source", "target", "credit"]).query("credit > 0")
    solved["cluster_id"] = lookup(tables.frame("Topic", ["id", "cluster_id"]), "cluster_id", solved["target"])
    people = solved.groupby(["cluster_id", "source"], as_index=False).agg(solved=("target", "size"))
    people = people.merge(users, left_on="source", right_on="id").sort_values(
        "solved", ascending=False, kind="stable"
    )
    gone = has_left(people["last_active"], tables.now)
    clusters = tables.frame("Cluster", ["id", "label", "topics"]).set_axis(
        ["cluster_id", "subject", "topics"], axis=1
    )
    clusters = clusters.join(people.groupby("cluster_id")["solved"].sum().rename("total"), on="cluster_id")

    def resting_on(some: pd.DataFrame, kind: str, who: str) -> pd.DataFrame:
        found = clusters.join(some.groupby("cluster_id")["solved"].sum(), on="cluster_id", how="inner")
        found = found[(found["total"] >= ENOUGH_SOLUTIONS) & (found["solved"] >= MOST * found["total"])]
        shares = zip(found["solved"].astype(int), found["total"].astype(int), strict=True)
        return found.assign(
            kind=kind,
            detail=[f"{who} gave {part} of its {total} fixes and answers." for part, total in shares],
            people=lists_by(
                some.groupby("cluster_id").head(3), "cluster_id", "username", found["cluster_id"]
            ),
        )

    return (
        resting_on(people[~gone].drop_duplicates("cluster_id"), "one_person", "One person"),
        resting_on(people[gone], "resolvers_left", f"People silent for {GONE.days} days or more"),
    )
