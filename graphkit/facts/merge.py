"""Merges the saved copies of each topic and post into the facts that a graph folder keeps.

The result has the tables of its input, less what newer copies replaced or removed. Nothing is dropped that a
further copy could make matter again, so merging in steps gives the same forum as merging all at once.
"""

from __future__ import annotations

import pandas as pd
import pyarrow as pa

from graphkit.facts import anonymized, removals
from graphkit.facts.recency import without_repeats, without_replaced
from graphkit.facts.rows import SHOWN_TYPES
from graphkit.model.fact_tables import FACT_TABLES, POINTERS, Facts, fact_table
from graphkit.model.frames import to_frame

PLACE = ["topic_id", "post_number"]
POST_FACTS = ["id", "user_id", "username", "name", "created_at", "reply_to", "likes"]
TOPIC_FACTS = ["title", "slug", "created_at", "closed", "category_id", "category_name", "tags", "site"]

_EDIT_ORDER = ["edited_at", "version", "has_id", "saved_at", "views", "hidden", "digest", "post_type"]


def merge(copies: Facts) -> Facts:
    """The facts of these copies, whatever their order. Removed text and names are not among them."""

    def frame(name: str) -> pd.DataFrame:
        return to_frame(copies[name].select(FACT_TABLES[name].names))

    visibility = frame("visibility").groupby(["topic_id", "state"], as_index=False).max()
    removed = removals.removed_topics(visibility)
    deletions = without_repeats(frame("deletions"), [*PLACE, "id"])
    streams = _streams(copies["streams"])

    every_post = pa.concat_tables(
        [copies["posts"].select(FACT_TABLES["other_posts"].names), copies["other_posts"]]
    )
    posts = to_frame(every_post)
    accounts = anonymized.anonymized_accounts(posts, frame("anonymized"))
    posts = anonymized.with_new_authors(posts, accounts)
    posts["removed"] |= (
        removals.from_before_removal(posts, removed)
        | removals.deleted_since(posts, deletions)
        | removals.dropped_from_stream(posts, streams)
    )
    shown, others = _posts(posts, with_content=len(copies["posts"]))
    rows = shown.index.to_numpy()
    pointers, bodies = copies["posts"].select(list(POINTERS)).take(rows), copies.bodies[rows]
    pointers, bodies = anonymized.with_new_mentions(pointers, bodies, accounts)

    topics = frame("topics")
    frames = {
        "other_posts": others,
        "topics": _topics(topics[~removals.from_before_removal(topics, removed)]),
        "marks": without_repeats(frame("marks"), [*PLACE, "accepted"]),
        "deletions": deletions,
        "visibility": visibility,
        "categories": frame("categories")
        .sort_values(["id", "saved_at", "name"])
        .drop_duplicates("id", keep="last"),
        "anonymized": accounts,
    }
    described = fact_table(shown, FACT_TABLES["other_posts"])
    tables = {
        "posts": pa.table([*described.columns, *pointers.columns], [*described.schema.names, *POINTERS]),
        "streams": pa.table(streams.columns, schema=FACT_TABLES["streams"]),
        **{name: fact_table(rows, FACT_TABLES[name]) for name, rows in frames.items()},
    }
    return Facts(tables, bodies)


def _topics(copies: pd.DataFrame) -> pd.DataFrame:
    """Copies with and without views have no common order, so the newest of each kind keeps its facts."""
    copies = copies.assign(has_views=copies["views"].notna())
    keys, order = ["topic_id", "has_views"], ["views", "saved_at"]
    facts = [*TOPIC_FACTS, "posts_count"]
    copies = without_replaced(copies, keys, order, facts)
    copies["says_any"] = copies[facts].notna().any(axis=1)
    copies = copies.sort_values([*keys, *order, "says_any"])
    return copies[copies["says_any"] | ~copies.duplicated(keys, keep="last")]


def _streams(copies: pa.Table) -> pa.Table:
    rows = to_frame(copies.select(["topic_id", "saved_at", "views"]))
    repeated = rows.index[rows.duplicated("topic_id", keep=False)]
    rows["listing"] = ""
    listings = copies.select(["post_ids", "post_numbers"]).take(repeated.to_numpy())
    rows.loc[repeated, "listing"] = list(map(str, listings.to_pylist()))
    return copies.take(without_repeats(rows, ["topic_id", "listing"]).index.to_numpy())


def _posts(copies: pd.DataFrame, with_content: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The newest copy of each post that is shown, and the other copies that still say something.

    Only the first so many copies come `with_content`. Of two that are alike, the one read later wins.
    """
    copies.loc[copies["removed"], ["user_id", "username", "name", "reply_to", "likes"]] = None
    copies["has_content"] = copies.index < with_content
    copies = copies.sort_values([*PLACE, *_EDIT_ORDER, "removed", "has_content"], na_position="first")
    copies = without_replaced(copies, PLACE, _EDIT_ORDER, POST_FACTS[:-1])
    # The most likes win: a copy that shows none may not show likes at all.
    copies = without_replaced(copies, PLACE, [], ["likes"])
    is_newest = ~copies.duplicated(PLACE, keep="last")

    ids = copies.groupby(PLACE)["id"].transform("max")
    again = copies[is_newest & ids.notna() & ids.where(is_newest).duplicated(keep=False)]
    again = again.sort_values([*_EDIT_ORDER[:4], *PLACE], na_position="first")
    copies.loc[again.index[ids[again.index].duplicated(keep="last")], "removed"] = True  # It has moved since.

    is_shown = is_newest & ~copies["removed"] & copies["post_type"].isin(SHOWN_TYPES) & copies["has_content"]
    return copies[is_shown], copies[~is_shown & (is_newest | copies[POST_FACTS].notna().any(axis=1))]
