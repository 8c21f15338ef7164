"""The tables in which a graph folder keeps its facts. Changing one needs a new format version.

A row is what one saved copy of a topic said. `saved_at`, in milliseconds since 1970, and the topic's `views`
tell which of two copies is the newer. Null always means "this copy does not say".
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa

from graphkit.model.bodies import BATCH, BODY, Bodies, WithBodies
from graphkit.model.parquet import Draft
from graphkit.model.tables import Computed, Source

_INT, _TEXT, _TIME, _BOOL = pa.int64(), pa.large_string(), pa.timestamp("ms", tz="UTC"), pa.bool_()
_COPY = {"topic_id": _INT, "saved_at": _INT, "views": _INT}
_QUOTE = pa.struct({"topic_id": _INT, "post_number": _INT, "username": _TEXT, "opening": _TEXT})

_POST = {
    **_COPY,
    "post_number": _INT,
    "post_type": _INT,
    "hidden": _BOOL,
    "removed": _BOOL,
    "edited_at": _TIME,
    "version": _INT,
    "has_id": _BOOL,
    "digest": _INT,  # These rank a post's copies.
    "id": _INT,
    "user_id": _INT,
    "username": _TEXT,
    "name": _TEXT,
    "created_at": _TIME,
    "updated_at": _TIME,
    "reply_to": _INT,
    "likes": _INT,
}
POINTERS = {
    **dict.fromkeys(("hrefs", "mentions"), pa.list_(_TEXT)),
    "quotes": pa.list_(_QUOTE),
    "internal": pa.list_(_TEXT),  # Addresses that the forum itself calls its own,
    "incoming": pa.list_(_TEXT),  # and those among them that link to this post.
}

FACT_TABLES: dict[str, pa.Schema] = {
    # The newest copy of each post that the forum shows, by topic and number.
    "posts": pa.schema(_POST | dict.fromkeys(BODY, _TEXT) | POINTERS),
    # Whispers, small actions, removed posts, and older copies that say what the newest does not.
    "other_posts": pa.schema(_POST),
    "topics": pa.schema(
        _COPY
        | {"posts_count": _INT, "title": _TEXT, "slug": _TEXT, "created_at": _TIME, "closed": _BOOL}
        | {"category_id": _INT, "category_name": _TEXT, "tags": _TEXT, "site": _TEXT}  # A tag a line.
    ),
    # All the posts that a topic had. Their numbers are known if the copy held every one.
    "streams": pa.schema(_COPY | {"post_ids": pa.list_(_INT), "post_numbers": pa.list_(_INT)}),
    # A row without a post number says that no post but those of the same copy is accepted.
    "marks": pa.schema(_COPY | {"post_number": _INT, "accepted": _BOOL}),
    "deletions": pa.schema(_COPY | {"post_number": _INT, "id": _INT}),
    # When each topic was last seen `public`, `private` or `deleted`.
    "visibility": pa.schema({"topic_id": _INT, "state": _TEXT, "saved_at": _INT}),
    "categories": pa.schema({"id": _INT, "name": _TEXT, "saved_at": _INT}),
    # The new username of each anonymized account, by its user id and by hashes of its former names.
    "anonymized": pa.schema({"account": _TEXT, "username": _TEXT}),
}


@dataclass(frozen=True)
class Facts:
    """The fact tables during a build. The text of the `posts` is not in their table but in `bodies`."""

    tables: Mapping[str, pa.Table]
    bodies: Bodies

    def __getitem__(self, name: str) -> pa.Table:
        return self.tables[name]

    @classmethod
    def read(cls, sources: Mapping[str, Source]) -> Facts:
        bodies, posts = split_posts(map(pa.table, sources["posts"].batches(BATCH)), FACT_TABLES["posts"])
        return cls(
            {name: posts if name == "posts" else each.read() for name, each in sources.items()}, bodies
        )

    def sources(self) -> dict[str, Source]:
        """The tables as they are stored."""
        posts = WithBodies(self["posts"], self.bodies, FACT_TABLES["posts"].names)
        return {name: Computed.of(table) for name, table in self.tables.items()} | {"posts": posts}

    def drafts(self) -> dict[str, Draft]:
        return {name: Draft(source) for name, source in self.sources().items()}


def split_posts(parts: Iterable[pa.Table], columns: pa.Schema) -> tuple[Bodies, pa.Table]:
    """The bodies of some posts, and one table of all their other `columns`."""
    rest = [columns.empty_table().drop_columns(list(BODY))]

    def noted() -> Iterator[pa.Table]:
        for part in parts:
            rest.append(part.drop_columns(list(BODY)))
            yield part

    return Bodies().plus(noted()), pa.concat_tables(rest)


def fact_table(rows: pd.DataFrame, columns: pa.Schema) -> pa.Table:
    return pa.table([pa.array(rows[column.name], column.type) for column in columns], schema=columns)


def no_facts() -> dict[str, Source]:
    return {name: Computed.of(columns.empty_table()) for name, columns in FACT_TABLES.items()}
