"""Lays each thread's reply tree and ending out as properties of posts and topics, and as relationships."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.threads import trees
from graphkit.analysis.threads.endings import Endings
from graphkit.facts.forum import Forum
from graphkit.model.frames import hours_between, lookup, positions


def conversations(forum: Forum, replies: pd.DataFrame, endings: Endings) -> dict[str, pd.DataFrame]:
    """`Post`, `Topic`, `REPLY_TO`, `SOLVED_BY` and `ANSWERED_BY`, from each post's `parent` and `basis`."""
    parents, ids, ended = replies["parent"].to_numpy(), forum.posts["id"], endings.topics
    solved_by, answered_by = _fixes(forum, ended)
    candidates = ended[ended["candidate_row"] >= 0].set_index("candidate_row")
    posts = forum.posts.assign(
        role=endings.posts["role"],
        parent_number=forum.posts["post_number"].array.take(parents, allow_fill=True),
        depth=trees.depths(parents),
        leads_to_solution=trees.ancestry(parents, positions(ids, solved_by["target"])),
        fix_confidence=candidates["candidate_confidence"],
        fix_evidence=candidates["candidate_evidence"],
    )
    return {
        "Post": posts,
        "Topic": _topics(forum, posts, ended, solved_by),
        "REPLY_TO": replies.assign(source=ids, target=ids.array.take(parents))[parents >= 0],
        "SOLVED_BY": solved_by,
        "ANSWERED_BY": answered_by,
    }


def _fixes(forum: Forum, ended: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A mark stands unless a correction names another post, or says that the topic is not solved."""
    posts, rows = forum.posts, forum.posts["topic_row"].to_numpy()
    is_solved = (ended["outcome"] == "solved").to_numpy()
    agrees = (forum.topics["stated_fix"].array[rows] == posts["post_number"].array).fillna(True)
    accepted = posts.loc[posts["accepted"] & is_solved[rows] & agrees, ["topic_id", "id"]]
    accepted = accepted.set_axis(["source", "target"], axis=1)
    accepted = accepted.assign(basis="accepted", confidence=1.0, evidence="marked as the solution")

    found = ended.assign(
        source=forum.topics["id"], target=posts["id"].array.take(ended["fix_row"].to_numpy())
    )
    found = found[(ended["fix_row"] >= 0) & ~found["source"].isin(accepted["source"])]
    inferred = found[found["outcome"] == "solved"].assign(basis="inferred")[accepted.columns]
    solved_by = pd.concat([accepted, inferred], ignore_index=True).astype({"basis": "str", "evidence": "str"})
    return solved_by, found[found["outcome"] == "answered"]


def _topics(forum: Forum, posts: pd.DataFrame, ended: pd.DataFrame, solved_by: pd.DataFrame) -> pd.DataFrame:
    topics, begun = forum.topics, forum.topics["created_at"]
    by_helper = (posts["post_number"] > 1) & ~posts["by_asker"] & ~posts["is_bot"]
    threads = (
        posts[["topic_row", "created_at", "depth"]]
        .assign(by_helper=by_helper, helped_at=posts["created_at"].where(by_helper))
        .groupby("topic_row")
        .agg(
            posts=("depth", "size"),
            last_posted_at=("created_at", "max"),
            deepest=("depth", "max"),
            has_reply=("by_helper", "any"),
            first_reply_at=("helped_at", "min"),
        )
    )
    solutions = (
        solved_by.assign(**{c: lookup(posts, c, solved_by["target"]) for c in ("created_at", "by_asker")})
        .groupby("source")
        .agg(basis=("basis", "first"), solved_at=("created_at", "min"), self_solved=("by_asker", "any"))
        .reindex(topics["id"])
        .set_index(topics.index)
    )
    fix = posts[["post_number", "created_at"]].reindex(ended["fix_row"]).set_index(topics.index)
    unmarked = np.select(
        [ended["outcome"] == "solved", threads["has_reply"]], ["inferred", "open"], "unanswered"
    )
    return (
        topics.join(threads)
        .join(ended[["intent", "outcome", "pattern", "fix_kind"]])
        .assign(
            **{f"outcome_{name}": ended[name] for name in ("basis", "confidence", "evidence")},
            corrected=topics.filter(like="stated_").notna().any(axis=1),
            longest_chain=threads["deepest"] + 1,
            status=solutions["basis"].fillna(pd.Series(unmarked, dtype="str")),
            self_solved=solutions["self_solved"].eq(True).fillna(False),
            fix_post_number=fix["post_number"],
            hours_to_solution=_hours_to_reply(begun, solutions["solved_at"], fix),
            hours_to_fix=_hours_to_reply(begun, fix["created_at"], fix),
            hours_to_first_reply=hours_between(begun, threads["first_reply_at"]),
        )
    )


def _hours_to_reply(begun: pd.Series, posted: pd.Series, fix: pd.DataFrame) -> pd.Series:
    """A fix that was edited into the question has no known time."""
    return hours_between(begun, posted).mask((fix["post_number"] == 1).fillna(False))
