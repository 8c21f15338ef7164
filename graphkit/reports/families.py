"""Error families, each with its topics."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lists_by
from graphkit.model.schema import FAMILY
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report
from graphkit.reports.fields import GROUP_DETAILS, GROUP_FIGURES, properties

IN_A_VIEW = "Figures count the topics that pass the filters; names and reasons are of whole families."


@report(
    fields={**properties(FAMILY), "topic_ids": "Its topics."},
    columns=[Column("id"), Column("label"), *GROUP_FIGURES, *GROUP_DETAILS, Column("reason", spare=True)],
    example="--since 2024",
)
def families(tables: Tables) -> pd.DataFrame:
    """With `--family ID`, the table gives way to that family's reason, outcomes, resolvers and topics."""
    tables.require_current("`families`")
    found = tables.frame("Family").sort_values("topics", ascending=False, kind="stable", ignore_index=True)
    members = tables.frame("IN_FAMILY", ["source", "target"])
    found = found.assign(topic_ids=lists_by(members, "target", "source", found["id"]))
    topics = tables.frame("Topic", ["intent", "family_id"])
    alone = ((topics["intent"] == "problem") & topics["family_id"].isna()).sum()
    basis = f"Topics in a family: {len(members):,}. Problems in none: {alone:,}."
    basis += " `--family ID` shows one." * bool(len(found))
    found.attrs["basis"] = f"{basis} {IN_A_VIEW}" if tables.filters else basis
    return found
