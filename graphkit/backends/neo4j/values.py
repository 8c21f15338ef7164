"""The driver's values as plain Python: in full, with nodes and paths as one line each, or as a network."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from neo4j import time
from neo4j.graph import Node, Path, Relationship

from graphkit.backends.neo4j.statements import BOOKKEEPING
from graphkit.text.phrasing import shortened

if TYPE_CHECKING:
    import networkx as nx

_CAPTIONS = ("username", "title", "signature", "label", "name", "text", "id")
_CAPTION_LENGTH = 60


def plain(value: Any, *, brief: bool) -> Any:
    """A node or relationship becomes a dict of `kind` and its properties; a path, a list of those."""
    if brief and isinstance(value, Node | Relationship | Path):
        return _line(value)
    match value:
        case Node():
            return {"kind": _kind(value), **_properties(value)}
        case Relationship():
            source, target = (end.get("id") if end is not None else None for end in value.nodes)
            return {"kind": value.type, "source": source, "target": target, **_properties(value)}
        case Path():
            steps = (part for step in zip(value.relationships, value.nodes[1:], strict=True) for part in step)
            return plain([value.start_node, *steps], brief=False)
        case dict():
            return {key: plain(item, brief=brief) for key, item in value.items()}
        case list():
            return [plain(item, brief=brief) for item in value]
        case _:
            return _scalar(value)


def entities(value: Any) -> Iterator[Node | Relationship]:
    """The nodes and relationships in a value, however deep. A relationship comes after its two nodes."""
    match value:
        case Node():
            yield value
        case Relationship():
            yield from (end for end in value.nodes if end is not None)
            yield value
        case Path():
            yield from entities([value.start_node, *value.relationships])
        case dict():
            yield from entities(list(value.values()))
        case list():
            for item in value:
                yield from entities(item)


def as_network(value: Any, fuller: list[Node]) -> nx.MultiDiGraph:
    """Each node and relationship in a value once, in the order in which they first come.

    The driver knows only the id of a node at the end of a bare relationship, so `fuller` has those nodes.
    """
    import networkx as nx

    network, whole = nx.MultiDiGraph(), {node.element_id: node for node in fuller}
    for each in entities(value):
        if isinstance(each, Relationship):
            source, target = (end.element_id for end in each.nodes if end is not None)
            network.add_edges_from(
                [(source, target, each.element_id, _properties(each) | {"kind": each.type})]
            )
        elif each.element_id not in network:
            node = whole.get(each.element_id, each)
            about = _properties(node) | {"kind": _kind(node), "caption": _name(node)}
            network.add_nodes_from([(each.element_id, about)])
    return network


def _scalar(value: Any) -> Any:
    match value:
        case time.DateTime():
            return value.to_native()
        case time.Date() | time.Time() | time.Duration():
            return value.iso_format()
        case tuple():  # A point.
            return list(value)
        case bytes() | bytearray():
            return value.hex()
        case _:
            return value


def _properties(entity: Node | Relationship) -> dict[str, Any]:
    return {
        name: plain(value, brief=False) for name, value in sorted(entity.items()) if name not in BOOKKEEPING
    }


def _kind(node: Node) -> str:
    return ":".join(sorted(node.labels))


def _line(value: Node | Relationship | Path) -> str:
    if isinstance(value, Relationship):
        return f"[:{value.type}]"
    if isinstance(value, Node):
        return f"({_kind(value)} {_caption(value)})"
    line = _line(value.start_node)
    for step, node in zip(value.relationships, value.nodes[1:], strict=True):
        line += f"-{_line(step)}->" if step.end_node == node else f"<-{_line(step)}-"
        line += _line(node)
    return line


def _name(node: Node) -> str:
    return next((" ".join(str(node[name]).split()) for name in _CAPTIONS if name in node), "")


def _caption(node: Node) -> str:
    if "post_number" in node:
        return f"{node.get('topic_id')}/{node['post_number']} {node.get('username', '')}".rstrip()
    caption = _name(node)
    return shortened(caption, _CAPTION_LENGTH)
