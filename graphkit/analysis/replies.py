"""Gives every reply one parent, so that each topic is one tree."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.frames import positions
from graphkit.tables.forum import Forum


def reply_parents(forum: Forum) -> pd.DataFrame:
    """For each post, its `parent` (a row of `posts`, or -1 for a root) and the `basis` for it."""
    posts = forum.posts
    rows = np.arange(len(posts))
    topic = posts["topic_row"].to_numpy()
    root = np.searchsorted(topic, topic)
    places = pd.MultiIndex.from_frame(posts[["topic_id", "post_number"]])
    explicit = places.get_indexer(pd.MultiIndex.from_arrays([posts["topic_id"], posts["reply_to"].fillna(0)]))
    quoted = np.full(len(posts), -1)
    s, t = positions(posts["id"], forum.quotes["source"]), positions(posts["id"], forum.quotes["target"])
    ok = (t < s) & (t >= root[s])
    np.maximum.at(quoted, s[ok], t[ok])
    guess = np.where(posts["by_asker"], rows - 1, root)
    known = [(explicit >= 0) & (explicit < rows), quoted >= 0, guess > root]
    parent = np.select(known, [explicit, quoted, guess], root)
    basis = np.select(known, ["explicit", "quote", "inferred"], "topic")
    return pd.DataFrame({"parent": np.where(rows == root, -1, parent), "basis": basis})
