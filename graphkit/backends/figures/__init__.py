"""Draws reports with matplotlib, which is imported only when a figure is asked for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphkit.exceptions import BadOption

if TYPE_CHECKING:
    from graphkit.backends.figures.canvas import Plot
    from graphkit.model.tables import Tables

PLOTTED = ("trends", "resolvers", "errors", "families", "chains")
FILE_TYPES = (".svg", ".pdf", ".png")


def check(report: str, file: Path | None) -> None:
    """Refuse what cannot be drawn or written, before any work is done."""
    if report not in PLOTTED:
        raise BadOption(f"There is no figure of “{report}”. Choose from: {', '.join(PLOTTED)}.")
    if file is not None and file.suffix.lower() not in FILE_TYPES:
        raise BadOption(f"Cannot draw {file}: the name must end in .svg, .pdf or .png.")


def plot(tables: Tables, report: str, file: Path | None, limit: int | None, options: dict[str, Any]) -> Plot:
    """The figure of a report, which is also written to `file`. `limit` counts bars, groups or periods."""
    from graphkit.backends.drafts import replacing
    from graphkit.backends.figures import rankings, trends
    from graphkit.backends.figures.canvas import house_style

    with house_style():
        draw = trends.trends if report == "trends" else getattr(rankings, report)
        figure: Plot = draw(tables, limit, **options)
    if file is not None:
        with replacing(file) as draft:
            figure.savefig(draft, format=file.suffix[1:].lower())
    return figure
