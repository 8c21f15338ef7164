"""A copy of a graph with aliases for names in every text, also in that of a property that is added later."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.fixes.stored import from_json, to_json
from graphkit.model import schema
from graphkit.model.frames import lookup, rows_numbered
from graphkit.model.tables import Tables
from graphkit.reports.anonymize.identities import (
    BATCH_ROWS,
    VOCABULARY,
    Model,
    aliases,
    is_identity,
    rewritten,
)
from graphkit.reports.anonymize.names import Names
from graphkit.reports.anonymize.roster import Roster, read_roster
from graphkit.reports.anonymize.usage import Post, Usage
from graphkit.text.blocks import Block, pack, unpack

_BLOCKS = ("text", "code", "layout")  # These, and a remedy, are rewritten block by block.
_DROPPED = {"User": ("user_id", "name", "url", "other_usernames"), "Topic": ("slug",)}
_PROSE = {("Topic", "title"), ("Fix", "text"), ("Family", "label")}
# These hold only hashes and graphkit's own phrases.
_AS_THEY_ARE = ("merged_ids", "system", "evidence", "outcome_evidence", "fix_evidence")


def anonymized(tables: Tables) -> Tables:
    """A copy of the graph or view, in memory, with the same figures and without names and secrets."""
    whole, alias = tables.whole, aliases(tables)
    roster = read_roster(whole, alias)
    signatures = whole.frame("Error", ["signature"])["signature"]
    names = Names(roster, Usage(roster, partial(_posts, whole, alias, roster), signatures))
    keys = {"User": alias} | {
        label: {key: names.hide(key, prose=False) for key in whole.frame(label, ["id"])["id"]}
        for label in ("Link", "Tag")
    }
    rest = partial(_hidden_columns, names, _participants(whole, roster))
    return rewritten(tables, keys, rest, {name: names.hide(value) for name, value in tables.filters.items()})


def _posts(tables: Tables, alias: Mapping[str, str], roster: Roster) -> Iterator[Post]:
    posts = tables.frame("Post", ["topic_id", "post_number", "parent_number", "author_id"])
    authors = [
        None if name and name.lower() in roster.bots else name for name in map(alias.get, posts["author_id"])
    ]
    parents = (authors[row] if row >= 0 else None for row in rows_numbered(posts, "parent_number"))
    written = (
        pair
        for batch in tables.batches("Post", BATCH_ROWS)
        for pair in zip(*(batch[name].fill_null("").to_pylist() for name in ("text", "code")), strict=True)
    )
    for topic, author, parent, (text, code) in zip(posts["topic_id"], authors, parents, written, strict=True):
        yield Post(topic, author, parent if parent != author else None, text, code)


def _participants(tables: Tables, roster: Roster) -> dict[str, tuple[str, Mapping[object, Set[str]]]]:
    """For each table whose text comes from topics: a column, and who takes part by each value of it."""
    topics = tables.frame("Topic", ["id", "family_id"])
    posts, reports = tables.frame("Post", ["id", "topic_id"]), tables.frame("REPORTS", ["source", "target"])
    reported_in = lookup(posts, "topic_id", reports["source"])

    def people(groups: pd.Series, topic_ids: pd.Series) -> dict[object, Set[str]]:
        found: dict[object, set[str]] = {}
        for group, topic in zip(groups, topic_ids, strict=True):
            found.setdefault(group, set()).update(roster.present[topic])
        return dict(found)

    by_topic = people(topics["id"], topics["id"])
    return {
        "Topic": ("id", by_topic),
        "Post": ("topic_id", by_topic),
        "Fix": ("topic_id", by_topic),
        "Family": ("id", people(topics["family_id"], topics["id"])),
        "Error": ("id", people(reports["target"], reported_in)),
        "REPORTS": ("source", people(reports["source"], reported_in)),
    }


def _hidden_columns(
    names: Names,
    participants: Mapping[str, tuple[str, Mapping[object, Set[str]]]],
    model: Model,
    batch: pa.RecordBatch,
) -> dict[str, pa.Array]:
    column, people = participants.get(model.name, (batch.schema.names[0], {}))
    present = [people.get(value, frozenset()) for value in batch[column].to_pylist()] if people else None
    present = present or [frozenset[str]()] * batch.num_rows
    columns = _hidden_posts(names, batch, present) if model is schema.POST else {}
    for name, kind, _ in model.columns:
        if name in columns or name in _DROPPED.get(model.name, ()) or is_identity(model, name):
            continue
        if kind not in ("string", "strings") or name in (*VOCABULARY.get(model.name, ()), *_AS_THEY_ARE):
            columns[name] = batch[name]
        elif name == "url":
            columns[name] = _addresses(names, model, batch[name])
        else:
            hide = partial(names.hide, prose=(model.name, name) in _PROSE)
            rows = zip(batch[name].to_pylist(), present, strict=True)
            if kind == "string":
                columns[name] = pa.array([text and hide(text, near) for text, near in rows])
            else:
                columns[name] = pa.array(
                    [some and [hide(text, near) for text in some] for some, near in rows]
                )
    return columns


def _addresses(names: Names, model: Model, urls: pa.Array) -> pa.Array:
    if model in (schema.TOPIC, schema.POST):
        # A slug may spell a name, and Discourse finds a topic whatever its slug.
        return pc.replace_substring_regex(urls, r"/t/[^/]+/(\d+(?:/\d+)?)$", r"/t/topic/\1")
    return pa.array([_unless_named(names, url, frozenset()) for url in urls.to_pylist()])


def _unless_named(names: Names, url: str | None, present: Set[str]) -> str | None:
    """An address with an alias in it would lead nowhere, or to a stranger."""
    return url if url and url == names.hide(url, present, prose=False) else None


def _hidden_posts(names: Names, batch: pa.RecordBatch, present: list[Set[str]]) -> dict[str, pa.Array]:
    posts = zip(*(batch[name].to_pylist() for name in _BLOCKS), present, strict=True)
    packed = [pack([_hidden(names, block, near) for block in unpack(*stored)]) for *stored, near in posts]
    remedies = [
        remedy and to_json([_hidden(names, block, near) for block in from_json(remedy)])
        for remedy, near in zip(batch["remedy"].to_pylist(), present, strict=True)
    ]
    columns = {
        name: pa.array([post[i] for post in packed], batch[name].type) for i, name in enumerate(_BLOCKS)
    }
    return columns | {"remedy": pa.array(remedies, batch["remedy"].type)}


def _hidden(names: Names, block: Block, present: Set[str]) -> Block:
    return Block(
        block.kind,
        names.hide(block.text, present, prose=block.kind != "code"),
        _unless_named(names, block.url, present),
        block.title and names.hide(block.title, present),
        block.author and names.alias(block.author),
        tuple(
            (names.hide(words, present), url)
            for words, url in block.links
            if _unless_named(names, url, present)
        ),
    )
