"""The whole graph or view as the few flat frames that the page is computed from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from graphkit.analysis.errors.stored import error_reports
from graphkit.analysis.groups import citations, fixed_before, outcome_counts
from graphkit.analysis.people.resolvers import answer_kinds
from graphkit.analysis.threads.trees import ancestry
from graphkit.model.frames import lookup, rows_numbered
from graphkit.model.tables import Tables
from graphkit.reports.errors import errors
from graphkit.reports.resolvers import resolvers

KINDS = ["accepted", "inferred", "unconfirmed"]  # Of a fix or answer.
WRITTEN = ["text", "code", "layout"]  # The columns that hold a post's blocks.
BATCH_ROWS = 16_384  # Posts whose text is read at a time.


@dataclass(frozen=True)
class ForumFrames:
    """No frame here holds the text of posts, so all of them fit in memory at any size.

    A topic's `ending` is one of `KINDS`, `waiting`, `open`, `unanswered`, or `other` if it is no request.
    A post's `fix` is one of `KINDS`. It is `on_path` from the question to a fix, and `essential` if it must
    never be cut. Its `size` is in bytes.
    """

    tables: Tables
    topics: pd.DataFrame  # Those in the dump, with `ending`, `outcome_counts`, and how often each is `cited`.
    posts: pd.DataFrame  # Row for row with their table.
    people: pd.DataFrame  # Authors, best resolvers first.
    groups: dict[str, pd.DataFrame]  # Each `error`, `family` and `cluster`, in the order of its report.
    members: dict[str, pd.DataFrame]  # For each of those kinds: group, topic_id
    reports: pd.DataFrame  # The error's id, post_id, topic_id, and whether that was `fixed_before` it
    answers: pd.DataFrame  # user_id, username, topic_id, answered_at, hours_to_answer, credit and `KINDS`

    @classmethod
    def read(cls, tables: Tables) -> ForumFrames:
        topics, users, reports = _topics(tables), tables.frame("User"), error_reports(tables)
        fixes = lookup(topics, "fix_post_number", reports["topic_id"])
        reports["fixed_before"] = fixed_before(reports.assign(fix_post_number=fixes))
        groups = {
            "error": errors(tables),
            "family": tables.frame("Family").sort_values("topics", ascending=False, kind="stable"),
            "cluster": tables.frame("Cluster").sort_values("topics", ascending=False, kind="stable"),
        }
        pairs = {
            "error": reports[["id", "topic_id"]].drop_duplicates(),
            **{kind: topics[[f"{kind}_id", "id"]].dropna() for kind in ("family", "cluster")},
        }
        members = {kind: rows.set_axis(["group", "topic_id"], axis=1) for kind, rows in pairs.items()}
        people, answers = _people(tables, users), _answers(tables, users)
        return cls(tables, topics, _posts(tables), people, groups, members, reports, answers)


def _topics(tables: Tables) -> pd.DataFrame:
    topics = tables.frame("Topic")
    topics = topics[topics["in_dump"]].reset_index(drop=True)
    counts, cited = outcome_counts(topics), citations(tables.whole).groupby("target")["topic_id"].nunique()
    return topics.join(counts).assign(
        ending=endings(topics, counts),
        cited=cited.reindex(topics["id"], fill_value=0).to_numpy(),
    )


def endings(topics: pd.DataFrame, counts: pd.DataFrame) -> pd.Series:
    """How each topic ended, given its `outcome_counts`: one of `KINDS`, another outcome, or `other`."""
    return topics["outcome"].fillna("other").case_when([(counts[kind], kind) for kind in KINDS])


def _posts(tables: Tables) -> pd.DataFrame:
    posts = tables.frame("Post", ["id", "topic_id", "post_number", "parent_number", "username", "role"])
    fix = lookup(tables.frame("SOLVED_BY", ["target", "basis"]), "basis", posts["id"], key="target")
    fix = fix.mask(posts["id"].isin(tables.frame("ANSWERED_BY", ["target"])["target"]), "unconfirmed")
    parents = rows_numbered(posts, "parent_number")
    on_path = ancestry(parents, np.flatnonzero(fix.notna()))
    sizes = [
        sum(pc.binary_length(batch[name]).fill_null(0).to_numpy() for name in WRITTEN)
        for batch in tables.batches("Post", BATCH_ROWS)
    ]
    essential = on_path | (parents < 0) | (posts["role"] == "confirmation")
    return posts.assign(fix=fix, on_path=on_path, essential=essential, size=np.concatenate(sizes))


def _people(tables: Tables, users: pd.DataFrame) -> pd.DataFrame:
    authors = users[(users["posts"] > 0) & users["username"].notna()]
    corrected = resolvers(tables).query("corrected")["username"]
    authors = authors.assign(corrected=authors["corrected"] | authors["username"].isin(corrected))
    # The page knows people by name. Where a name has changed hands, it means the better resolver.
    ordered = authors.sort_values(["rank", "posts", "id"], ascending=[True, False, True])
    return ordered.drop_duplicates("username")


def _answers(tables: Tables, users: pd.DataFrame) -> pd.DataFrame:
    answered = tables.frame("ANSWERED").rename(columns={"source": "user_id", "target": "topic_id"})
    answers = answered[["user_id", "topic_id", "answered_at", "hours_to_answer", "credit"]].join(
        answer_kinds(answered)
    )
    return answers.assign(username=lookup(users, "username", answers["user_id"]))
