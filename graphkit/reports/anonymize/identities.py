"""The columns that say who or what something is, and their new values in a copy of a graph."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from graphkit.model import schema
from graphkit.model.frames import arrow_schema
from graphkit.model.tables import Computed, Tables
from graphkit.reports.lookup import user_id

Model = schema.Label | schema.Relationship
Rewrite = Callable[[Model, pa.RecordBatch], dict[str, pa.Array]]
NewKeys = Mapping[str, Mapping[Any, Any]]  # By label, the new value of each id.

BATCH_ROWS = 16_384
_POINTERS = {
    **dict.fromkeys(("asker_id", "author_id"), schema.USER),
    **dict.fromkeys(("error_id", "error_ids", "main_error_ids"), schema.ERROR),
}
# Each username is made from the user id beside it.
_USERNAMES = {("User", "username"): "id", ("Topic", "asker"): "asker_id", ("Post", "username"): "author_id"}
# Text from graphkit's own short lists of values, in which no word of the forum can stand.
VOCABULARY = {
    "Topic": ("intent", "outcome", "outcome_basis", "status", "fix_kind", "pattern"),
    "Post": ("role",),
    "Fix": ("fix_kind",),
    "ANSWERED": ("solution",),
    **dict.fromkeys(("Error", "Family", "Cluster"), ("direction",)),
    **dict.fromkeys(("REPLY_TO", "SOLVED_BY", "GIVES"), ("basis",)),
    **dict.fromkeys(("SIMILAR_TO", "IN_FAMILY", "IN_CLUSTER"), ("reason",)),
}


def aliases(tables: Tables, *, of_bots: bool = False) -> dict[str, str]:
    """The alias of each user id. Numbers follow the ranking, and so say nothing that the graph does not.

    A bot is no person. It keeps its username, unless `of_bots` asks for aliases such as `bot-1`.
    """
    users = tables.whole.frame("User", ["id", "username", "is_bot", "rank", "posts", "last_active"])
    users = users.sort_values(["rank", "posts", "last_active", "id"], ascending=[True, False, True, True])
    is_bot = users["is_bot"].fillna(False)
    alias = {user: f"person-{number}" for number, user in enumerate(users.loc[~is_bot, "id"], 1)}
    bots = users[is_bot]
    keeps_name = bots["username"].notna() & ~bots["username"].duplicated() & (not of_bots)
    for number, (user, name, keeps) in enumerate(
        zip(bots["id"], bots["username"], keeps_name, strict=True), 1
    ):
        alias[user] = name if keeps else f"bot-{number}"
    return alias


def rewritten(tables: Tables, keys: NewKeys, rest: Rewrite, filters: Mapping[str, str]) -> Tables:
    """A copy of a graph or view with new ids, with usernames to match, and with the `rest` of the columns.

    A column that is in neither is null. No table is rewritten before it is read.
    """
    users = tables.whole.frame("User", ["id", "username", "posts"]).sort_values("posts", kind="stable")
    by_name = dict(zip(users["username"], users["id"].map(keys["User"]), strict=True))

    def table(some: Tables, model: Model) -> pa.Table:
        empty = arrow_schema(model).empty_table()
        batches = []
        for batch in some.batches(model.name, BATCH_ROWS):
            columns = rest(model, batch) | _identities(model, batch, keys, by_name)
            filled = [
                columns.get(each.name, pa.nulls(batch.num_rows)).cast(each.type) for each in empty.schema
            ]
            batches.append(pa.table(filled, schema=empty.schema))
        return _in_new_order(pa.concat_tables([empty, *batches]), model, keys)

    def copy(some: Tables) -> Tables:
        sources = {name: Computed(partial(table, some, model)) for name, model in schema.TABLES.items()}
        return some.replace(**sources)

    if "user" in filters:
        filters = {**filters, "user": keys["User"][user_id(tables.whole, tables.filters["user"])]}
    return replace(copy(tables), within=tables.within and copy(tables.within), filters=filters)


def label_of(model: Model, column: str) -> schema.Label | None:
    """The label whose ids a column holds, if it holds any."""
    ends = (
        {"id": model} if isinstance(model, schema.Label) else {"source": model.source, "target": model.target}
    )
    return {**_POINTERS, **ends}.get(column)


def is_identity(model: Model, column: str) -> bool:
    """Whether `rewritten` fills this column itself."""
    return bool(label_of(model, column)) or (model.name, column) in _USERNAMES or column == "top_resolvers"


def _identities(
    model: Model, batch: pa.RecordBatch, keys: NewKeys, by_name: Mapping[str, str]
) -> dict[str, pa.Array]:
    columns = {}
    for name in batch.schema.names:
        if label := label_of(model, name):
            columns[name] = _mapped(batch[name], keys[label.name]) if label.name in keys else batch[name]
        elif name == "top_resolvers":
            columns[name] = _mapped(batch[name], by_name)
    return columns | {name: columns[key] for (label, name), key in _USERNAMES.items() if label == model.name}


def _mapped(column: pa.Array, new: Mapping[str, str]) -> pa.Array:
    if pa.types.is_list(column.type):
        lists = column.to_pylist()
        return pa.array([some and [new[old] for old in some if old in new] for some in lists], column.type)
    return pa.array(map(new.get, column.to_pylist()), column.type)


def _in_new_order(table: pa.Table, model: Model, keys: NewKeys) -> pa.Table:
    """The old order would betray the old ids, and two addresses may now be one."""
    ends = ["id"] if isinstance(model, schema.Label) else ["source", "target"]
    if not any(label and label.name in keys for label in map(partial(label_of, model), ends)):
        return table
    numbered = table.select(ends).append_column("row", pa.array(range(table.num_rows), pa.int64()))
    firsts = numbered.group_by(ends).aggregate([("row", "min")]).sort_by([(end, "ascending") for end in ends])
    return table.take(firsts["row_min"])
