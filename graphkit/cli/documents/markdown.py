"""Parts of a Markdown document, with the tables of GitHub and Discourse."""

from __future__ import annotations

import re
from collections.abc import Sequence

from graphkit.cli.documents.table import TextColumn, indent_of
from graphkit.text import markdown
from graphkit.text.blocks import Block

_LINE = 130  # Characters across a page, in which long text takes at least `_NARROWEST_TEXT`.
_NARROWEST_TEXT = 36
_WIDEST_PADDED = 40
_ESCAPE_OR_CODE = re.compile(r"\\.|(`+)(?!`).+?(?<!`)\1(?!`)")


def heading(text: str, url: str | None = None) -> str:
    return f"### {markdown.link(text, url)}"


def paragraph(text: str, url: str | None = None) -> str:
    return markdown.link(text, url) if url else markdown.paragraph(text)


def post(blocks: Sequence[Block], base_url: str | None) -> str:
    return markdown.quoted(blocks, base_url)


def fits(columns: Sequence[TextColumn]) -> bool:
    longest = (max(map(len, [*column.heading.split(), *column.cells])) for column in columns)
    return sum(min(width, _NARROWEST_TEXT) + 2 for width in longest) <= _LINE


def table(columns: Sequence[TextColumn]) -> str:
    """Short cells are padded, so that the table can be read unrendered too."""
    written = []
    for column in columns:
        cells = [_cell(column.heading, None), *map(_cell, column.cells, column.urls)]
        width = max(3, min(max(map(len, cells)), _WIDEST_PADDED))
        first, *rest = (cell.rjust(width) if column.is_number else cell.ljust(width) for cell in cells)
        written.append([first, "-" * (width - 1) + (":" if column.is_number else "-"), *rest])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*written, strict=True))


def _cell(text: str, url: str | None) -> str:
    """A bar ends a cell even inside code, where nothing else needs a backslash."""
    written = markdown.link(text, url) if text.strip() else ""
    whole = _ESCAPE_OR_CODE.sub(lambda part: part[0].replace("|", r"\|") if part[1] else part[0], written)
    return "&emsp;" * indent_of(text) + whole
