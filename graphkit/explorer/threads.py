"""Reply trees with excerpts, in blocks that the page unpacks only when a thread is opened."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphkit.explorer.layout import outline
from graphkit.explorer.material import Material
from graphkit.explorer.scope import Scope
from graphkit.model.frames import lists_by, lookup

TOPICS_A_BLOCK = 200

_SHORTEST, _LONGEST = 100, 600  # Characters of an ordinary excerpt.
_ROWS_A_READ = 16_384
_PLACE = ["id", "topic_id", "post_number", "parent_number", "leads_to_solution"]
_SHOWN = ["username", "created_at", "likes", "hidden"]


def blocks(forum: Material, scope: Scope) -> list[pd.DataFrame]:
    """The posts of the page's topics, each thread in the order of its outline.

    Block `n` holds the threads of the `n`th `TOPICS_A_BLOCK` topics of the scope.
    """
    posts = _posts(forum, scope)
    ids = posts["id"]
    for column, name in (("basis", "solution"), ("confidence", "confidence"), ("evidence", "evidence")):
        posts[name] = lookup(forum.solutions, column, ids, key="post_id")
    posts["basis"] = lookup(forum.tables.frame("REPLY_TO", ["source", "basis"]), "basis", ids, key="source")
    reports = forum.reports[forum.reports["error_id"].isin(scope.errors["id"])]
    posts["errors"] = lists_by(reports, "post_id", "error_id", ids)
    posts["references"] = lists_by(forum.references, "post_id", "target", ids)
    posts = _laid_out(_with_excerpts(forum, posts, scope.limits.characters)).drop(columns="id")
    block = (
        np.searchsorted(scope.topics["id"].to_numpy(int), posts["topic_id"].to_numpy(int)) // TOPICS_A_BLOCK
    )
    return [posts[block == number] for number in range(math.ceil(len(scope.topics) / TOPICS_A_BLOCK))]


def _posts(forum: Material, scope: Scope) -> pd.DataFrame:
    """The posts that the page holds, indexed by their rows in the table."""
    posts = forum.tables.frame("Post", [*_PLACE, *_SHOWN])
    posts = posts[posts["topic_id"].isin(scope.topics["id"])]
    # A parent is earlier than its reply, and leads to the solution if the reply does: what is kept is a tree.
    posts = posts.sort_values(["leads_to_solution", "post_number"], ascending=[False, True])
    return posts.groupby("topic_id").head(scope.limits.thread).sort_index()


def _with_excerpts(forum: Material, posts: pd.DataFrame, characters: int) -> pd.DataFrame:
    """Questions and solutions get twice the room of other posts, and the start of their code."""
    is_key = posts["parent_number"].isna() | posts["solution"].notna()
    length = int(np.clip(characters / (len(posts) + is_key.sum()), _SHORTEST, _LONGEST))
    texts, codes = [], []
    for key, (text, code) in zip(is_key.tolist(), _written(forum, posts.index.to_numpy()), strict=True):
        room = 2 * length if key else length
        texts.append(_cut(" ".join(text[: 2 * room].split()), room))
        codes.append(_cut(code.strip("\n"), length) if key or not text else "")
    return posts.assign(text=texts, code=codes)


def _written(forum: Material, rows: np.ndarray) -> Iterator[tuple[str, str]]:
    """The text and code of the posts in these ascending rows, read a stretch of the table at a time."""
    for stretch in np.split(rows, np.flatnonzero(np.diff(rows // _ROWS_A_READ)) + 1):
        read = forum.tables.take("Post", stretch, ["text", "code"])
        yield from zip(*(column.fill_null("").to_pylist() for column in read.columns), strict=True)


def _cut(text: str, length: int) -> str:
    """Shorten a text, at the end of a word where one is near.

    >>> _cut("out of memory", 9), _cut("fixed", 9)
    ('out of…', 'fixed')
    """
    if len(text) <= length:
        return text
    space = text.rfind(" ", max(1, length - 20), length)
    return text[: space if space > 0 else length] + "…"


def _laid_out(posts: pd.DataFrame) -> pd.DataFrame:
    posts = posts.sort_values(["topic_id", "post_number"])
    numbers, parents = posts["post_number"].tolist(), posts["parent_number"].fillna(0).tolist()
    order, lanes = [], []
    for rows in map(np.ndarray.tolist, posts.groupby("topic_id").indices.values()):
        row_of = {numbers[row]: row for row in rows}
        for number, lane in outline({numbers[row]: parents[row] for row in rows}):
            order.append(row_of[number])
            lanes.append(lane)
    return posts.iloc[order].assign(lane=lanes)
