"""The remedies of error families, each quoted from the best post that gives it."""

from __future__ import annotations

from typing import Annotated

import msgspec
import pandas as pd

from graphkit.analysis.fixes.stored import from_json
from graphkit.analysis.fixes.support import DIAGNOSIS, best_first, stored_offers
from graphkit.model.frames import lists_by, lookup, plain_records
from graphkit.model.schema import FIX
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import on_one_line, properties

_COUNTS = ("confirmed", "offered", "accepted", "inferred", "stated", "unconfirmed", "linked")
FIELDS = {
    **properties(FIX, "id", "family_id"),
    "family": "The family's name.",
    **properties(FIX, "rank", "text"),
    "kind": properties(FIX)["fix_kind"] + " Null if all its topics are questions.",
    **properties(FIX, *_COUNTS, "corrected", "last_offered", "topic_id"),
    "title": "That topic's title, which says what the text answers.",
    "post_number": "The post that is quoted.",
    "username": "Its author.",
    "url": "Its address.",
    "urls": "The addresses of all posts that give it, the quoted one first. Empty if they are unknown.",
    "posts": "Those posts: `topic_id`, `title`, `post_number`, `username`, `created_at`, `url` and `basis`.",
    "blocks": "The text as blocks of prose, code and links, as in `thread`.",
}
_OF_POSTS = ["topic_id", "title", "post_number", "username", "created_at", "url", "basis"]
_CONFIRMED = Option("Only the fixes that solved a topic.", bool)


@report(
    fields=FIELDS,
    columns=[
        Column("family"),
        Column("text", "fix", on_one_line),
        Column("kind"),
        Column("confirmed", "solved"),
        Column("offered"),
        Column("topic_id", "topic", link="url"),
    ],
    example='--error "out of memory"',
    limit=10,
)
def fixes(tables: Tables, confirmed: Annotated[bool, _CONFIRMED] = False) -> pd.DataFrame:
    """A fix ranks by the topics that it solved, then by how often it is offered and linked.

    Steps that only find the cause come last. `ask` finds the fixes for a pasted error.
    """
    tables.require_current("`fixes`")
    found = tables.frame("Fix").rename(columns={"fix_kind": "kind"})
    found = found[found["confirmed"] > 0] if confirmed else found
    found = found.assign(is_remedy=~found["kind"].isin([DIAGNOSIS])).sort_values(
        ["is_remedy", "confirmed", "offered", "linked", "rank"],
        ascending=[False, False, False, False, True],
        ignore_index=True,
    )
    given = stored_offers(tables)
    quoted = {
        name: lookup(given, name, found["post_id"], key="post_id")
        for name in ("title", "post_number", "username", "url", "remedy")
    }
    family = lookup(tables.frame("Family", ["id", "label"]), "label", found["family_id"])
    return with_posts(found.assign(**quoted, family=family), given)[list(FIELDS)]


def with_posts(fixes: pd.DataFrame, offers: pd.DataFrame) -> pd.DataFrame:
    """The fixes with the `blocks` of their `remedy`, and the `urls` and `posts` of their offers."""
    given, ids = best_first(offers), fixes["id"]
    posts = plain_records(given[_OF_POSTS])
    return fixes.assign(
        urls=lists_by(given.dropna(subset="url"), "id", "url", ids),
        posts=lists_by(given.assign(post=posts), "id", "post", ids),
        blocks=pd.Series([msgspec.to_builtins(from_json(r)) for r in fixes["remedy"]], dtype=object),
    )
