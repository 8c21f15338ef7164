"""Shows a page inside a notebook."""

from __future__ import annotations

import html


def framed(page: str, height: str = "720px", allowed: str = "allow-scripts") -> str:
    """The page in a sandboxed iframe, so that neither its styles nor its scripts reach the notebook."""
    return (
        f'<div><iframe title="graphkit" style="width:100%;height:{html.escape(height)};border:0" '
        f'sandbox="{allowed}" srcdoc="{html.escape(page)}"></iframe></div>'
    )
