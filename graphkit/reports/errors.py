"""Error signatures, each with its topics."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.errors.stored import error_topics
from graphkit.model.frames import lists_by
from graphkit.model.schema import ERROR
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report
from graphkit.reports.fields import GROUP_DETAILS, GROUP_FIGURES, properties


@report(
    fields={**properties(ERROR), "topic_ids": "The topics that report it."},
    columns=[
        Column("id"),
        Column("signature"),
        *GROUP_FIGURES,
        *GROUP_DETAILS,
        Column("last_seen", "last seen", spare=True),
    ],
    example="--since 2024 --outcome unanswered",
)
def errors(tables: Tables) -> pd.DataFrame:
    """Generic errors, which name no cause, come after all others."""
    order = {"generic": True, "topics": False, "reports": False, "signature": True, "id": True}
    found = tables.frame("Error").sort_values(list(order), ascending=list(order.values()), ignore_index=True)
    return found.assign(topic_ids=lists_by(error_topics(tables), "id", "topic_id", found["id"]))
