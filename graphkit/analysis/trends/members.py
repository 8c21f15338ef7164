"""The ways of grouping topics. Each gives a `group_id`, its name `group` and a `topic_id` for each member."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pandas as pd

from graphkit.analysis.errors.stored import error_topics
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


def _joined(label: str, name: str, relationship: str, tables: Tables) -> pd.DataFrame:
    members = tables.frame(relationship, ["source", "target"]).set_axis(["topic_id", "group_id"], axis=1)
    names = lookup(tables.whole.frame(label, ["id", name]), name, members["group_id"])
    return members.assign(group=names.fillna(members["group_id"].astype("str")))


def _stated(name: str, tables: Tables) -> pd.DataFrame:
    members = tables.frame("Topic", ["id", name]).explode(name).dropna().drop_duplicates()
    values = members[name].astype("str")
    return pd.DataFrame({"topic_id": members["id"], "group_id": values, "group": values})


def _errors(tables: Tables) -> pd.DataFrame:
    """These also say in which `post_number` the error came up, and whether it is `generic`."""
    members = error_topics(tables)[["id", "topic_id", "post_number"]]
    errors = tables.whole.frame("Error", ["id", "signature", "generic"])
    return members.merge(errors, on="id").rename(columns={"id": "group_id", "signature": "group"})


GROUPINGS: dict[str, Callable[[Tables], pd.DataFrame]] = {
    "category": partial(_joined, "Category", "name", "IN_CATEGORY"),
    "tag": partial(_joined, "Tag", "name", "TAGGED"),
    "error": _errors,
    "family": partial(_joined, "Family", "label", "IN_FAMILY"),
    "cluster": partial(_joined, "Cluster", "label", "IN_CLUSTER"),
    "fix_kind": partial(_stated, "fix_kind"),
    "system": partial(_stated, "system"),
    "version": partial(_stated, "versions"),
}
