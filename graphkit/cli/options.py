"""Options that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def is_data(self) -> bool:
        """Whether it is for programs, and so holds every field."""
        return self in (Format.JSON, Format.CSV)

    @property
    def is_document(self) -> bool:
        return self in (Format.MARKDOWN, Format.LATEX)


DEFAULT_GRAPH = Path("forum.graph")
DEFAULT_OUT = Path("exports")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The graph folder.")]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
LimitOption = Annotated[int, typer.Option("--limit", min=0, metavar="N", help="Rows to print; 0 prints all.")]
ColumnsOption = Annotated[
    str | None,
    typer.Option("--columns", metavar="A,B", help="Print only these fields, in any format, in this order."),
]
OpenOption = Annotated[bool, typer.Option("--open", help="Open the page in a browser.")]
