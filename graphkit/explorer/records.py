"""The page's main tables: its topics, errors, families, clusters and people, with their tallies."""

from __future__ import annotations

from typing import Any

import pandas as pd

from graphkit.analysis.people.experts import GONE, has_left, likely_solvers
from graphkit.analysis.people.movers import movers
from graphkit.analysis.search.stored_likely_fixes import likely_fix_of
from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.explorer.overview import totals, unresolved
from graphkit.explorer.packing import table
from graphkit.explorer.scope import Scope
from graphkit.explorer.tallies import KEYS_OF_AN_OWNER, Calendar, tallies
from graphkit.model.frames import lists_by, lookup
from graphkit.reports.chains import PATTERNS

_GROUP = [
    *("id", "topics", "requests", *KINDS, "solved_share", "resolved_share", "median_hours_to_solution"),
    *("recent_topics", "trend", "direction", "last_seen", "best_fix_topic_ids"),
]
_OF_KIND = {
    "error": ["signature", "example", "generic", "corrected"],
    "family": ["label", "reason", "corrected"],
    "cluster": ["label", "error_topics", "about_errors", "cited_fix_topic_id", "cited_fix_count"],
}
_TOPIC = [
    *("id", "title", "url", "created_at", "asker", "posts", "longest_chain", "complete", "cited"),
    *("intent", "ending", "outcome_basis", "outcome_confidence", "outcome_evidence", "corrected"),
    *("system", "versions", "fix_post_number", "fix_kind", "hours_to_fix", "hours_to_solution"),
    *("error_id", "family_id", "cluster_id"),
]
_LIKELY_FIX = ["topic_id", "title", "url", "basis", "chance"]
_PERSON = [
    *("username", "name", "url", "posts", "last_active", "corrected", "rank", "score", *KINDS),
    *("topics_answered", "people_helped", "solve_rate", "median_hours_to_answer", "pagerank", "betweenness"),
]


def records(forum: ForumFrames, scope: Scope) -> dict[str, Any]:
    """What `assets/js/data.js` reads."""
    calendar = Calendar.around(forum.topics["created_at"], forum.tables.now)
    groups = {
        kind: rows[[*_GROUP, *_OF_KIND[kind]]].assign(unresolved=unresolved(rows))
        for kind, rows in scope.groups.items()
    }
    tables = {
        "topics": _topics(forum, scope),
        "errors": _with_cluster(forum, "error", groups["error"]),
        "families": _with_cluster(forum, "family", groups["family"]),
        "clusters": _with_cited_fix(forum, groups["cluster"]),
        "people": _people(forum, scope),
        **{f"{kind}_solvers": _solvers(forum, kind, rows) for kind, rows in groups.items()},
        **tallies(forum, scope, calendar),
    }
    return {
        "totals": totals(forum),
        "calendar": {
            "unit": calendar.unit,
            "starts": calendar.starts,
            "is_unfinished": calendar.is_unfinished(forum.tables.now),
        },
        "days_until_gone": GONE.days,
        "keys_of_an_owner": KEYS_OF_AN_OWNER,
        "tables": {name: table(rows) for name, rows in tables.items()},
    }


def _topics(forum: ForumFrames, scope: Scope) -> pd.DataFrame:
    ids, reported = scope.topics["id"], forum.members["error"]
    reported = reported[reported["group"].isin(scope.groups["error"]["id"])]
    likely = likely_fix_of(forum.tables, ids)[_LIKELY_FIX]
    return scope.topics[_TOPIC].assign(
        **likely.add_prefix("likely_fix_").to_dict("series"),
        url=_unusual_urls(scope.topics, forum.tables.manifest.base_url),
        category=lists_by(
            forum.tables.frame("IN_CATEGORY").astype({"target": "str"}), "source", "target", ids
        ),
        tag=lists_by(forum.tables.frame("TAGGED"), "source", "target", ids),
        is_request=scope.topics["requests"],
        pattern=scope.topics["pattern"].map(PATTERNS),
        errors=lists_by(reported, "topic_id", "group", ids),
        solvers=lists_by(forum.posts.dropna(subset=["fix", "username"]), "topic_id", "username", ids),
        answerers=lists_by(forum.answers[forum.answers["topic_id"].isin(ids)], "topic_id", "username", ids),
    )


def _unusual_urls(topics: pd.DataFrame, site: str | None) -> pd.Series:
    """An address that `data.js` can make from the title is left empty. Addresses pack badly."""
    words = topics["title"].str.replace("'", "").str.replace("[^A-Za-z0-9]+", "-", regex=True).str.strip("-")
    usual = f"{site}/t/" + words.str.lower() + "/" + topics["id"].astype("str")
    return topics["url"].mask(topics["url"] == usual, "")


def _people(forum: ForumFrames, scope: Scope) -> pd.DataFrame:
    people, now = scope.people[_PERSON], forum.tables.now
    resolved = forum.answers[forum.answers[KINDS].any(axis=1)]
    moves = movers(resolved, people.set_index("username")["last_active"], now)
    return people.join(moves, on="username").assign(has_left=has_left(people["last_active"], now))


def _with_cluster(forum: ForumFrames, kind: str, groups: pd.DataFrame) -> pd.DataFrame:
    """With the cluster that holds over half of each one's topics, if one does."""
    members = forum.members[kind]
    members = members.assign(cluster_id=lookup(forum.topics, "cluster_id", members["topic_id"]))
    inside = members.groupby(["group", "cluster_id"], as_index=False).size()
    most = inside[2 * inside["size"] > lookup(forum.groups[kind], "topics", inside["group"])]
    return groups.assign(cluster_id=lookup(most, "cluster_id", groups["id"], key="group"))


def _with_cited_fix(forum: ForumFrames, clusters: pd.DataFrame) -> pd.DataFrame:
    linked = forum.tables.frame("Topic", ["id", "title", "url"])  # The most cited may not be in the dump.
    cited = clusters["cited_fix_topic_id"]
    return clusters.assign(
        cited_fix_title=lookup(linked, "title", cited), cited_fix_url=lookup(linked, "url", cited)
    )


def _solvers(forum: ForumFrames, kind: str, held: pd.DataFrame) -> pd.DataFrame:
    members = forum.members[kind]
    solvers = likely_solvers(forum.tables, members[members["group"].isin(held["id"])])
    return solvers[["group", "username", "reason"]].rename(columns={"group": "owner"})
