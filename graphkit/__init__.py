"""Turn a Discourse forum into a property graph of users, posts, topics, links and errors.

`build` reads a dump and stores its graph, `update` adds newer data to it, and `load` opens it. Each returns a
`Graph`. `fetch` downloads a dump from a live forum.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphkit.exceptions import GraphkitError
from graphkit.version import __version__

if TYPE_CHECKING:
    from graphkit.fetching import fetch
    from graphkit.graph import Graph, load
    from graphkit.pipeline import build, update

__all__ = ["Graph", "GraphkitError", "__version__", "build", "fetch", "load", "update"]

# Imported on first use, so that `graphkit --help` and worker processes do not wait for pandas.
_HOMES = {
    "Graph": "graphkit.graph",
    "load": "graphkit.graph",
    "build": "graphkit.pipeline",
    "update": "graphkit.pipeline",
    "fetch": "graphkit.fetching",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'graphkit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
