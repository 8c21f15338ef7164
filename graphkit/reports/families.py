"""Error families, each with its topics."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lists_by
from graphkit.model.schema import FAMILY
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report
from graphkit.reports.fields import GROUP_DETAILS, GROUP_FIGURES, properties


@report(
    fields={**properties(FAMILY), "topic_ids": "Its topics."},
    columns=[Column("id"), Column("label"), *GROUP_FIGURES, *GROUP_DETAILS, Column("reason", spare=True)],
    example="--since 2024",
)
def families(tables: Tables) -> pd.DataFrame:
    """`topics --family ID` lists a family's topics."""
    tables.require_current("`families`")
    found = tables.frame("Family").sort_values("topics", ascending=False, kind="stable", ignore_index=True)
    members = tables.frame("IN_FAMILY", ["source", "target"])
    return found.assign(topic_ids=lists_by(members, "target", "source", found["id"]))
