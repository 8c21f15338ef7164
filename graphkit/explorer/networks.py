"""The cluster map and the help network, as pyvis networks.

Each is laid out for several widths of screen, with as many nodes as can be labelled at that width. Colours
are left to the page, because they depend on its theme.
"""

from __future__ import annotations

import math
import textwrap
import unicodedata
from collections.abc import Hashable
from typing import Any, NamedTuple

import networkx as nx
import pandas as pd
from pyvis.network import Network

from graphkit.explorer.forum import Forum
from graphkit.explorer.layout import Size, scatter
from graphkit.explorer.scope import Scope
from graphkit.frames import lookup


class Frame(NamedTuple):
    size: Size
    nodes: int
    radius: float  # Of the largest node.


_CLUSTER_FRAMES = (
    Frame(Size(1180, 560), 40, 34),
    Frame(Size(700, 600), 24, 30),
    Frame(Size(320, 580), 10, 24),
)
_HELP_FRAMES = (Frame(Size(480, 620), 30, 26), Frame(Size(320, 540), 18, 22))
_SMALLEST_RADIUS = 5
_LETTER = Size(6.6, 14)  # Of a label, on average.
_TIES_OF_A_NODE = 2


def networks(forum: Forum, scope: Scope) -> dict[str, list[dict[str, Any]]]:
    """Each drawing's layouts, widest first."""
    clusters = scope.clusters
    with_errors = clusters[clusters["error_topics"] > 0].sort_values(
        "error_topics", ascending=False, kind="stable"
    )
    between_clusters, helped = _cluster_ties(forum), _help_ties(forum)
    return {
        "error_clusters": [_cluster_map(with_errors, between_clusters, frame) for frame in _CLUSTER_FRAMES],
        "all_clusters": [_cluster_map(clusters, between_clusters, frame) for frame in _CLUSTER_FRAMES],
        "help": [_help_network(scope.people, helped, frame) for frame in _HELP_FRAMES],
    }


def _cluster_ties(forum: Forum) -> pd.DataFrame:
    similar = forum.tables.frame("SIMILAR_TO", ["source", "target", "weight"])
    ends = pd.DataFrame(
        {end: lookup(forum.topics, "cluster_id", similar[end]) for end in ("source", "target")}
    )
    ties = pd.DataFrame({"source": ends.min(axis=1, skipna=False), "target": ends.max(axis=1, skipna=False)})
    ties = ties.assign(weight=similar["weight"]).groupby(["source", "target"], as_index=False).sum()
    sizes = lookup(forum.clusters, "topics", ties["source"]) * lookup(
        forum.clusters, "topics", ties["target"]
    )
    return ties.assign(weight=ties["weight"] / sizes**0.5)[ties["source"] != ties["target"]]


def _help_ties(forum: Forum) -> pd.DataFrame:
    helped = forum.tables.frame("HELPED")
    names = {end: lookup(forum.people, "username", helped[end]) for end in ("source", "target")}
    weight = helped["accepted"] + helped["inferred"] + helped["topics"] / 10
    return helped.assign(**names, weight=weight).dropna(subset=["source", "target"])


def _cluster_map(clusters: pd.DataFrame, ties: pd.DataFrame, frame: Frame) -> dict[str, Any]:
    shown = clusters.head(frame.nodes).sort_values("topics", ascending=False, kind="stable")
    nodes = {
        int(cluster.id): (
            "\n".join(textwrap.wrap(cluster.label, 21, max_lines=2, placeholder="…")),
            cluster.topics,
        )
        for cluster in shown.itertuples()
    }
    return _drawing(nodes, ties, frame, edge_properties=[])


def _help_network(people: pd.DataFrame, ties: pd.DataFrame, frame: Frame) -> dict[str, Any]:
    """The best resolvers, and the askers whom they helped most."""
    resolvers = people[people["rank"].notna()].head(frame.nodes * 3 // 5)["username"]
    theirs = ties[ties["source"].isin(resolvers) & ties["target"].isin(people["username"])]
    theirs = theirs[~theirs["target"].isin(resolvers)].sort_values("weight", ascending=False, kind="stable")
    askers = theirs.iloc[theirs.groupby("source").cumcount().argsort(kind="stable")]["target"]
    names = pd.concat([resolvers, askers]).drop_duplicates().head(frame.nodes)
    scores = lookup(people, "score", names, key="username").fillna(0)
    nodes = {
        name: (name if len(name) <= 16 else f"{name[:15]}…", score)
        for name, score in zip(names, scores, strict=True)
    }
    return _drawing(nodes, ties, frame, edge_properties=["topics", "accepted", "inferred"])


def _drawing(
    nodes: dict[Any, tuple[str, float]], ties: pd.DataFrame, frame: Frame, edge_properties: list[str]
) -> dict[str, Any]:
    """Lay out nodes, given as a label and a quantity that sets their area, with their strongest ties."""
    largest = max((quantity for _, quantity in nodes.values()), default=0) or 1
    radii = {
        key: max(_SMALLEST_RADIUS, frame.radius * math.sqrt(n / largest)) for key, (_, n) in nodes.items()
    }
    labels = {key: _label_size(label) for key, (label, _) in nodes.items()}
    boxes = {key: Size(max(2 * r, labels[key].width), 2 * r + labels[key].height) for key, r in radii.items()}
    strongest = _strongest(ties, list(nodes))
    springs = strongest.assign(weight=strongest["weight"].rank(pct=True) + 0.5)
    centres = scatter(nx.from_pandas_edgelist(springs, edge_attr="weight"), boxes, frame.size)

    network = Network(directed=True, cdn_resources="in_line")  # An undirected one would drop reverse edges.
    for key, (x, y) in centres.items():
        network.add_node(key, nodes[key][0], size=round(radii[key], 1), x=x, y=y - labels[key].height / 2)
    for tie in strongest.to_dict("records"):
        if tie["source"] in centres and tie["target"] in centres:
            network.add_edge(tie["source"], tie["target"], **{name: tie[name] for name in edge_properties})
    drawn_nodes, drawn_edges, *_ = network.get_network_data()
    return {**frame.size._asdict(), "nodes": drawn_nodes, "edges": drawn_edges}


def _strongest(ties: pd.DataFrame, keys: list[Hashable]) -> pd.DataFrame:
    """The ties among these nodes that are among the strongest of either end. More would make a hairball."""
    ties = ties[ties["source"].isin(keys) & ties["target"].isin(keys)]
    ties = ties.sort_values("weight", ascending=False, kind="stable")
    ends = pd.concat([ties["source"], ties["target"]], keys=[0, 1]).swaplevel().loc[ties.index]
    kept = ends.groupby(ends).head(_TIES_OF_A_NODE).index.get_level_values(0)
    return ties[ties.index.isin(kept)]


def _label_size(label: str) -> Size:
    lines = label.split("\n")
    letters = max(sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in line) for line in lines)
    return Size(letters * _LETTER.width, len(lines) * _LETTER.height + 6)
