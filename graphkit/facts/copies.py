"""Reads all inputs into two Arrow tables, in which a topic or post may still stand several times."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa

from graphkit import progress, sources
from graphkit.facts.rows import Columns, PostRow, TopicRow, columns, read_piece
from graphkit.model.config import Config
from graphkit.workers import in_processes

_INT, _TEXT, _TIME = pa.int64(), pa.large_string(), pa.timestamp("ms", tz="UTC")
_QUOTE = pa.struct({"topic_id": _INT, "post_number": _INT, "username": _TEXT, "opening": _TEXT})
_ERROR = pa.struct({"id": _TEXT, "signature": _TEXT, "line": _TEXT})
_TYPES = {
    **dict.fromkeys(("id", "topic_id", "post_number", "post_type", "user_id", "category_id"), _INT),
    **dict.fromkeys(("seen_at", "views", "posts_count", "version", "digest", "reply_to", "likes"), _INT),
    **dict.fromkeys(("title", "slug", "category_name", "tags", "site", "origin"), _TEXT),
    **dict.fromkeys(("username", "name", "text", "code"), _TEXT),
    **dict.fromkeys(("created_at", "updated_at"), _TIME),
    **dict.fromkeys(("closed", "private", "hidden"), pa.bool_()),
    **dict.fromkeys(("stream", "accepted"), pa.list_(_INT)),
    **dict.fromkeys(("hrefs", "mentions", "internal", "incoming"), pa.list_(_TEXT)),
    "quotes": pa.list_(_QUOTE),
    "errors": pa.list_(_ERROR),
}


@dataclass
class Copies:
    """The input as it was read. The columns are the fields of `TopicRow` and `PostRow`."""

    topics: pa.Table
    posts: pa.Table
    summary: sources.InputSummary
    warnings: list[str]


def read_copies(inputs: Sequence[Path | str], config: Config, workers: int, shown: bool) -> Copies:
    """Stream the inputs through the worker processes. Only one piece's rows are Python objects at a time."""
    topics, posts = ([_table(columns([], row._fields))] for row in (TopicRow, PostRow))
    log, warnings = [], set()
    with progress.task("Reading", sources.input_size(inputs), shown=shown) as advance:
        for rows in in_processes(
            partial(read_piece, config=config), sources.pieces(inputs, advance), workers
        ):
            topics.append(_table(rows.topics))
            posts.append(_table(rows.posts))
            log.append(rows.log)
            warnings.update(rows.warnings)
    summary = sources.summarise(log)
    return Copies(
        pa.concat_tables(topics), pa.concat_tables(posts), summary, [*summary.warnings, *sorted(warnings)]
    )


def _table(values: Columns) -> pa.Table:
    return pa.table({name: pa.array(column, _TYPES[name]) for name, column in values.items()})
