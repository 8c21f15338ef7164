"""A part of the graph as a pyvis network, styled like the page's Graph view."""

from __future__ import annotations

import math
import textwrap
from typing import Any

import pandas as pd

from graphkit.exceptions import BadOption
from graphkit.explorer import elements
from graphkit.explorer.layout import spread
from graphkit.explorer.material import Material
from graphkit.explorer.neighbourhood import Neighbourhood, around
from graphkit.explorer.offline_network import OfflineNetwork
from graphkit.explorer.scope import Focus
from graphkit.model import schema
from graphkit.model.tables import Tables

MOST_NODES = 2_000

_COLOURS = {
    "User": "#7c5cc9",
    "Topic": "#d7dbe2",
    "Post": "#b4bbc7",
    "Link": "#9aa3b1",
    "Error": "#cf3f4f",
    "Family": "#9dc0f2",
    "Fix": "#2b9463",
    "Cluster": "#9dc0f2",
}
_OTHER_COLOUR = "#e0b85a"
_ENDINGS = {
    "accepted": ("#2263cb", "solved", "accepted"),
    "inferred": ("#76a5e8", "solved", "confirmed"),
    "unconfirmed": ("#a8dcd9", "answered", "unconfirmed"),
    "waiting": ("#d7dbe2", "waiting for the asker"),
    "open": ("#f5c494", "open"),
    "unanswered": ("#f5c494", "unanswered"),
    "other": ("#d7dbe2", "not a request"),
}
_FIX_DASHES = {"accepted": False, "corrected": False, "inferred": [6, 5], "unconfirmed": [1, 4]}
# These repeat what other edges say, or join nearly everything. They are drawn faintly and do not pull.
_LOOSE = ("ANSWERED", "HELPED", "SIMILAR_TO", "MENTIONS", "QUOTES")
_LINE_LETTERS = 20


def to_pyvis(tables: Tables, focus: Focus | None, depth: int, limit: int) -> OfflineNetwork:
    """The nodes within `depth` steps of a focus, or of the whole view, with every relationship among them."""
    if not (isinstance(depth, int) and depth >= 0):
        raise BadOption(f"A depth is a number of steps, from 0 up, not {depth!r}.")
    if not (isinstance(limit, int) and 1 <= limit <= MOST_NODES):
        raise BadOption(
            f"A limit is a number of nodes from 1 to {MOST_NODES:,}, not {limit!r}. "
            "For more, use `to_networkx`, or export GEXF for Gephi."
        )
    forum = Material.read(tables)
    nodes, edges = _keyed_nodes(forum), _keyed_edges(forum)
    edges = edges[edges["source"].isin(nodes.index) & edges["target"].isin(nodes.index)]
    subject = focus and f"{focus.kind.title()}:{focus.id}"
    chosen = around(edges, [subject], depth, limit) if subject else _of_the_view(nodes, edges, limit)
    edges = edges[edges["source"].isin(chosen.keys) & edges["target"].isin(chosen.keys)]
    is_loose = edges["kind"].isin(_LOOSE)
    places = spread(
        chosen.keys,
        *(
            list(zip(some["source"], some["target"], strict=True))
            for some in (edges[~is_loose], edges[is_loose])
        ),
    )

    network = OfflineNetwork()
    for key, node in zip(chosen.keys, nodes.loc[chosen.keys].to_dict("records"), strict=True):
        network.add_node(
            key, **node_options(node, is_subject=key == subject), x=places[key][0], y=places[key][1]
        )
    for edge in edges.assign(is_loose=is_loose).to_dict("records"):
        network.add_edge(edge["source"], edge["target"], **edge_options(edge))
    if chosen.is_cut:
        network.note = f"Cut at {limit:,} nodes. A higher limit or a narrower view shows what is left out."
    return network


def _keyed_nodes(forum: Material) -> pd.DataFrame:
    parts = [
        rows.assign(kind=label).set_axis(f"{label}:" + rows["id"].astype("str"))
        for label, rows in elements.nodes(forum).items()
    ]
    nodes = pd.concat([part.astype(object) for part in parts])
    stated = forum.topics.loc[forum.topics["outcome_basis"] == "corrected", "id"]
    return nodes.assign(is_corrected=nodes.index.isin("Topic:" + stated.astype("str")))


def _keyed_edges(forum: Material) -> pd.DataFrame:
    parts = []
    for name, rows in elements.edges(forum).items():
        stored = schema.RELATIONSHIPS[name]
        ends = {"source": stored.source.name, "target": stored.target.name}
        keys = {end: f"{label}:" + rows[end].astype("str") for end, label in ends.items()}
        parts.append(rows.assign(**keys, kind=name))
    return pd.concat(parts, ignore_index=True)


def _of_the_view(nodes: pd.DataFrame, edges: pd.DataFrame, limit: int) -> Neighbourhood:
    """Everything if that fits, and otherwise what is around the largest families, clusters or topics."""
    if len(nodes) <= limit:
        return Neighbourhood(nodes.index.tolist(), False)
    largest = nodes.sort_values("weight", ascending=False, kind="stable")
    starts = pd.concat([largest[largest["kind"] == kind] for kind in ("Family", "Cluster", "Topic")])
    return around(edges, starts.index[: math.ceil(limit / 40)], limit, limit)._replace(is_cut=True)


def ending_in_words(node: dict[Any, Any]) -> list[str]:
    words = list(_ENDINGS.get(node["how"], ())[1:])
    return [*words[:1], "by a correction"] if node["is_corrected"] else words


def node_options(node: dict[Any, Any], *, is_subject: bool) -> dict[str, Any]:
    kind, caption = node["kind"], " ".join(node["caption"].split())
    colour = _ENDINGS[node["how"]][0] if node["how"] in _ENDINGS else _COLOURS.get(kind, _OTHER_COLOUR)
    ending = ending_in_words(node)
    lines = textwrap.wrap(caption, _LINE_LETTERS)
    size = {"Post": 7, "Link": 8, "Topic": 10}.get(kind) or min(24, 10 + 2 * math.log2(1 + node["weight"]))
    return {
        "label": "\n".join(lines[:2]) + "…" * (len(lines) > 2),
        "title": "\n".join([*textwrap.wrap(caption, 70), ", ".join([kind, *ending * (kind == "Topic")])]),
        "kind": kind,
        "shape": elements.SHAPES.get(kind, "dot"),
        "color": colour,
        "size": round(size) + 6 * is_subject,
    }


def edge_options(edge: dict[Any, Any]) -> dict[str, Any]:
    is_of_a_fix = edge["how"] in _FIX_DASHES
    colour = "#6f9be0" if is_of_a_fix else "#9aa3b1"
    return {
        "title": edge["says"],
        "kind": edge["kind"],
        "color": colour + "44" * edge["is_loose"],
        "width": 2 if is_of_a_fix and not edge["is_loose"] else 1,
        "dashes": _FIX_DASHES.get(edge["how"], False),
        "arrows": {"to": {"enabled": True, "scaleFactor": 0.45}},
    }
