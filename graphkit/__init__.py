"""Turn a Discourse forum into a property graph of users, posts, topics, links and errors.

`build` reads a dump and stores its graph; `load` opens a stored one. Both return a `Graph`.
`fetch` downloads a dump from a live forum.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphkit.exceptions import GraphkitError

if TYPE_CHECKING:
    from graphkit.graph import Graph, load
    from graphkit.pipeline import build
    from graphkit.sources.live import fetch

__version__ = "0.1.0"
__all__ = ["Graph", "GraphkitError", "build", "fetch", "load"]

# Imported on first use, so that `graphkit --help` and worker processes do not wait for pandas.
_HOMES = {
    "Graph": "graphkit.graph",
    "load": "graphkit.graph",
    "build": "graphkit.pipeline",
    "fetch": "graphkit.sources.live",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'graphkit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
