"""How nodes and edges look in a pyvis network. The colours and shapes are those of the page's Graph view."""

from __future__ import annotations

import math
import textwrap
from typing import Any

from graphkit.explorer.elements import SHAPES

COLOURS = {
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
_LINE_LETTERS = 20


def ending_in_words(node: dict[Any, Any]) -> list[str]:
    words = list(_ENDINGS.get(node["how"], ())[1:])
    return [*words[:1], "by a correction"] if node["is_corrected"] else words


def node_options(node: dict[Any, Any], *, is_subject: bool) -> dict[str, Any]:
    kind, caption = node["kind"], " ".join(node["caption"].split())
    colour = _ENDINGS[node["how"]][0] if node["how"] in _ENDINGS else COLOURS.get(kind, _OTHER_COLOUR)
    ending = ending_in_words(node)
    lines = textwrap.wrap(caption, _LINE_LETTERS)
    size = {"Post": 7, "Link": 8, "Topic": 10}.get(kind) or min(24, 10 + 2 * math.log2(1 + node["weight"]))
    return {
        "label": "\n".join(lines[:2]) + "…" * (len(lines) > 2),
        "title": "\n".join([*textwrap.wrap(caption, 70), ", ".join([kind, *ending * (kind == "Topic")])]),
        "kind": kind,
        "shape": SHAPES.get(kind, "dot"),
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
