"""Shows a page inside a notebook."""

from __future__ import annotations

import html


def framed(page: str, height: str = "720px", allowed: str = "allow-scripts") -> str:
    """The frame keeps the page's styles out of the notebook, and the sandbox keeps out its scripts."""
    return (
        f'<div><iframe title="graphkit" style="width:100%;height:{html.escape(height)};border:0" '
        f'sandbox="{allowed}" srcdoc="{html.escape(page)}"></iframe></div>'
    )
