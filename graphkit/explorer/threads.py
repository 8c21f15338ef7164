"""Reply trees with excerpts, in blocks that the page unpacks only when a thread is opened."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.explorer.forum import Forum
from graphkit.explorer.layout import outline
from graphkit.explorer.scope import Scope
from graphkit.frames import lists_by, lookup, to_frame

TOPICS_A_BLOCK = 200

_SHORTEST, _LONGEST = 100, 600  # Characters of an ordinary excerpt.
_PLACE = ["id", "topic_id", "post_number", "parent_number", "leads_to_solution"]
_SHOWN = ["username", "created_at", "likes", "hidden"]


def blocks(forum: Forum, scope: Scope) -> list[pd.DataFrame]:
    """The posts of the page's topics, each thread in the order of its outline.

    Block `n` holds the threads of the `n`th `TOPICS_A_BLOCK` topics of the scope.
    """
    posts = _posts(forum, scope)
    if posts.empty:
        return []
    ids = posts["id"]
    for column, name in (("basis", "solution"), ("confidence", "confidence"), ("evidence", "evidence")):
        posts[name] = lookup(forum.solutions, column, ids, key="post_id")
    posts["basis"] = lookup(forum.tables.frame("REPLY_TO", ["source", "basis"]), "basis", ids, key="source")
    reports = forum.reports[forum.reports["error_id"].isin(scope.errors["id"])]
    posts["errors"] = lists_by(reports, "post_id", "error_id", ids)
    posts = _laid_out(_with_excerpts(forum, posts, scope.limits.characters)).drop(columns="id")
    block = (
        np.searchsorted(scope.topics["id"].to_numpy(int), posts["topic_id"].to_numpy(int)) // TOPICS_A_BLOCK
    )
    return [posts[block == number] for number in range(block.max() + 1)]


def _posts(forum: Forum, scope: Scope) -> pd.DataFrame:
    posts = forum.tables.frame("Post", [*_PLACE, *_SHOWN])
    posts = posts[posts["topic_id"].isin(scope.topics["id"])]
    # A parent is earlier than its reply, and leads to the solution if the reply does: what is kept is a tree.
    posts = posts.sort_values(["leads_to_solution", "post_number"], ascending=[False, True])
    kept = posts.groupby("topic_id").head(scope.limits.thread)
    return kept.sort_values(["topic_id", "post_number"], ignore_index=True)


def _with_excerpts(forum: Forum, posts: pd.DataFrame, characters: int) -> pd.DataFrame:
    """Questions and solutions get twice the room of other posts, and the start of their code."""
    is_key = posts["parent_number"].isna() | posts["solution"].notna()
    length = int(np.clip(characters / (len(posts) + is_key.sum()), _SHORTEST, _LONGEST))
    written = _beginnings(forum, posts["id"], 2 * length + 1)
    text = lookup(written, "text", posts["id"]).fillna("").str.replace(r"\s+", " ", regex=True).str.strip()
    code = lookup(written, "code", posts["id"]).fillna("").str.strip("\n")
    return posts.assign(
        text=_cut(text, 2 * length).where(is_key, _cut(text, length)),
        code=_cut(code, length).where(is_key | (text == ""), ""),
    )


def _beginnings(forum: Forum, ids: pd.Series, length: int) -> pd.DataFrame:
    wanted, parts = pa.array(ids), []
    for batch in forum.tables.batches("Post", 32_768):
        kept = batch.select(["id", "text", "code"]).filter(pc.is_in(batch["id"], wanted))
        # Twice the length, because runs of white space are still to be closed up.
        texts = {name: pc.utf8_slice_codeunits(kept[name], 0, 2 * length) for name in ("text", "code")}
        parts.append(pa.table({"id": kept["id"], **texts}))
    return to_frame(pa.concat_tables(parts))


def _cut(texts: pd.Series, length: int) -> pd.Series:
    """Shorten texts, at the end of a word where one is near.

    >>> _cut(pd.Series(["out of memory", "fixed"]), 9).tolist()
    ['out of…', 'fixed']
    """
    cut = texts.str.slice(0, length).str.replace(r"\s+\S{0,20}$", "", regex=True) + "…"
    return texts.where(texts.str.len() <= length, cut)


def _laid_out(posts: pd.DataFrame) -> pd.DataFrame:
    numbers, parents = posts["post_number"].tolist(), posts["parent_number"].tolist()
    order, lanes = [], []
    for rows in posts.groupby("topic_id").indices.values():
        row_of = {numbers[row]: row for row in rows}
        for number, lane in outline({numbers[row]: parents[row] for row in rows}):
            order.append(row_of[number])
            lanes.append(lane)
    return posts.iloc[order].assign(lane=lanes)
