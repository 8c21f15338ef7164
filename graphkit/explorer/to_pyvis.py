"""A part of the graph as a pyvis network, styled like the page's Graph view."""

from __future__ import annotations

import math

import pandas as pd

from graphkit.exceptions import BadOption
from graphkit.explorer import elements
from graphkit.explorer.forum_frames import ForumFrames
from graphkit.explorer.layout import spread
from graphkit.explorer.neighbourhood import Neighbourhood, around
from graphkit.explorer.offline_network import OfflineNetwork
from graphkit.explorer.pyvis_styles import edge_options, node_options
from graphkit.explorer.scope import Focus
from graphkit.model import schema
from graphkit.model.tables import Tables

MOST_NODES = 2_000

# These repeat what other edges say, or join nearly everything. They are drawn faintly and do not pull.
_LOOSE = ("ANSWERED", "HELPED", "SIMILAR_TO", "MENTIONS", "QUOTES")


def to_pyvis(tables: Tables, focus: Focus | None, depth: int, limit: int) -> OfflineNetwork:
    """The nodes within `depth` steps of a focus, or of the whole view, with every relationship among them."""
    if not (isinstance(depth, int) and depth >= 0):
        raise BadOption(f"A depth is a number of steps, from 0 up, not {depth!r}.")
    if not (isinstance(limit, int) and 1 <= limit <= MOST_NODES):
        raise BadOption(
            f"A limit is a number of nodes from 1 to {MOST_NODES:,}, not {limit!r}. "
            "For more, use `to_networkx`, or export GEXF for Gephi."
        )
    forum = ForumFrames.read(tables)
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


def _keyed_nodes(forum: ForumFrames) -> pd.DataFrame:
    parts = [
        rows.assign(kind=label).set_axis(f"{label}:" + rows["id"].astype("str"))
        for label, rows in elements.nodes(forum).items()
    ]
    nodes = pd.concat([part.astype(object) for part in parts])
    stated = forum.topics.loc[forum.topics["outcome_basis"] == "corrected", "id"]
    return nodes.assign(is_corrected=nodes.index.isin("Topic:" + stated.astype("str")))


def _keyed_edges(forum: ForumFrames) -> pd.DataFrame:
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
