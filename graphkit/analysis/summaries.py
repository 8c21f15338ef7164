"""The `Error` and `Cluster` nodes: what their topics add up to."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.clusters.labels import cluster_labels
from graphkit.model.frames import lists_by, lookup

MAIN_ERRORS = 3


def describe_errors(
    errors: pd.DataFrame, outcomes: pd.DataFrame, reports: pd.DataFrame, topics: pd.DataFrame
) -> pd.DataFrame:
    """Errors with their outcomes, their number of reports and the cluster of most of their topics."""
    homes = _commonest(_with_cluster(reports, topics), "id", "cluster_id").drop_duplicates("id")
    counts = reports.groupby("id").size().rename("reports")
    return errors.merge(outcomes, on="id").join(counts, on="id").merge(homes, on="id", how="left")


def describe_clusters(
    outcomes: pd.DataFrame,
    topics: pd.DataFrame,
    errors: pd.DataFrame,
    reports: pd.DataFrame,
    citations: pd.DataFrame,
) -> pd.DataFrame:
    """Clusters with a label, their main errors and the topic that their replies cite most."""
    ids = outcomes["id"]
    reported = _with_cluster(reports, topics)
    main = _commonest(reported, "cluster_id", "id").groupby("cluster_id").head(MAIN_ERRORS)
    main["signature"] = lookup(errors, "signature", main["id"])
    cited = _commonest(_with_cluster(citations, topics), "cluster_id", "target").drop_duplicates("cluster_id")
    titles = lists_by(topics.dropna(subset="cluster_id").fillna({"title": ""}), "cluster_id", "title", ids)
    return outcomes.assign(
        label=cluster_labels(titles.tolist()),
        error_topics=ids.map(reported.groupby("cluster_id")["topic_id"].nunique()).fillna(0),
        main_error_ids=lists_by(main, "cluster_id", "id", ids),
        main_errors=lists_by(main, "cluster_id", "signature", ids),
        cited_fix_topic_id=lookup(cited, "target", ids, key="cluster_id"),
        cited_fix_count=lookup(cited, "count", ids, key="cluster_id").fillna(0),
    )


def _with_cluster(frame: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(cluster_id=lookup(topics, "cluster_id", frame["topic_id"]))


def _commonest(frame: pd.DataFrame, group: str, value: str) -> pd.DataFrame:
    """Each pair of `group` and `value` with its `count` of topics, largest first."""
    counts = frame.groupby([group, value], as_index=False).agg(count=("topic_id", "nunique"))
    return counts.sort_values("count", ascending=False, kind="stable")
