"""The nodes and relationships of a Cypher result as a pyvis network, styled like `to_pyvis`."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from graphkit.analysis.groups import outcome_counts
from graphkit.exceptions import GraphkitError
from graphkit.explorer import elements
from graphkit.explorer.forum_frames import endings
from graphkit.explorer.layout import spread
from graphkit.explorer.offline_network import OfflineNetwork
from graphkit.explorer.pyvis_styles import COLOURS, edge_options, ending_in_words, node_options
from graphkit.explorer.to_pyvis import MOST_NODES
from graphkit.model import schema
from graphkit.text.phrasing import counted

_HELP = (
    "Point at a node or an arrow to read it. Double-click a topic, post or person to open it on the forum."
)
_ROOM = 1.25  # Labels here have a line more than `spread` allows for.
_OPENING = 280  # Characters of a post in its tooltip.
_TYPES = {"int": (int, "Int64"), "bool": (bool, "boolean"), "string": (str, "str")}
_FIXES = {"SOLVED_BY": "fix", "ANSWERED_BY": "answer"}


def to_pyvis(found: nx.MultiDiGraph, title: str = "") -> OfflineNetwork:
    """Draw what `graphkit.backends.neo4j.query_network` returns, up to its first `MOST_NODES` nodes."""
    keys = list(islice(found, MOST_NODES))
    nodes = {key: found.nodes[key] for key in keys}
    topics = _topics(nodes)
    edges = _edges(found.subgraph(keys), topics)
    fixes = {
        edge["target"]: ", ".join(filter(None, [_FIXES[edge["kind"]], elements.KNOWN.get(edge["how"])]))
        for edge in edges
        if edge["kind"] in _FIXES
    }
    places = (
        spread(keys, [(e["source"], e["target"]) for e in edges if e["source"] != e["target"]], [])
        if keys
        else {}
    )

    network = OfflineNetwork()
    network.heading, network.height = title, "100vh"
    for key, node in nodes.items():
        topic = topics.loc[key] if key in topics.index else None
        x, y = (round(_ROOM * along) for along in places[key])
        network.add_node(key, **_node(node, topic, fixes.get(key)), x=x, y=y)
    for edge in edges:
        network.add_edge(edge["source"], edge["target"], **edge_options({**edge, "is_loose": False}))
    cut = f"Cut at {len(keys):,} of {len(found):,} nodes; a narrower query shows what is left out. "
    network.note = cut * (len(keys) < len(found)) + _HELP
    return network


def write_page(found: nx.MultiDiGraph, file: Path, title: str) -> str:
    """Write the drawing, and say how much it holds."""
    if not found:
        raise GraphkitError(
            f"The result has no nodes or paths to draw, so {file} was not written. "
            "Return some, or choose a query that `graphkit query` marks as a drawing."
        )
    network = to_pyvis(found, title)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        network.write_html(file)
    except OSError as error:
        raise GraphkitError(f"Cannot write {file}: {error.strerror or error}.") from error
    cut = f"the first {len(network.nodes):,} of " * (len(network.nodes) < len(found))
    return f"{cut}{counted(len(found), 'node')} and {counted(len(network.edges), 'relationship')}"


def _label(node: Mapping[str, Any]) -> str:
    """Of a node's labels, the one that is graphkit's, if any."""
    return next((label for label in node["kind"].split(":") if label in schema.LABELS), str(node["kind"]))


def _topics(nodes: Mapping[str, Mapping[str, Any]]) -> pd.DataFrame:
    """The topics whose posts the graph has, by key, with how each ended."""
    known = {key: node for key, node in nodes.items() if _label(node) == "Topic" and node.get("in_dump")}
    topics = pd.DataFrame(_typed(list(known.values()), schema.TOPIC)).set_axis(pd.Index(known, dtype="str"))
    return topics.assign(id=topics.index, ending=endings(topics, outcome_counts(topics)))


def _edges(found: nx.MultiDiGraph, topics: pd.DataFrame) -> list[dict[Any, Any]]:
    """Each relationship's `source`, `target` and `kind`, what it `says`, and `how` a fix is known."""
    by_kind = defaultdict(list)
    for source, target, about in found.edges(data=True):
        by_kind[about["kind"]].append(about | {"source": source, "target": target})
    edges = []
    for kind, some in by_kind.items():
        rows = pd.DataFrame(some, columns=["source", "target"]).assign(how=None, says=kind)
        if kind in elements.WORDINGS:
            rows = elements.worded(kind, rows.assign(**_typed(some, schema.RELATIONSHIPS[kind])), topics)
        edges += rows.assign(kind=kind).to_dict("records")
    return edges


def _typed(
    some: Sequence[Mapping[str, Any]], table: schema.Label | schema.Relationship
) -> dict[str, pd.Series]:
    """The schema's properties. A user's own node or relationship may lack them, or give them other types."""
    columns = {}
    for name, kind, _ in table.properties:
        if kind in _TYPES:
            plain, dtype = _TYPES[kind]
            values = [each.get(name) for each in some]
            columns[name] = pd.Series([v if type(v) is plain else None for v in values], dtype=dtype)
    return columns


def _node(node: Mapping[str, Any], topic: pd.Series | None, fix: str | None) -> dict[str, Any]:
    kind = _label(node)
    weight = node.get("score" if kind == "User" else "topics")
    about = {
        "kind": kind,
        "caption": node["caption"] if node["caption"].strip("-0123456789") else f"{kind} {node['caption']}",
        "weight": max(weight, 0) if isinstance(weight, int | float) else 0,
        "how": None if topic is None else topic["ending"],
        "is_corrected": topic is not None and topic["outcome_basis"] == "corrected",
    }
    options = node_options(about, is_subject=False)
    if re.match(r"https?://", str(node.get("url"))):
        options["url"] = node["url"]
    if topic is not None:
        options["label"] += f"\n({', '.join(ending_in_words(about))})"
    if kind == "Post" and "post_number" in node:
        role = fix or str(node.get("role", "")).replace("_", " ").removesuffix("other")
        heading = [f"#{node['post_number']} {role}".rstrip(), str(node.get("username", ""))]
        opening = textwrap.shorten(str(node.get("text") or node.get("code", "")), _OPENING, placeholder="…")
        options["label"] = "\n".join(heading).rstrip()
        options["title"] = "\n".join(
            [f"Topic {node.get('topic_id')}, {options['label']}", *textwrap.wrap(opening, 70)]
        )
        if fix:
            options |= {"color": COLOURS["Fix"], "size": 11}
    return options
