"""The explorer: a graph as one HTML page that needs no network."""

from __future__ import annotations

from dataclasses import dataclass, field

from graphkit.explorer.notebook import framed

__all__ = ["Drawing"]


@dataclass(frozen=True)
class Drawing:
    """A page of the explorer. A notebook shows it inline."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
        return framed(self.html, allowed=allowed)
