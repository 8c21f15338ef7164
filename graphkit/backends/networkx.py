"""The graph as a NetworkX `MultiDiGraph`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import networkx as nx

from graphkit.model import schema
from graphkit.model.tables import Tables

_BATCH = 20_000
_WRITTEN = ("text", "code", "layout", "remedy")


def to_networkx(tables: Tables, *, text: bool = True) -> nx.MultiDiGraph:
    """Every node and relationship, with its properties; a null property is absent.

    A node's key is its label and id, as in `"Topic:42"`. An edge's key is its type. Both have the label or
    type in `kind`. Without `text`, posts come without their prose and code, which saves much memory.
    """
    graph = nx.MultiDiGraph(base_url=tables.manifest.base_url or "")
    keys: dict[str, dict[Any, str]] = {}  # Edges share their nodes' key strings.
    for name in schema.LABELS:
        keys[name] = {}
        for row in _rows(tables, name, () if text or name != "Post" else _WRITTEN):
            key = keys[name][row["id"]] = f"{name}:{row['id']}"
            graph.add_node(key, **row)
    for name, relationship in schema.RELATIONSHIPS.items():
        sources, targets = keys[relationship.source.name], keys[relationship.target.name]
        for row in _rows(tables, name):
            graph.add_edge(sources[row.pop("source")], targets[row.pop("target")], name, **row)
    return graph


def _rows(tables: Tables, name: str, without: tuple[str, ...] = ()) -> Iterator[dict[str, Any]]:
    for batch in tables.batches(name, _BATCH):
        names = [column for column in batch.schema.names if column not in without]
        for values in zip(*(batch[column].to_pylist() for column in names), strict=True):
            yield {"kind": name, **{k: v for k, v in zip(names, values, strict=True) if v is not None}}
