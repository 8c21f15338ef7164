"""Draws reports with matplotlib, which is imported only when a figure is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphkit.exceptions import BadOption
from graphkit.reports import PLOTTED

if TYPE_CHECKING:
    import pandas as pd

    from graphkit.backends.figures.canvas import Plot
    from graphkit.model.tables import Tables

_FILE_TYPES = (".svg", ".pdf", ".png")


def check(report: str, file: Path | None, options: Mapping[str, Any]) -> None:
    """Refuse what cannot be drawn or written, before any work is done."""
    if report not in PLOTTED:
        raise BadOption(f"There is no figure of “{report}”. Choose from: {', '.join(PLOTTED)}.")
    if file is not None and file.suffix.lower() not in _FILE_TYPES:
        raise BadOption(f"Cannot draw {file}: the name must end in .svg, .pdf or .png.")
    if report == "chains" and not options["patterns"]:
        raise BadOption("Of `chains`, only the patterns can be drawn. Add --patterns.")


def plot(
    report: str,
    rows: pd.DataFrame,
    tables: Tables,
    options: Mapping[str, Any],
    limit: int | None,
    file: Path | None,
) -> Plot:
    """The figure of all the `rows` that a report gave for these tables and options.

    `limit` counts the bars, groups or periods that are drawn. The figure is also written to `file`.
    """
    from graphkit.backends.drafts import replacing
    from graphkit.backends.figures import rankings, trends
    from graphkit.backends.figures.canvas import house_style

    with house_style():
        draw = trends.trends if report == "trends" else getattr(rankings, report)
        figure: Plot = draw(rows, tables, options, limit)
    if file is not None:
        with replacing(file) as draft:
            figure.savefig(draft, format=file.suffix[1:].lower())
    return figure
