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
    fields={
        **properties(FAMILY),
        "topic_ids": "Its topics.",
        "fix_kinds": "The kinds of fix in its topics, commonest first, with their counts: `usage (8)`.",
    },
    columns=[
        *(Column("id"), Column("label"), *GROUP_FIGURES, *GROUP_DETAILS),
        *(Column("fix_kinds", "kinds of fix", spare=True), Column("reason", spare=True)),
    ],
    example="--since 2024",
)
def families(tables: Tables) -> pd.DataFrame:
    """With `--family ID`, the table gives way to that family's reason, outcomes, resolvers and topics."""
    tables.require_current("`families`")
    found = tables.frame("Family").sort_values("topics", ascending=False, kind="stable", ignore_index=True)
    members = tables.frame("IN_FAMILY", ["source", "target"])
    topics = tables.frame("Topic", ["intent", "family_id", "fix_kind"])
    found = found.assign(
        topic_ids=lists_by(members, "target", "source", found["id"]),
        fix_kinds=lists_by(_fix_kinds(topics), "family_id", "counted", found["id"]),
    )
    alone = ((topics["intent"] == "problem") & topics["family_id"].isna()).sum()
    basis = f"Topics in a family: {len(members):,}. Problems in none: {alone:,}."
    basis += " `--family ID` shows one." * bool(len(found))
    found.attrs["basis"] = f"{basis} {IN_A_VIEW}" if tables.filters else basis
    return found


def _fix_kinds(topics: pd.DataFrame) -> pd.DataFrame:
    kinds = topics.groupby(["family_id", "fix_kind"], as_index=False).size()
    kinds = kinds.sort_values("size", ascending=False, kind="stable")
    return kinds.assign(counted=kinds["fix_kind"] + " (" + kinds["size"].astype("str") + ")")
