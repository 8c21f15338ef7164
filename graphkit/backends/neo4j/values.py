"""The driver's values as plain Python: in full, or with nodes and paths as one readable line."""

from __future__ import annotations

from typing import Any

from neo4j import time
from neo4j.graph import Node, Path, Relationship

from graphkit.backends.neo4j.statements import BOOKKEEPING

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


def _caption(node: Node) -> str:
    if "post_number" in node:
        return f"{node.get('topic_id')}/{node['post_number']} {node.get('username', '')}".rstrip()
    caption = next((" ".join(str(node[name]).split()) for name in _CAPTIONS if name in node), "")
    return caption if len(caption) <= _CAPTION_LENGTH else caption[: _CAPTION_LENGTH - 1] + "…"
