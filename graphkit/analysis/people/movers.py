"""Which resolvers are on the rise, and which have left."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.groups import directions, is_recent, trends
from graphkit.analysis.people.experts import has_left

MISSED_FROM = 5  # Resolved requests, from which someone's leaving is worth a mention.


def movers(resolved: pd.DataFrame, last_active: pd.Series, now: pd.Timestamp) -> pd.DataFrame:
    """Each person's `recent_resolved` requests, and their `movement`: `rising`, `left` or null.

    `resolved` has the `username` and `answered_at` of each fix or answer; `last_active` is by username.
    People rise as groups do: by their share of recent answers against their share of earlier ones.
    """
    recent = is_recent(resolved["answered_at"], now)
    counts = (
        resolved.assign(recent=recent)
        .groupby("username")
        .agg(every=("recent", "size"), dated=("answered_at", "count"), recent=("recent", "sum"))
        .reindex(last_active.index, fill_value=0)
    )
    trend = trends(counts["recent"], counts["dated"], recent.sum(), resolved["answered_at"].count())
    signs = [
        (directions(trend, counts["recent"]) == "rising", "rising"),
        (has_left(last_active, now) & (counts["every"] >= MISSED_FROM), "left"),
    ]
    movement = pd.Series(None, counts.index, "str").case_when(signs)
    return pd.DataFrame({"recent_resolved": counts["recent"], "movement": movement})
