"""Reply trees with their posts, in parcels that the page unpacks only when a thread is opened."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphkit.analysis.groups import citations
from graphkit.analysis.threads.trees import depth_first
from graphkit.explorer.excerpts import excerpt, room_for_each
from graphkit.explorer.forum_frames import BATCH_ROWS, WRITTEN, ForumFrames
from graphkit.explorer.packing import table
from graphkit.explorer.scope import Scope
from graphkit.model.frames import lists_by, lookup, post_blocks, rows_numbered, to_frame
from graphkit.text.blocks import Block
from graphkit.text.secrets import block_without_secrets

TOPICS_A_PARCEL = 200

_SHOWN = ["topic_id", "post_number", "parent_number", "username", "role", "fix", "on_path"]


def parcels(forum: ForumFrames, scope: Scope) -> Iterator[dict[str, list[Any]]]:
    """The posts of the page's topics, each thread in the order of its outline.

    Parcel `n` holds the threads of the `n`th `TOPICS_A_PARCEL` topics of the scope.
    """
    posts = _held(forum, scope)
    excerpts = dict(zip(posts.index, _excerpts(forum, posts, scope.limits.size), strict=True))
    posts = _described(forum, scope, posts).sort_values(["topic_id", "post_number"])
    order, lanes = zip(*outline(rows_numbered(posts, "parent_number").tolist()), strict=True)
    posts = posts.take(list(order)).assign(lane=lanes)
    places = np.searchsorted(scope.topics["id"].to_numpy(int), posts["topic_id"].to_numpy(int))
    for number in range(math.ceil(len(scope.topics) / TOPICS_A_PARCEL)):
        some = posts[places // TOPICS_A_PARCEL == number]
        written = map(list, zip(*(excerpts[row] for row in some.index), strict=True))
        yield table(some) | dict(zip(("blocks", "cut", "code_is_cut"), written, strict=True))


def outline(parents: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The rows of reply trees in reading order, each with its lane, as in a graph of commits.

    A post's last reply goes on in its lane, and the others branch into the next, so a long conversation
    stays in one lane and no edge passes through a node.

    >>> list(outline([-1, 0, 0, 1, 2]))
    [(0, 0), (1, 1), (3, 1), (2, 0), (4, 0)]
    """
    last_reply = {parent: row for row, parent in enumerate(parents)}
    lanes: dict[int, int] = {}
    for row in depth_first(parents):
        parent = parents[row]
        lanes[row] = 0 if parent < 0 else lanes[parent] + (row != last_reply[parent])
        yield row, lanes[row]


def _held(forum: ForumFrames, scope: Scope) -> pd.DataFrame:
    posts = forum.posts[forum.posts["topic_id"].isin(scope.topics["id"])]
    if scope.limits.thread is None:
        return posts
    # A parent is earlier than its reply, and on the path if the reply is: what is kept is a tree.
    posts = posts.sort_values(["on_path", "post_number"], ascending=[False, True])
    return posts[posts["on_path"] | (posts.groupby("topic_id").cumcount() < scope.limits.thread)].sort_index()


def _described(forum: ForumFrames, scope: Scope, posts: pd.DataFrame) -> pd.DataFrame:
    tables, ids = forum.tables, posts["id"]
    reports = forum.reports[forum.reports["id"].isin(scope.groups["error"]["id"])]
    return (
        posts[_SHOWN]
        .join(tables.frame("Post", ["created_at", "likes", "hidden"]))
        .assign(
            basis=lookup(tables.frame("REPLY_TO", ["source", "basis"]), "basis", ids, key="source"),
            errors=lists_by(reports, "post_id", "id", ids),
            references=lists_by(citations(tables), "source", "target", ids),
        )
    )


def _excerpts(
    forum: ForumFrames, posts: pd.DataFrame, size: int | None
) -> Iterator[tuple[list[Block], int, bool]]:
    """Essential posts are whole, and the others share the room that those leave."""
    essential, sizes, rows = (
        values.to_numpy() for values in (posts["essential"], posts["size"], posts.index)
    )
    room = size and room_for_each(sizes[~essential], size - sizes[essential].sum())
    for places in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows // BATCH_ROWS)) + 1):
        written = post_blocks(to_frame(forum.tables.take("Post", rows[places], WRITTEN)))
        for blocks, is_essential in zip(written, essential[places], strict=True):
            yield excerpt(list(map(block_without_secrets, blocks)), None if is_essential else room)
