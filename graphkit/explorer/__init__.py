"""The explorer: a graph as one HTML page that needs no network."""

from __future__ import annotations

import html
from dataclasses import dataclass, field

__all__ = ["Drawing"]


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
