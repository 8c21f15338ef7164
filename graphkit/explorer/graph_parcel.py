"""The graph as the page holds it: the nodes and stored relationships of its topics, and the map's own ties.

Nodes are numbered label after label. A column of numbers that mostly rise is written as the steps between
them, which packs several times better.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from graphkit.explorer import elements
from graphkit.explorer.elements import SHAPES, STRONGEST, WORDINGS, Wording
from graphkit.explorer.forum_frames import ForumFrames
from graphkit.explorer.packing import table
from graphkit.explorer.scope import Scope
from graphkit.model import schema
from graphkit.model.frames import both_ways, lookup, positions

ALIKE_CLUSTERS = 6  # Ties kept for each cluster.


def graph_parcel(forum: ForumFrames, scope: Scope) -> dict[str, Any]:
    """What `assets/js/graph-store.js` reads."""
    edges = elements.edges(forum)
    nodes = _held(forum, scope, elements.nodes(forum), edges)
    relations = []
    for name, rows in edges.items():
        stored = schema.RELATIONSHIPS[name]
        relations.append(
            _relation(name, WORDINGS[name], (stored.source.name, stored.target.name), rows, nodes)
        )
    for name, wording, ends, rows in _of_the_map(forum):
        relations.append(_relation(name, wording, ends, rows, nodes) | {"is_derived": True})
    return {
        "labels": [
            {"name": label, "shape": SHAPES[label], **_columns(forum, scope, label, rows)}
            for label, rows in nodes.items()
        ],
        "relations": relations,
        "is_whole": len(nodes["Post"]) == len(forum.posts),
    }


def _held(
    forum: ForumFrames, scope: Scope, nodes: dict[str, pd.DataFrame], edges: dict[str, pd.DataFrame]
) -> dict[str, pd.DataFrame]:
    """The page's topics, groups and people, the posts of those topics, and whatever those posts lead to."""
    posts = forum.posts.loc[forum.posts["topic_id"].isin(scope.topics["id"]), "id"]

    def reached(name: str, near: str = "source", far: str = "target") -> pd.Series:
        return edges[name].loc[edges[name][near].isin(posts), far]

    ids = {
        "User": pd.concat([scope.people["id"], reached("POSTED", "target", "source"), reached("MENTIONS")]),
        "Topic": pd.concat([scope.topics["id"], reached("REFERENCES")]),
        "Post": posts,
        "Link": reached("LINKS_TO"),
        "Fix": reached("GIVES"),
        **{kind.title(): rows["id"] for kind, rows in scope.groups.items()},
    }
    return {label: rows[rows["id"].isin(ids[label])] for label, rows in nodes.items()}


def _columns(forum: ForumFrames, scope: Scope, label: str, rows: pd.DataFrame) -> dict[str, Any]:
    """A label's nodes. Each has the `id` that addresses use; what the page holds elsewhere is left out."""
    if label == "Post":  # Named by its topic and number.
        topics = lookup(forum.posts, "topic_id", rows["id"])
        return {"topic_steps": _steps(topics), **table(rows[["caption", "how"]])}
    if label == "Link":  # Named by its address, unless that was hidden.
        urls = lookup(forum.tables.frame("Link", ["id", "url"]), "url", rows["id"])
        return table(urls.fillna(rows["id"]).to_frame("id"))
    if label == "User":  # Of those who had one name, the best resolver keeps it. Others get a number.
        turn = rows.groupby("caption").cumcount()
        rows = rows.assign(id=rows["caption"].mask(turn > 0, rows["caption"] + "/" + turn.astype("str")))
        return table(rows[["id"]].assign(weight=rows["weight"].astype(float).round(1)))
    if label != "Fix":
        held = scope.topics if label == "Topic" else scope.groups[label.lower()]
        rows = rows.assign(caption=rows["caption"].mask(rows["id"].isin(held["id"])))
    if label == "Topic":
        return {"id_steps": _steps(rows["id"]), **table(rows.drop(columns="id"))}
    return table(rows)


def _relation(
    name: str, wording: Wording, ends: tuple[str, str], rows: pd.DataFrame, nodes: dict[str, pd.DataFrame]
) -> dict[str, Any]:
    """The edges between held nodes. Each has a `sense`: what it says, how that is known, and its strength."""
    source, target = (
        positions(nodes[label]["id"], rows[end])
        for label, end in zip(ends, ("source", "target"), strict=True)
    )
    rows = rows.assign(source=source, target=target)[(source >= 0) & (target >= 0)]
    rows = rows.sort_values(["source", "target"])
    senses = rows[["says", "how", "strength"]]
    return {
        "name": name,
        "ends": ends,
        "titles": (wording.targets, wording.sources),
        "senses": table(senses.drop_duplicates()),
        "sense": senses.groupby(list(senses), dropna=False, sort=False).ngroup().tolist(),
        "source_steps": _steps(rows["source"]),
        "target_steps": _steps(rows["target"]),
    }


def _steps(numbers: pd.Series) -> list[int]:
    return list(np.diff(numbers.to_numpy(int), prepend=0).tolist())


def _of_the_map(forum: ForumFrames) -> list[tuple[str, Wording, tuple[str, str], pd.DataFrame]]:
    """Ties that are worked out from stored ones, and so are drawn on the cluster map alone."""

    def homes(groups: pd.DataFrame) -> pd.DataFrame:
        rows = groups[["id", "cluster_id"]].dropna().set_axis(["source", "target"], axis=1)
        return rows.assign(strength=0)

    families, errors = forum.groups["family"], forum.groups["error"].query("not generic")
    derived = [
        ("FAMILY_IN", Wording("has topics in", "Cluster", "Families"), "Family", homes(families)),
        ("ERROR_IN", Wording("has topics in", "Cluster", "Errors"), "Error", homes(errors)),
        ("ALIKE", Wording("resembles", "Similar clusters", "Similar clusters"), "Cluster", _alike(forum)),
    ]
    return [
        (name, wording, (label, "Cluster"), rows.assign(says=wording.says, how=None))
        for name, wording, label, rows in derived
    ]


def _alike(forum: ForumFrames) -> pd.DataFrame:
    """Each cluster's closest, by summed `SIMILAR_TO` weights over the geometric mean of two sizes."""
    similar = forum.tables.frame("SIMILAR_TO", ["source", "target", "weight"])
    ties = similar.assign(
        **{end: lookup(forum.topics, "cluster_id", similar[end]) for end in ("source", "target")}
    )
    ties = both_ways(ties).groupby(["source", "target"], as_index=False)["weight"].sum()
    ties, clusters = ties[ties["source"] != ties["target"]], forum.groups["cluster"]
    sizes = lookup(clusters, "topics", ties["source"]) * lookup(clusters, "topics", ties["target"])
    ties = ties.assign(weight=ties["weight"] / sizes**0.5).sort_values(
        "weight", ascending=False, kind="stable"
    )
    ties = both_ways(ties.groupby("source").head(ALIKE_CLUSTERS)).query("source < target")
    ties = ties.drop_duplicates(["source", "target"])
    return ties.assign(strength=(ties["weight"].astype(float).rank(pct=True) * STRONGEST).round(1))
