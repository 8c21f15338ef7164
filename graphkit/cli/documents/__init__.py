"""Results as parts of a document. `markdown` and `latex` each write the same kinds of part."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from graphkit.cli import streams
from graphkit.cli.documents import latex, markdown
from graphkit.cli.documents.table import TextColumn, fitting
from graphkit.cli.options import Format
from graphkit.text.blocks import Block
from graphkit.text.phrasing import shortened

_LONGEST_CELL = 500  # A row cannot be broken over pages.


class Document:
    """Prints parts, each followed by an empty line. All text is escaped here."""

    def __init__(self, format: Format) -> None:
        self._parts = latex if format is Format.LATEX else markdown

    def heading(self, text: str, url: str | None = None) -> None:
        _print(self._parts.heading(text, url))

    def paragraph(self, text: str, url: str | None = None) -> None:
        _print(self._parts.paragraph(text, url))

    def post(self, blocks: Sequence[Mapping[str, Any]], base_url: str | None) -> None:
        _print(self._parts.post(msgspec.convert(blocks, list[Block]), base_url))

    def table(self, columns: Sequence[TextColumn]) -> list[str]:
        """Print the columns that fit a page, and return the headings of the others."""
        columns = [
            column._replace(cells=[shortened(cell, _LONGEST_CELL) for cell in column.cells])
            for column in columns
        ]
        filled = [column for column in columns if not (column.spare and set(column.cells) <= {"-", ""})]
        kept = fitting(filled, self._parts.fits)
        _print(self._parts.table(kept))
        return [column.heading for column in filled if column not in kept]


def _print(part: str) -> None:
    streams.keep_exact()
    print(part, end="\n\n")
