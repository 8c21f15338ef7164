"""The page's data, but for the threads and the drawings."""

from __future__ import annotations

from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.people.experts import likely_solvers
from graphkit.explorer.material import Material
from graphkit.explorer.scope import Scope
from graphkit.explorer.tallies import KEYS_OF_AN_OWNER, periods, tallies
from graphkit.model.frames import lists_by, lookup

_WORDINGS = 8
_OUTCOMES = ["topics", "accepted", "inferred", "median_hours_to_solution", "recent_topics", "trend"]
_TOPIC = ["id", "title", "url", "created_at", "asker", "posts", "longest_chain", "status", "complete"]
_PERSON = ["username", "name", "url", "posts", "last_active", "rank", "score", "accepted", "inferred"]
_RESOLVER = ["self_solved", "topics_answered", "people_helped", "solve_rate", "median_hours_to_answer"]


def records(forum: Material, scope: Scope) -> dict[str, Any]:
    """What `assets/js/data.js` reads."""
    period, calendar = periods(forum.topics["created_at"])
    reported = forum.error_topics.rename(columns={"error_id": "group"})
    clustered = forum.topics[["cluster_id", "id"]].set_axis(["group", "topic_id"], axis="columns")
    tables = {
        "topics": _topics(forum, scope),
        "errors": _errors(forum, scope),
        "clusters": _clusters(forum, scope),
        "people": scope.people[[*_PERSON, *_RESOLVER, "pagerank", "betweenness"]],
        "gaps": scope.gaps,
        "error_solvers": _solvers(forum, reported, scope.errors),
        "cluster_solvers": _solvers(forum, clustered, scope.clusters),
        **tallies(forum, scope, period),
    }
    return {
        "totals": _totals(forum),
        "calendar": calendar,
        "keys_of_an_owner": KEYS_OF_AN_OWNER,
        "tables": {name: table(rows) for name, rows in tables.items()},
    }


def table(rows: pd.DataFrame) -> dict[str, list[Any]]:
    """A frame as a list for each column, which packs better than rows do. Times become days."""
    columns = {}
    for name, values in rows.items():
        column = pa.array(values, from_pandas=True)
        if pa.types.is_timestamp(column.type):
            column = column.cast(pa.timestamp("ms")).cast(pa.date32()).cast(pa.string())
        elif pa.types.is_floating(column.type):
            column = pc.round(column, 5)
        columns[name] = column.to_pylist()
    return columns


def _totals(forum: Material) -> dict[str, Any]:
    topics = forum.topics
    statuses = topics["status"].value_counts()
    times = {"first": topics["created_at"].min(), "last": topics["last_posted_at"].max()}
    hours = topics["hours_to_solution"].dropna()
    return {
        "topics": len(topics),
        "posts": len(forum.authors),
        "people": len(forum.people),
        "resolvers": int(forum.people["rank"].notna().sum()),
        "errors": len(forum.errors),
        "error_topics": forum.reports["topic_id"].nunique(),
        "clusters": len(forum.clusters),
        "gaps": forum.gaps["kind"].value_counts().to_dict(),
        "median_hours_to_solution": float(hours.median()) if len(hours) else None,
        **{status: int(statuses.get(status, 0)) for status in ("accepted", "inferred", "unanswered")},
        **{end: None if pd.isna(time) else time.isoformat() for end, time in times.items()},
    }


def _topics(forum: Material, scope: Scope) -> pd.DataFrame:
    ids = scope.topics["id"]
    reported = forum.error_topics[forum.error_topics["error_id"].isin(scope.errors["id"])]
    first_solutions = forum.solutions.drop_duplicates("topic_id")
    return scope.topics[[*_TOPIC, "hours_to_solution", "cluster_id", "cited"]].assign(
        errors=lists_by(reported, "topic_id", "error_id", ids),
        solvers=lists_by(forum.solutions.dropna(subset="username"), "topic_id", "username", ids),
        answerers=lists_by(forum.answers[forum.answers["topic_id"].isin(ids)], "topic_id", "username", ids),
        confidence=lookup(first_solutions, "confidence", ids, key="topic_id").round(2),
    )


def _errors(forum: Material, scope: Scope) -> pd.DataFrame:
    """With the commonest other wordings of each, so that the search needs no rules to know them."""
    lines = forum.tables.frame("REPORTS", ["target", "line"])
    lines["opening"] = (
        lines["line"].str.lower().str.replace(r"\S*[\d/\\]\S*|\W", "", regex=True).str.slice(0, 24)
    )
    lines["uses"] = lines.groupby(["target", "opening"])["line"].transform("size")
    lines = lines.assign(length=lines["line"].str.len()).sort_values(
        ["uses", "length"], ascending=[False, True]
    )
    lines = lines.drop_duplicates(["target", "opening"]).groupby("target").head(_WORDINGS)
    others = lines[~lines["line"].isin(scope.errors["example"])]
    errors = scope.errors[["id", "signature", "example", "cluster_id", "last_seen", *_OUTCOMES]]
    return errors.assign(wordings=lists_by(others, "target", "line", errors["id"]))


def _clusters(forum: Material, scope: Scope) -> pd.DataFrame:
    clusters = scope.clusters[
        ["id", "label", "error_topics", "cited_fix_topic_id", "cited_fix_count", *_OUTCOMES]
    ]
    linked = forum.tables.frame("Topic", ["id", "title", "url"])  # The most cited may not be in the dump.
    cited = clusters["cited_fix_topic_id"]
    return clusters.assign(
        cited_fix_title=lookup(linked, "title", cited), cited_fix_url=lookup(linked, "url", cited)
    )


def _solvers(forum: Material, groups: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    solvers = likely_solvers(forum.tables, groups[groups["group"].isin(held["id"])])
    return solvers[["group", "username", "reason"]].rename(columns={"group": "owner"})
