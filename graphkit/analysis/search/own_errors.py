"""Which errors a topic is about, as opposed to those that were merely pasted into it later."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.errors.stored import error_reports
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


def own_errors(tables: Tables) -> pd.DataFrame:
    """Each error `id` and `topic_id` whose fix, if it has one, answers that error.

    The error stands in the question, or in a reply that the asker wrote before the fix.
    """
    reports = error_reports(tables)
    topics = tables.frame("Topic", ["id", "asker_id", "fix_post_number"])
    asker, fix = (lookup(topics, name, reports["topic_id"]) for name in ("asker_id", "fix_post_number"))
    by_asker = lookup(tables.frame("Post", ["id", "author_id"]), "author_id", reports["post_id"]) == asker
    is_own = (reports["post_number"] == 1) | (by_asker & (reports["post_number"] < fix).fillna(True))
    return reports.loc[is_own, ["id", "topic_id"]].drop_duplicates(ignore_index=True)
