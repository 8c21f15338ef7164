"""The cluster map and the help network, as pyvis networks.

Each is laid out for several widths of screen, with as many nodes as can be labelled at that width. Colours
are left to the page, because they depend on its theme.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import networkx as nx
import pandas as pd
from pyvis.network import Network

from graphkit.explorer import labels
from graphkit.explorer.layout import Size, scatter
from graphkit.explorer.material import KINDS, Material
from graphkit.explorer.scope import Scope
from graphkit.model.frames import lookup


class Frame(NamedTuple):
    size: Size
    nodes: int
    radius: float  # Of the largest node.


class Node(NamedTuple):
    label: str
    radius: float = 0  # Of a dot above the label. Without one, the label is drawn in a box.

    @property
    def box(self) -> Size:
        text = labels.size(self.label)
        return Size(max(2 * self.radius, text.width) + 8, 2 * self.radius + text.height + 10)


_CLUSTER_FRAMES = (
    Frame(Size(1180, 560), 32, 38),
    Frame(Size(700, 560), 18, 32),
    Frame(Size(310, 560), 9, 24),
)
_HELP_FRAMES = (Frame(Size(560, 600), 30, 28), Frame(Size(470, 600), 26, 26), Frame(Size(310, 600), 18, 22))
_SMALLEST_RADIUS = 5


def networks(forum: Material, scope: Scope) -> dict[str, list[dict[str, Any]]]:
    """Each drawing's layouts, widest first."""
    clusters, errors = scope.groups["cluster"], scope.groups["error"].query("not generic")
    reporting = clusters[clusters["about_errors"]].sort_values("error_topics", ascending=False, kind="stable")
    alike, helped = _cluster_ties(forum), _help_ties(forum)
    return {
        "error_clusters": [_cluster_map(reporting, errors, alike, frame) for frame in _CLUSTER_FRAMES],
        "all_clusters": [_cluster_map(clusters, errors, alike, frame) for frame in _CLUSTER_FRAMES],
        "help": [_help_network(scope.people, helped, frame) for frame in _HELP_FRAMES],
    }


def _cluster_ties(forum: Material) -> pd.DataFrame:
    similar = forum.tables.frame("SIMILAR_TO", ["source", "target", "weight"])
    ends = pd.DataFrame(
        {end: lookup(forum.topics, "cluster_id", similar[end]) for end in ("source", "target")}
    )
    ties = pd.DataFrame({"source": ends.min(axis=1, skipna=False), "target": ends.max(axis=1, skipna=False)})
    ties = ties.assign(weight=similar["weight"]).groupby(["source", "target"], as_index=False).sum()
    clusters = forum.groups["cluster"]
    sizes = lookup(clusters, "topics", ties["source"]) * lookup(clusters, "topics", ties["target"])
    return ties.assign(weight=ties["weight"] / sizes**0.5)[ties["source"] != ties["target"]]


def _help_ties(forum: Material) -> pd.DataFrame:
    helped = forum.tables.frame("HELPED")
    names = {end: lookup(forum.people, "username", helped[end]) for end in ("source", "target")}
    weight = helped[KINDS].sum(axis=1) + helped["topics"] / 10
    return helped.assign(**names, weight=weight).dropna(subset=["source", "target"])


def _cluster_map(
    clusters: pd.DataFrame, errors: pd.DataFrame, ties: pd.DataFrame, frame: Frame
) -> dict[str, Any]:
    """The first clusters and, in any room that they leave, their most common errors."""
    shown = clusters.head(frame.nodes)
    nodes = {
        int(cluster.id): Node(labels.of_cluster(cluster.label), radius)
        for cluster, radius in zip(shown.itertuples(), _radii(shown["topics"], frame), strict=True)
    }
    graph = _strongest(ties, list(nodes), shown=[])
    theirs = errors[errors["cluster_id"].isin(shown["id"])]
    room = (frame.nodes - len(shown)) * 3 // 5
    satellites = {}
    for error in _in_turn(theirs, "cluster_id").head(room).itertuples():
        nodes[error.id] = Node(labels.of_error(error.signature))
        satellites[error.id] = int(error.cluster_id)
        graph.add_edge(satellites[error.id], error.id)
    return _drawing(nodes, graph, frame, satellites)


def _help_network(people: pd.DataFrame, ties: pd.DataFrame, frame: Frame) -> dict[str, Any]:
    """The best resolvers, and the askers whom they helped most."""
    resolvers = people.loc[people["rank"].notna(), "username"].head(frame.nodes // 2)
    theirs = ties[ties["source"].isin(resolvers) & ties["target"].isin(people["username"])]
    theirs = theirs[~theirs["target"].isin(resolvers)].sort_values("weight", ascending=False, kind="stable")
    names = pd.concat([resolvers, _in_turn(theirs, "source")["target"]]).drop_duplicates().head(frame.nodes)
    radii = _radii(lookup(people, "score", names, key="username").fillna(0), frame)
    nodes = {name: Node(labels.of_person(name), radius) for name, radius in zip(names, radii, strict=True)}
    return _drawing(nodes, _strongest(ties, list(nodes), shown=KINDS), frame, {})


def _in_turn(rows: pd.DataFrame, owner: str) -> pd.DataFrame:
    """Every owner's first row, then every owner's second, and so on."""
    return rows.iloc[rows.groupby(owner).cumcount().argsort(kind="stable")]


def _radii(quantities: pd.Series, frame: Frame) -> list[float]:
    largest = max(quantities, default=0) or 1
    return [round(max(_SMALLEST_RADIUS, frame.radius * math.sqrt(each / largest)), 1) for each in quantities]


def _strongest(ties: pd.DataFrame, keys: list[Any], shown: list[str]) -> nx.DiGraph:
    """Each node's strongest tie, and the strongest of the rest up to one a node. More make a hairball."""
    graph = nx.DiGraph()
    graph.add_nodes_from(keys)
    ties = ties[ties["source"].isin(keys) & ties["target"].isin(keys)]
    ordered = ties.sort_values("weight", ascending=False, kind="stable").to_dict("records")
    for firsts_only in (True, False):
        for tie in ordered:
            ends = tie["source"], tie["target"]
            if min(map(graph.degree, ends)) == 0 if firsts_only else graph.size() < len(keys):
                graph.add_edge(*ends, **{name: tie[name] for name in shown})
    return graph


def _drawing(
    nodes: dict[Any, Node], ties: nx.DiGraph, frame: Frame, satellites: dict[Any, Any]
) -> dict[str, Any]:
    size = Size(frame.size.width, min(frame.size.height, 160 + 40 * len(nodes)))
    centres = scatter(ties, {key: node.box for key, node in nodes.items()}, size, satellites)
    network = Network(directed=True, cdn_resources="in_line")  # An undirected one would drop reverse edges.
    for key, (x, y) in centres.items():
        node = nodes[key]
        shape, rise = ("dot", node.box.height / 2 - node.radius) if node.radius else ("box", 0)
        network.add_node(key, node.label, shape, size=node.radius, x=x, y=y - rise)
    for source, target, properties in ties.edges(data=True):
        if source in centres and target in centres:
            network.add_edge(source, target, **properties)
    drawn_nodes, drawn_edges, *_ = network.get_network_data()
    return {**size._asdict(), "nodes": drawn_nodes, "edges": drawn_edges}
