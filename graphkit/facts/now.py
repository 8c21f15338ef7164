"""The forum's "now", from which recent topics, days of waiting and people who have left are all measured."""

from __future__ import annotations

import pandas as pd

_YEAR = pd.Timedelta(days=365)
_USUAL_PAUSES = 50  # A pause this many times the usual one, and of over a year, is no mere lull.
_STRAY_SHARE = 0.01


def forum_now(starts: pd.Series) -> pd.Timestamp:
    """When the newest topic began, not counting the few that are dated absurdly long after all others.

    The clock is not used, so the same data always gives the same graph. Nor are replies, because an archive
    that ends with the topics of one year may hold a reply from years later.

    >>> starts = pd.to_datetime(pd.Series(["2024-03-01", "2024-03-05", "2024-03-06", "2099-01-01"]))
    >>> forum_now(starts).date().isoformat()
    '2024-03-06'
    """
    starts = starts.dropna().sort_values(ignore_index=True)
    strays = min(max(3, int(_STRAY_SHARE * len(starts))), (len(starts) - 1) // 2)
    pauses = starts.diff()
    for row in range(len(starts) - strays, len(starts)):
        if pauses[row] > _YEAR and pauses[row] / _USUAL_PAUSES > pauses[:row].median():
            return starts[row - 1]
    return starts.max()


def stray_dates(topics: pd.DataFrame, now: pd.Timestamp) -> list[str]:
    """A warning for each topic that `forum_now` did not count."""
    strays = topics.loc[topics["created_at"] > now, ["id", "created_at"]] if pd.notna(now) else topics[:0]
    return [
        f"topic {topic_id} is dated {begun:%Y-%m-%d}, long after all others; "
        f"recent activity is measured from {now:%Y-%m-%d}"
        for topic_id, begun in zip(strays["id"], strays["created_at"], strict=True)
    ]
