"""A copy of a graph with its structure and figures, and nothing that anybody wrote.

Nothing is searched for. A property is copied only if its kind cannot hold text, or if its values are
declared to be graphkit's own in `VOCABULARY`. So a text property that the schema gains is left out.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from graphkit.model import schema
from graphkit.model.manifest import Manifest
from graphkit.model.tables import SEARCH_INDEX, Computed, Tables
from graphkit.reports.anonymize.identities import VOCABULARY, Model, NewKeys, aliases, rewritten

_FIGURES = ("int", "float", "bool", "datetime", "ints")
_ACCOUNT = "user_id"  # A number that names a person.
_PLAIN_FILTERS = ("since", "until", "intent", "outcome", "family", "cluster")
_ABOUT_THE_GRAPH = ("format_version", "now", "english", "corrections", "counts", "left_out")
# What the page calls a node by, which is now its label and number.
_CAPTIONS = {
    "Topic": ("title",),
    "Fix": ("text",),
    "Error": ("signature", "example"),
    **dict.fromkeys(("Family", "Cluster"), ("label",)),
    **dict.fromkeys(("Category", "Tag"), ("name",)),
}
_EMPTIED: dict[str, dict[str, Any]] = {
    "Topic": {"versions": []},
    "Post": {"text": "", "code": "", "remedy": "[]"},
    "REPORTS": {"line": ""},
}


def without_text(tables: Tables) -> Tables:
    """A copy of the graph or view, in memory. Nodes whose ids are made of text are numbered anew."""
    keys = new_keys(tables)
    filters = {name: value if _is_plain(name, value) else "…" for name, value in tables.filters.items()}
    copy = rewritten(tables, keys, partial(_figures, keys), filters)
    return replace(_bare(copy), within=copy.within and _bare(copy.within))


def new_keys(tables: Tables) -> NewKeys:
    """By label, the new value of each id that is made of text. Even a hash would confirm a guess."""
    categories = enumerate(_as_first_reached(tables.whole, schema.CATEGORY), 1)
    keys: dict[str, dict[Any, Any]] = {
        "User": aliases(tables, of_bots=True),
        "Category": {key: key if key >= 0 else -number for number, key in categories},
    }
    for name, label in schema.LABELS.items():
        if name not in keys and label.properties[0].kind not in _FIGURES:
            ordered = _as_first_reached(tables.whole, label)
            keys[name] = {key: f"{name.lower()}-{number}" for number, key in enumerate(ordered, 1)}
    return keys


def _as_first_reached(tables: Tables, label: schema.Label) -> list[Any]:
    """A label's ids in the order of the posts or topics that lead to them, rather than of their spelling."""
    ways = (name for name, way in schema.RELATIONSHIPS.items() if way.target is label)
    reached = [key for name in ways for key in tables.frame(name, ["target"])["target"]]
    return list(dict.fromkeys([*reached, *tables.frame(label.name, ["id"])["id"]]))


def _figures(keys: NewKeys, model: Model, batch: pa.RecordBatch) -> dict[str, pa.Array]:
    columns = {
        name: batch[name]
        for name, kind, _ in model.columns
        if (kind in _FIGURES and name != _ACCOUNT) or name in VOCABULARY.get(model.name, ())
    }
    for name in _CAPTIONS.get(model.name, ()):
        ids = (keys.get(model.name, {}).get(key, key) for key in batch["id"].to_pylist())
        columns[name] = pa.array([key if isinstance(key, str) else f"{model.name} {key}" for key in ids])
    for name, empty in _EMPTIED.get(model.name, {}).items():
        columns[name] = pa.array([empty if held else None for held in batch[name].is_valid().to_pylist()])
    return columns


def _is_plain(name: str, value: str) -> bool:
    """A family may be given by the address of a topic."""
    return name in _PLAIN_FILTERS and "/" not in value


def _bare(tables: Tables) -> Tables:
    """Without the text that is in no table of the schema: the forum's address, warnings and search terms."""
    kept = {name: getattr(tables.manifest, name) for name in _ABOUT_THE_GRAPH}
    no_terms = Computed.of(tables.take(SEARCH_INDEX, [], None))
    return replace(tables.replace(**{SEARCH_INDEX: no_terms}), manifest=Manifest(**kept))
