"""The figures that are sums over topics. A build works them out for the forum, and a view for its part."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pandas as pd

from graphkit.analysis.errors.stored import error_reports
from graphkit.analysis.fixes.support import fix_totals
from graphkit.analysis.groups import citations, group_outcomes
from graphkit.analysis.people import resolvers
from graphkit.model import schema
from graphkit.model.frames import is_among, lists_by, lookup, to_arrow
from graphkit.model.tables import Computed, Tables

MAIN_ERRORS = 3


def with_totals(tables: Tables) -> Tables:
    """The tables with every sum counted from their own topics, when first read. A group without any goes."""

    def counted(name: str, count: Callable[[Tables], pd.DataFrame]) -> object:
        return to_arrow(count(tables), schema.TABLES[name])

    counts = {"HELPED": _helped, "User": _users, "Error": _errors, "Family": _families, "Cluster": _clusters}
    counts |= {"Fix": fix_totals, "FIXES": _fixes_of_families}
    return tables.replace(**{name: Computed(partial(counted, name, count)) for name, count in counts.items()})


def _helped(tables: Tables) -> pd.DataFrame:
    return resolvers.helped(tables.frame("ANSWERED"), tables.frame("Topic", ["id", "asker_id"]))


def _users(tables: Tables) -> pd.DataFrame:
    """Last activity, PageRank and betweenness always describe the whole forum."""
    users, posts = tables.frame("User"), tables.frame("Post", ["author_id"])["author_id"].value_counts()
    users = users[
        is_among(users["id"], posts.index) | is_among(users["id"], tables.frame("MENTIONS")["target"])
    ]
    records = resolvers.records(
        tables.frame("ANSWERED"), tables.frame("Topic", resolvers.TOPIC_COLUMNS), users
    )
    return _updated(users.assign(posts=users["id"].map(posts).fillna(0)), records, how="left")


def _errors(tables: Tables) -> pd.DataFrame:
    reports = _with_cluster(tables, error_reports(tables))
    homes = _commonest(reports, "id", "cluster_id").drop_duplicates("id")
    by_error = reports.groupby("id", as_index=False).agg(
        reports=("post_id", "size"), last_seen=("created_at", "max")
    )
    figures = group_outcomes(tables, reports.drop_duplicates(["id", "topic_id"])).drop(columns="last_seen")
    return _updated(tables.frame("Error"), figures.merge(by_error, on="id").merge(homes, on="id", how="left"))


def _families(tables: Tables) -> pd.DataFrame:
    members = tables.frame("Topic", ["id", "family_id", "error_id", "cluster_id"]).dropna(subset="family_id")
    members = members.rename(columns={"id": "topic_id", "family_id": "id"})
    figures = group_outcomes(tables, members[["id", "topic_id"]])
    causes = tables.whole.frame("Error", ["id", "signature", "generic"]).query("not generic")
    main = _commonest(members[members["error_id"].isin(causes["id"])], "id", "error_id")
    main["signature"] = lookup(causes, "signature", main["error_id"])
    homes = _commonest(members, "id", "cluster_id").drop_duplicates("id")
    figures = figures.assign(
        error_ids=lists_by(main, "id", "error_id", figures["id"]),
        main_errors=lists_by(main.groupby("id").head(MAIN_ERRORS), "id", "signature", figures["id"]),
        cluster_id=lookup(homes, "cluster_id", figures["id"]),
    )
    return _updated(tables.frame("Family"), figures)


def _fixes_of_families(tables: Tables) -> pd.DataFrame:
    fixes = tables.rows_with("Fix", "id", tables.frame("GIVES", ["target"])["target"], ["id", "family_id"])
    return fixes.set_axis(["source", "target"], axis=1)


def _clusters(tables: Tables) -> pd.DataFrame:
    members = tables.frame("IN_CLUSTER", ["source", "target"]).set_axis(["topic_id", "id"], axis=1)
    figures = group_outcomes(tables, members)
    ids, errors = figures["id"], tables.frame("Error", ["id", "signature", "generic"])
    reported = _with_cluster(tables, error_reports(tables))
    main = _commonest(reported, "cluster_id", "id").merge(errors, on="id", how="left")
    main = main.sort_values("generic", kind="stable").groupby("cluster_id").head(MAIN_ERRORS)
    links = citations(tables)
    cited = _commonest(_with_cluster(tables, links[links["post_number"] > 1]), "cluster_id", "target")
    cited = cited.drop_duplicates("cluster_id")
    topics = tables.frame("Topic", ["intent", "error_id", "cluster_id"])
    is_problem = topics["intent"].fillna("problem") == "problem"  # Format 1 has no intents.
    troubled = (is_problem | topics["error_id"].notna()).groupby(topics["cluster_id"])
    figures = figures.assign(
        error_topics=ids.map(reported.groupby("cluster_id")["topic_id"].nunique()).fillna(0),
        about_errors=ids.isin(reported["cluster_id"]) & (ids.map(troubled.mean()) > 0.5),
        main_error_ids=lists_by(main, "cluster_id", "id", ids),
        main_errors=lists_by(main, "cluster_id", "signature", ids),
        cited_fix_topic_id=lookup(cited, "target", ids, key="cluster_id"),
        cited_fix_count=lookup(cited, "count", ids, key="cluster_id").fillna(0),
    )
    return _updated(tables.frame("Cluster"), figures)


def _updated(nodes: pd.DataFrame, figures: pd.DataFrame, how: str = "inner") -> pd.DataFrame:
    return nodes.drop(columns=figures.columns.drop("id"), errors="ignore").merge(figures, on="id", how=how)


def _with_cluster(tables: Tables, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(
        cluster_id=lookup(tables.frame("Topic", ["id", "cluster_id"]), "cluster_id", rows["topic_id"])
    )


def _commonest(frame: pd.DataFrame, group: str, value: str) -> pd.DataFrame:
    """Each pair of `group` and `value` with its `count` of topics, largest first."""
    counts = frame.groupby([group, value], as_index=False).agg(count=("topic_id", "nunique"))
    return counts.sort_values("count", ascending=False, kind="stable")
