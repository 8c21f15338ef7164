"""The forum as it stood at an earlier moment, with as much of its graph as `ask` reads."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np
import pandas as pd

from graphkit.analysis.accuracy.trial import Trial, by_helper
from graphkit.analysis.assembly import assemble
from graphkit.analysis.conversations import conversations
from graphkit.analysis.people.resolvers import answers
from graphkit.analysis.search.index import search_index
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.threads.endings import Endings
from graphkit.facts.forum import Forum
from graphkit.facts.now import forum_now
from graphkit.model.tables import SEARCH_INDEX, Computed, Tables


class Past(NamedTuple):
    forum: Forum
    tables: Tables


def posts_before(forum: Forum, moment: pd.Timestamp) -> np.ndarray:
    """Whether each post, and every earlier one of its topic, had been written."""
    return np.asarray((forum.posts["created_at"] < moment).groupby(forum.posts["topic_row"]).cummin(), bool)


def past(trial: Trial, moment: pd.Timestamp) -> Past:
    """Without any later post, link or mark. Families, fixes and clusters are left out: links shape them.

    The text is not read again, which would take a build for each moment: a post keeps its terms and its
    errors, and a thread that had ended keeps its blind reading. Likes and titles stay as archived.
    """
    kept, stored = posts_before(trial.forum, moment), trial.view.whole
    rows = np.r_[np.where(kept, np.cumsum(kept) - 1, -1), -1]  # Where each post goes. Row -1 stays -1.
    topic_rows = np.unique(trial.forum.posts["topic_row"][kept])
    forum = _with_only(trial.forum, kept, topic_rows)
    replies = trial.replies.assign(parent=rows[trial.replies["parent"]])[kept].reset_index(drop=True)
    found = conversations(forum, replies, _endings(trial, rows, topic_rows))
    reports, errors = stored.frame("REPORTS"), stored.frame("Error")
    reports = reports[reports["source"].isin(forum.posts["id"])]
    found |= {
        "User": forum.users,
        "ANSWERED": answers(found["Topic"], found["Post"], found["SOLVED_BY"], found["ANSWERED_BY"]),
        "REPORTS": reports,
        "GIVES": pd.DataFrame(),
        "Error": errors[errors["id"].isin(reports["target"])],
    }
    counts = TermCounts(trial.counts.vocabulary, trial.counts.titles[topic_rows], trial.counts.posts[kept])
    tables = {**assemble(forum, found), SEARCH_INDEX: Computed.of(search_index(counts, forum.posts))}
    manifest = msgspec.structs.replace(stored.manifest, now=forum.now.to_pydatetime())
    return Past(forum, Tables(manifest, tables))


def _with_only(forum: Forum, kept: np.ndarray, topic_rows: np.ndarray) -> Forum:
    topics, posts = forum.topics.iloc[topic_rows].reset_index(drop=True), forum.posts[kept]
    last_active = posts.groupby("author_id")["created_at"].max().reindex(forum.users["id"])
    pointers = {name: getattr(forum, name) for name in ("mentions", "quotes", "links_to", "references")}
    return replace(
        forum,
        now=forum_now(topics["created_at"]),
        topics=topics,
        posts=posts.assign(topic_row=np.searchsorted(topic_rows, posts["topic_row"])).reset_index(drop=True),
        bodies=forum.bodies[kept],
        users=forum.users.assign(last_active=last_active.array),
        **{name: frame[frame["source"].isin(posts["id"])] for name, frame in pointers.items()},
    )


def _endings(trial: Trial, rows: np.ndarray, topic_rows: np.ndarray) -> Endings:
    """A thread that went on still needed help, unless its marked post had been written."""
    posts, ended, kept = trial.forum.posts, trial.endings.topics.copy(), rows[:-1] >= 0
    ended.loc[posts["topic_row"][~kept].unique(), ["outcome", "basis", "fix_row"]] = ["open", None, -1]
    helped = ended.index.isin(posts["topic_row"][kept & by_helper(posts)])
    ended.loc[(ended["outcome"] == "open") & ~helped, "outcome"] = "unanswered"
    marked = posts[kept & posts["accepted"]].drop_duplicates("topic_row")
    ended.loc[marked["topic_row"], ["outcome", "basis"]] = ["solved", "marked"]
    ended.loc[marked["topic_row"], "fix_row"] = marked.index.to_numpy()
    ended = ended.assign(**{name: rows[ended[name]] for name in ("fix_row", "candidate_row")})
    return replace(
        trial.endings,
        topics=ended.iloc[topic_rows].reset_index(drop=True),
        posts=trial.endings.posts[kept].reset_index(drop=True),
    )
