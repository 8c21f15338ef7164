"""The likely fixes of a stored graph, as `gaps`, `queue` and `ask --topic` show them."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


def likely_fix_of(tables: Tables, topic_ids: pd.Series) -> pd.DataFrame:
    """For each of these topics, with the same index: its likely fix anywhere in the forum, or nulls.

    The columns are `chance`, `error_id`, and the fix's `post_id`, `url`, `username`, `topic_id`, that topic's
    `title`, the `basis` of its outcome, and whether it has the `same_asker`.
    """
    whole = tables.whole
    likely = whole.frame("MAY_BE_FIXED_BY").rename(columns={"target": "post_id"})
    found = pd.DataFrame(
        {name: lookup(likely, name, topic_ids, key="source") for name in ("post_id", "chance", "error_id")}
    )
    posts = whole.rows_with("Post", "id", found["post_id"].dropna(), ["id", "topic_id", "url", "username"])
    found = found.assign(**{name: lookup(posts, name, found["post_id"]) for name in posts.columns[1:]})
    topics = whole.frame("Topic", ["id", "title", "outcome_basis", "asker_id"]).rename(
        columns={"outcome_basis": "basis"}
    )
    one, other = (lookup(topics, "asker_id", ids) for ids in (topic_ids, found["topic_id"]))
    about = {name: lookup(topics, name, found["topic_id"]) for name in ("title", "basis")}
    return found.assign(**about, same_asker=one == other)
