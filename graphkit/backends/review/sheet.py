"""A sample as a table with a row a thread, and as a CSV file that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from graphkit.exceptions import BadInput
from graphkit.model.reviews import Review
from graphkit.reports.reviewing import BlindThread
from graphkit.text.safe import printable, spreadsheet_safe

CELL_LENGTH = 16_000  # Excel holds 32,767 units in a cell, and an emoji takes two.

_COLUMNS = {
    "topic_id": "Int64",
    **dict.fromkeys(("intent", "outcome", "fix_post", "title"), "str"),
    "last_post": "Int64",
    "forum": "str",
    "thread": "str",
}


def sheet(threads: Sequence[BlindThread], reviews: Sequence[Review], forum: str | None) -> pd.DataFrame:
    """`last_post` and `forum` tell later what exactly was labelled."""
    rows = [
        (
            *(thread.topic_id, review.intent, review.outcome, review.fix_words),
            *(thread.title, thread.last_post, forum, _as_text(thread)),
        )
        for thread, review in zip(threads, reviews, strict=True)
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS).astype({"fix_post": object})


def write_sheet(rows: pd.DataFrame, file: Path) -> None:
    """A long thread runs on into `thread_2` and further columns. The byte order mark tells Excel of UTF-8."""
    texts = rows["thread"].map(printable).astype("str")
    starts = range(0, max(map(len, texts), default=0), CELL_LENGTH)
    parts = {
        f"thread_{n}".removesuffix("_1"): texts.str[at : at + CELL_LENGTH] for n, at in enumerate(starts, 1)
    }
    cells = spreadsheet_safe(rows.assign(title=rows["title"].map(printable), **parts))
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8-sig", newline="") as opened:
            cells.to_csv(opened, index=False, quoting=csv.QUOTE_ALL)
    except FileExistsError:
        raise BadInput(
            f"{file} exists and may hold labels, so it was left alone. Choose another name."
        ) from None


def _as_text(thread: BlindThread) -> str:
    """Forum text is indented, so that none can pass for the heading of a post."""
    posts = [
        post.byline + "\n" + textwrap.indent("\n".join(map(_block, post.blocks)), "  ")
        for post in thread.posts
    ]
    return "\n\n".join(posts + ["(The dump lacks some posts of this topic.)"] * (not thread.complete))


def _block(block: Mapping[str, Any]) -> str:
    kind, text = block["kind"], block.get("text", "")
    if kind in ("prose", "code"):
        links = [f"[{words}: {url}]" for words, url in block.get("links", ())]
        return "\n".join([textwrap.indent(text, "    " * (kind == "code")), *links])
    source = " ".join(filter(None, [kind, *map(block.get, ("author", "title", "url"))]))
    return f"[{source}]\n{textwrap.indent(text, '> ')}".rstrip()
