"""Replaces people with aliases, such as `person-12`, in every table of a graph.

It replaces usernames and display names wherever they stand, and masks e-mail addresses and home folders.
It cannot hide a name that the forum does not list, nor what people say about themselves. Posts keep their
words and their links, so whoever can read the forum can find out who wrote them.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.fixes.stored import from_json, to_json
from graphkit.model import schema
from graphkit.model.frames import lookup, to_arrow
from graphkit.model.tables import Computed, Tables
from graphkit.reports.anonymize.names import Names
from graphkit.reports.lookup import user_id
from graphkit.text.blocks import Block, pack, unpack

_BATCH = 16_384
_USER_IDS = ("asker_id", "author_id")
_USERNAMES = ("asker", "username")
# Text that no person wrote. Any other text, also that of a new property, is searched for names.
_VOCABULARY = (
    *("status", "basis", "solution", "intent", "outcome", "outcome_basis", "role", "pattern"),
    *("fix_kind", "system", "direction", "evidence", "outcome_evidence", "fix_evidence"),
    *("error_id", "error_ids", "main_error_ids", "merged_ids"),
)
_BLOCKS = ("text", "code", "layout")  # These, and a remedy, are rewritten block by block.


def aliases(tables: Tables) -> dict[str, str]:
    """The alias of each user id. Numbers follow the ranking, and so say nothing that the graph does not."""
    users = tables.whole.frame("User", ["id", "rank", "posts", "last_active"])
    ordered = users.sort_values(["rank", "posts", "last_active", "id"], ascending=[True, False, True, True])
    return {user: f"person-{number}" for number, user in enumerate(ordered["id"], 1)}


def anonymized(tables: Tables) -> Tables:
    """A copy of the graph, in memory, with the same figures and no names."""
    alias = aliases(tables)
    names = _names(tables.whole, alias)

    def hidden(some: Tables) -> Tables:
        rewrite = {
            name: partial(_rewritten, some, model, alias, names) for name, model in schema.TABLES.items()
        }
        return some.replace(**{name: Computed(make) for name, make in rewrite.items()})

    filters = {name: names.hide(value) for name, value in tables.filters.items()}
    if "user" in filters:
        filters["user"] = alias[user_id(tables.whole, tables.filters["user"])]
    return replace(hidden(tables), within=tables.within and hidden(tables.within), filters=filters)


def _names(tables: Tables, alias: dict[str, str]) -> Names:
    users = tables.frame("User", ["id", "username", "name", "other_usernames"])
    second = (
        users.assign(username=users["other_usernames"], name="").explode("username").dropna(subset="username")
    )
    users = pd.concat([users, second])
    posts = tables.frame("Post", ["id", "topic_id", "author_id"])
    mentions = tables.frame("MENTIONS")
    topics = pd.concat([posts["topic_id"], lookup(posts, "topic_id", mentions["source"])])
    present = pd.concat([posts["author_id"], mentions["target"]]).map(alias)
    names = Names(
        zip(users["id"].map(alias), users["username"].fillna(""), users["name"].fillna(""), strict=True),
        zip(topics, present, strict=True),
    )
    names.learn(
        post
        for batch in tables.batches("Post", _BATCH)
        for post in zip(batch["topic_id"].to_pylist(), batch["text"].to_pylist(), strict=True)
    )
    return names


def _rewritten(
    tables: Tables, model: schema.Label | schema.Relationship, alias: dict[str, str], names: Names
) -> pa.Table:
    empty = to_arrow(pd.DataFrame(columns=[column.name for column in model.columns]), model)
    batches = [_rewritten_batch(batch, model, alias, names) for batch in tables.batches(model.name, _BATCH)]
    table = pa.concat_tables([empty, *(batch.cast(empty.schema) for batch in batches)])
    keys = ["id"] if isinstance(model, schema.Label) else ["source", "target"]
    if all(table.schema.field(key).type == pa.int64() for key in keys):
        return table
    # The old order would betray the old ids, and two addresses may now be one.
    numbered = table.select(keys).append_column("row", pa.array(range(table.num_rows), pa.int64()))
    firsts = numbered.group_by(keys).aggregate([("row", "min")]).sort_by([(key, "ascending") for key in keys])
    return table.take(firsts["row_min"])


def _rewritten_batch(
    batch: pa.RecordBatch, model: schema.Label | schema.Relationship, alias: dict[str, str], names: Names
) -> pa.Table:
    owners = (
        {"id": model} if isinstance(model, schema.Label) else {"source": model.source, "target": model.target}
    )
    topic = {"Post": "topic_id", "Topic": "id", "SOLVED_BY": "source", "Fix": "topic_id"}.get(model.name)
    topics = batch[topic].to_pylist() if topic else [None] * batch.num_rows
    columns = {column.name: batch[column.name] for column in model.columns}
    for name, kind, _ in model.columns:
        if (
            kind not in ("string", "strings")
            or name in _VOCABULARY
            or (model is schema.POST and name in (*_BLOCKS, "remedy"))
            or owners.get(name) is schema.ERROR
            or (name == "reason" and isinstance(model, schema.Relationship))
        ):
            continue
        values = batch[name].to_pylist()
        if name in _USER_IDS or owners.get(name) is schema.USER:
            values = [alias.get(user) for user in values]
        elif name == "top_resolvers":
            values = [people and [names.alias(person) for person in people] for people in values]
        elif kind == "strings":
            values = [texts and [names.hide(text) for text in texts] for texts in values]
        elif name not in ("url", *_USERNAMES):
            values = [text and names.hide(text, topic) for text, topic in zip(values, topics, strict=True)]
        columns[name] = pa.array(values, batch[name].type)
    if model is schema.POST:
        posts = zip(*(batch[name].to_pylist() for name in _BLOCKS), topics, strict=True)
        packed = [
            pack([_hidden(block, names, topic) for block in unpack(*stored)]) for *stored, topic in posts
        ]
        columns |= {
            name: pa.array([post[i] for post in packed], batch[name].type) for i, name in enumerate(_BLOCKS)
        }
        remedies = [
            remedy and to_json([_hidden(block, names, topic) for block in from_json(remedy)])
            for remedy, topic in zip(batch["remedy"].to_pylist(), topics, strict=True)
        ]
        columns["remedy"] = pa.array(remedies, batch["remedy"].type)
    return pa.table(columns | _identities(model, batch, columns))


def _hidden(block: Block, names: Names, topic: int | None) -> Block:
    def hide(text: str | None) -> str | None:
        return text and names.hide(text, topic)

    def without_name(url: str | None) -> str | None:
        return url if url == hide(url) else None

    links = tuple((names.hide(words, topic), url) for words, url in block.links if without_name(url))
    author = block.author and names.alias(block.author)
    return Block(
        block.kind, names.hide(block.text, topic), without_name(block.url), hide(block.title), author, links
    )


def _identities(
    model: schema.Label | schema.Relationship, before: pa.RecordBatch, after: dict[str, pa.Array]
) -> dict[str, pa.Array]:
    """The columns that follow from the rewritten ones, or that have no use without a name."""
    nothing = pa.nulls(before.num_rows)
    if model is schema.USER:
        return {
            "username": after["id"],
            "user_id": nothing,
            "name": nothing,
            "url": nothing,
            "other_usernames": nothing,
        }
    if model is schema.LINK:
        return {"url": pc.if_else(pc.equal(before["id"], after["id"]), before["url"], None)}
    if model not in (schema.TOPIC, schema.POST):
        return {}
    # A slug may spell a name, and Discourse finds a topic whatever its slug.
    url = pc.replace_substring_regex(before["url"], r"/t/[^/]*[^/\d][^/]*/(\d+(?:/\d+)?)$", r"/t/topic/\1")
    if model is schema.TOPIC:
        return {"asker": after["asker_id"], "slug": nothing, "url": url}
    return {"username": after["author_id"], "url": url}
