"""One thread, whole."""

from __future__ import annotations

from typing import Annotated

import msgspec
import pandas as pd

from graphkit.analysis.threads.trees import depth_first
from graphkit.model.frames import excerpts, lookup, post_blocks, rows_numbered
from graphkit.model.schema import POST
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Option, report
from graphkit.reports.fields import properties
from graphkit.reports.lookup import topic_id

_STORED = ["topic_id", "post_number", "parent_number", "depth", "username", "leads_to_solution", "created_at"]
_STORED += ["likes", "hidden", "url", "role"]
_ABOUT = ["id", "title", "url", "complete", "intent", "outcome", "outcome_basis", "outcome_confidence"]
_ABOUT += ["outcome_evidence", "corrected", "fix_post_number"]

FIELDS = {
    **properties(POST, *_STORED),
    "parent_basis": "How its parent is known: `explicit`, `quote`, `inferred` or `topic`.",
    "solution": "`accepted` or `inferred` on a post that solved the topic.",
    "fix": "On the fix or answer, how it is known: `marked`, `confirmed`, `unconfirmed` or `corrected`.",
    "confidence": "On that post, the chance that the outcome is right.",
    "evidence": "Why, in words.",
    "excerpt": "Its opening, on one line.",
    "blocks": "The post as written. Each block has a `kind`: `prose`, `code`, `quote`, `preview` or `image`.",
}


@report(fields=FIELDS, example="109", limit=None)
def thread(
    tables: Tables,
    topic: Annotated[int | str, Option("A topic's id or address.", metavar="ID", is_argument=True)],
) -> pd.DataFrame:
    """The rows are in the order of the reply tree. In Python, `attrs` has the topic's title and outcome."""
    wanted = [topic_id(tables, topic)]
    about = tables.rows_with("Topic", "id", wanted, _ABOUT).astype(object).iloc[0]
    posts = tables.rows_with("Post", "topic_id", wanted, ["id", *_STORED, "text", "code", "layout"])
    fixes = pd.concat(
        [tables.rows_with(name, "source", wanted, None) for name in ("SOLVED_BY", "ANSWERED_BY")]
    )
    posts = posts.assign(
        parent_basis=lookup(
            tables.rows_with("REPLY_TO", "source", posts["id"], None), "basis", posts["id"], key="source"
        ),
        solution=lookup(fixes, "basis", posts["id"], key="target"),
        fix=pd.Series(about["outcome_basis"], posts.index, "str").where(posts["id"].isin(fixes["target"])),
        **{name: lookup(fixes, name, posts["id"], key="target") for name in ("confidence", "evidence")},
        excerpt=excerpts(posts),
        blocks=msgspec.json.decode(msgspec.json.encode(post_blocks(posts))),
    )
    order = depth_first(rows_numbered(posts, "parent_number").tolist())
    ordered = posts.take(list(order)).reset_index(drop=True)[list(FIELDS)]
    ordered.attrs = about.where(about.notna(), None).to_dict()
    return ordered
