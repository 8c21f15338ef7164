"""Reply chains, and one thread as a tree."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.threads.trees import depth_first, path_to
from graphkit.model.frames import excerpts, lookup, rows_numbered, to_frame
from graphkit.model.store import Tables

_TREE = ["id", "topic_id", "post_number", "parent_number", "depth", "username", "leads_to_solution"]


def chains(
    tables: Tables, topic_id: int | None, *, to_solution: bool, one_per_topic: bool, limit: int
) -> pd.DataFrame:
    """Paths from a question to each reply that nobody answered, longest first.

    With `to_solution` the paths end at the solving posts instead. A topic without replies has no chain.
    """
    posts = tables.frame("Post", _TREE) if topic_id is None else _posts_of(tables, topic_id, _TREE)
    parents = rows_numbered(posts, "parent_number")
    solving = lookup(tables.frame("SOLVED_BY", ["target", "basis"]), "basis", posts["id"], key="target")
    is_end = solving.notna() if to_solution else ~np.isin(np.arange(len(posts)), parents)
    ends = posts[is_end & (parents >= 0)].sort_values("depth", ascending=False, kind="stable")
    ends = ends.drop_duplicates("topic_id") if one_per_topic else ends
    total, ends = len(ends), ends.iloc[: limit or None].reset_index()

    parent_list = parents.tolist()
    paths = [path_to(parent_list, row) for row in ends["index"]]
    numbers, names = posts["post_number"].tolist(), posts["username"].to_numpy(object, na_value=None)
    bases = solving.to_numpy(object, na_value=None)
    solution = pd.Series([next(filter(None, bases[path]), None) for path in paths], dtype="str")
    topics = tables.frame("Topic", ["id", "title", "url"])
    found = pd.DataFrame(
        {
            "topic_id": ends["topic_id"],
            "title": lookup(topics, "title", ends["topic_id"]),
            "length": ends["depth"] + 1,
            "post_numbers": pd.Series([[numbers[row] for row in path] for path in paths], dtype=object),
            "usernames": pd.Series([names[path].tolist() for path in paths], dtype=object),
            "reaches_solution": solution.notna(),
            "solution": solution,
            "url": lookup(topics, "url", ends["topic_id"]),
        }
    )
    found.attrs["total"] = total
    return found


def thread(tables: Tables, topic_id: int) -> pd.DataFrame:
    """A topic's posts in tree order: each is followed by its replies. `attrs` has its `title` and `url`."""
    posts = _posts_of(tables, topic_id, [*_TREE, "created_at", "likes", "hidden", "text", "code", "url"])
    solved_by = tables.frame("SOLVED_BY")
    posts = posts.assign(
        parent_basis=lookup(tables.frame("REPLY_TO"), "basis", posts["id"], key="source"),
        solution=lookup(solved_by, "basis", posts["id"], key="target"),
        confidence=lookup(solved_by, "confidence", posts["id"], key="target"),
        evidence=lookup(solved_by, "evidence", posts["id"], key="target"),
        excerpt=excerpts(posts),
    )
    order = depth_first(rows_numbered(posts, "parent_number").tolist())
    ordered = posts.take(list(order)).reset_index(drop=True).drop(columns=["id", "text", "code"])
    topics = tables.arrow("Topic", ["id", "title", "url", "complete"])
    ordered.attrs = topics.filter(topics["id"].to_numpy() == topic_id).to_pylist()[0]
    return ordered


def _posts_of(tables: Tables, topic_id: int, columns: list[str]) -> pd.DataFrame:
    rows = np.flatnonzero(tables.arrow("Post", ["topic_id"])["topic_id"].to_numpy() == topic_id)
    return to_frame(tables.take("Post", rows, columns))
