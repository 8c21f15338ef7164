"""What the page needs to count its figures again under a filter: the rows behind them, and the thresholds."""

from __future__ import annotations

from typing import Any

import pandas as pd

from graphkit.analysis import groups
from graphkit.analysis.people.movers import MISSED_FROM
from graphkit.analysis.people.resolvers import UNPROVEN
from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.explorer.packing import table
from graphkit.explorer.scope import Scope
from graphkit.explorer.tallies import MOST_PERIODS, UNFINISHED_SHARE
from graphkit.model.frames import positions

RULES = {
    "recent_days": groups.RECENT.days,
    "rising_topics": groups.RISING_TOPICS,
    "rising_trend": groups.RISING_TREND,
    "falling_trend": groups.FALLING_TREND,
    "best_fixes": groups.BEST_FIXES,
    "unproven": UNPROVEN,
    "missed_from": MISSED_FROM,
    "most_periods": MOST_PERIODS,
    "unfinished_share": UNFINISHED_SHARE,
}


def filter_choices(forum: ForumFrames, scope: Scope) -> dict[str, list[tuple[str, str]]]:
    """The id and name of each `category` and `tag` of the page's topics, by name."""
    choices = {}
    for label, relationship in (("Category", "IN_CATEGORY"), ("Tag", "TAGGED")):
        members, named = forum.tables.frame(relationship), forum.tables.frame(label)
        named = named[named["id"].isin(members["target"][members["source"].isin(scope.topics["id"])])]
        ids = named["id"].astype("str")
        pairs = zip(ids, named["name"].fillna(f"{label} " + ids), strict=True)
        choices[label.lower()] = sorted(pairs, key=lambda pair: pair[1].casefold())
    return choices


def ledger(forum: ForumFrames, scope: Scope) -> dict[str, Any]:
    """What `assets/js/ledger.js` reads.

    A `topic` is a position in the page's table of topics, written as the difference from the row before so
    that it packs well. A `person` is a position in its table of people. Times are cut to days, so `recent`
    says which rows are recent by their exact time.
    """
    tables, ids = forum.tables, scope.topics["id"]

    def of_topics(rows: pd.DataFrame, columns: list[str]) -> dict[str, list[Any]]:
        rows = rows.assign(topic=positions(ids, rows["topic_id"])).query("topic >= 0")
        rows = rows.sort_values("topic", kind="stable")
        return table(rows[columns].assign(topic=rows["topic"].diff().fillna(rows["topic"]).astype(int)))

    def person(users: pd.Series) -> pd.Series:
        return pd.Series(positions(scope.people["id"], users), users.index)

    reports = forum.reports[forum.reports["id"].isin(scope.groups["error"]["id"])]
    times = reports.groupby(["id", "topic_id"])["created_at"]
    reports = reports.assign(last=times.transform("max"), reports=times.transform("size"))
    reports = reports.assign(in_reply=groups.in_reply(reports)).drop_duplicates(["id", "topic_id"])
    answers = forum.answers.assign(
        person=person(forum.answers["user_id"]),
        kind=pd.Series(None, forum.answers.index, "str").case_when([(forum.answers[k], k) for k in KINDS]),
    )
    authors = (
        tables.frame("Post", ["topic_id", "author_id"]).value_counts(sort=False).reset_index(name="posts")
    )
    links = groups.citations(tables).query("post_number > 1").drop_duplicates(["topic_id", "target"])

    def is_recent(times: pd.Series) -> pd.Series:
        return groups.is_recent(times, tables.now)

    return {
        "recent_topics": is_recent(scope.topics["created_at"]).tolist(),
        "reports": of_topics(
            reports.assign(day=reports["created_at"], recent=is_recent(reports["created_at"])),
            ["id", "in_reply", "fixed_before", "day", "recent", "last", "reports"],
        ),
        "answers": of_topics(
            answers.assign(day=answers["answered_at"], recent=is_recent(answers["answered_at"])),
            ["person", "kind", "credit", "day", "recent", "hours_to_answer"],
        ),
        "authors": of_topics(authors.assign(person=person(authors["author_id"])), ["person", "posts"]),
        "links": of_topics(links, ["target"]),
    }
