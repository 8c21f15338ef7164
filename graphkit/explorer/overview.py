"""What the overview leads with: the forum's figures, its queue, its gaps and a headline."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pandas as pd

from graphkit.analysis.gaps import RECURRING
from graphkit.analysis.waiting import RECENT_DAYS
from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.reports.gaps import gaps
from graphkit.reports.queue import queue
from graphkit.reports.stats import stats

ROWS = 100  # Of the queue, and of each kind of gap.
STALE = pd.Timedelta(days=365)

_STATS = ["topics", "posts", "requests", "corrected_topics", "solved_share", "resolved_share"]


@dataclass(frozen=True)
class Overview:
    """The first rows of two reports, and the facts that `view-overview.js` needs beside them."""

    gaps: pd.DataFrame
    queue: pd.DataFrame
    facts: dict[str, Any]

    @classmethod
    def read(cls, forum: ForumFrames) -> Overview:
        found = gaps(forum.tables)
        facts = {"gaps": found["kind"].value_counts().to_dict(), "queue": None, "headline": None}
        waiting = pd.DataFrame(columns=["topic_id", "likely_fix_topic_id"])
        if forum.tables.manifest.has_outcomes:  # An older one knows no answered topics.
            waiting = queue(forum.tables, days=RECENT_DAYS, limit=ROWS)
            facts["queue"] = {"total": waiting.attrs["total"], "days": RECENT_DAYS}
            facts["headline"] = headline(forum)
        return cls(found.groupby("kind", sort=False).head(ROWS), waiting, facts)


def totals(forum: ForumFrames) -> dict[str, Any]:
    """The figures of `graphkit stats`, and the number of topics with each ending."""
    topics, figures, now = forum.topics, stats(forum.tables), forum.tables.now
    begun = topics["created_at"].dropna()
    begun = begun[begun <= now] if len(begun) else begun
    hours = topics["hours_to_solution"].dropna()
    return {
        **{name: figures[name] for name in _STATS},
        **dict.fromkeys([*KINDS, "waiting", "open", "unanswered", "other"], 0),
        **topics["ending"].value_counts().to_dict(),
        "now": None if pd.isna(now) else now.isoformat(),
        "first": begun.min().isoformat() if len(begun) else None,
        "last": begun.max().isoformat() if len(begun) else None,
        "people": len(forum.people),
        "resolvers": int(forum.people["rank"].notna().sum()),
        "groups": {kind: len(rows) for kind, rows in forum.groups.items()},
        "median_hours_to_solution": float(hours.median()) if len(hours) else None,
    }


def unresolved(groups: pd.DataFrame) -> pd.Series:
    """Each group's requests that have neither a fix nor an answer."""
    return groups["requests"] - groups[KINDS].sum(axis=1)


def headline(forum: ForumFrames) -> dict[str, Any] | None:
    """The recurring problem with most unresolved requests: a family, or else an error that names a cause.

    Most of its requests must be so and none solved. It must have been seen within `STALE`, and by several
    people: a question that one person posts twice does not recur.
    """
    errors, now = forum.groups["error"], forum.tables.now
    askers = forum.topics["asker_id"].fillna(forum.topics["id"].astype("str")).set_axis(forum.topics["id"])
    for kind, groups in (("family", forum.groups["family"]), ("error", errors[~errors["generic"]])):
        members = forum.members[kind]
        people = members["topic_id"].map(askers).groupby(members["group"]).nunique()
        keyed = groups.assign(unresolved=unresolved(groups))[
            groups["id"].isin(people.index[people >= RECURRING])
        ]
        keyed = keyed if pd.isna(now) else keyed[keyed["last_seen"] > now - STALE]
        keyed = keyed.query(f"unresolved >= {RECURRING} and resolved_share < 0.5 and solved_share == 0")
        for best in keyed.sort_values(["unresolved", "last_seen"], ascending=False)["id"].head(1).tolist():
            return {"kind": kind, "id": best}
    return None
