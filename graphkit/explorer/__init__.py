"""The explorer: a graph as one HTML page that needs no network."""

from __future__ import annotations

import html
from collections.abc import Mapping
from dataclasses import dataclass, field

from graphkit.explorer.page import render
from graphkit.explorer.scope import find_focus
from graphkit.model.tables import Tables

__all__ = ["Drawing", "draw"]


@dataclass(frozen=True)
class Drawing:
    """A page of the explorer. A notebook shows it inline."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles out of the notebook, and the sandbox keeps out its scripts.
        return (
            '<div><iframe title="graphkit" style="width:100%;height:720px;border:0" '
            'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
            f'srcdoc="{html.escape(self.html)}"></iframe></div>'
        )


def draw(tables: Tables, named: Mapping[str, int | str]) -> Drawing:
    """The explorer of a whole forum, or a small page on one topic, cluster, user or error."""
    return Drawing(render(tables, find_focus(tables, named)))
