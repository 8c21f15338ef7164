"""Which errors a topic is about, as opposed to those that were pasted into it after its fix."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.errors.stored import error_topics
from graphkit.analysis.groups import fixed_before
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


def own_errors(tables: Tables) -> pd.DataFrame:
    """Each error `id` and `topic_id` whose fix, if it has one, may answer that error."""
    reports, topics = error_topics(tables), tables.frame("Topic", ["id", "fix_post_number"])
    reports["fix_post_number"] = lookup(topics, "fix_post_number", reports["topic_id"])
    return reports.loc[~fixed_before(reports), ["id", "topic_id"]]
