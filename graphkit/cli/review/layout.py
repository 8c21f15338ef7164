"""Lays a blind thread out as lines that fit the terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from rich.cells import chop_cells

from graphkit.cli.layouts.blocks import WIDEST_PROSE, block_lines
from graphkit.cli.review.pager import Line
from graphkit.reports.reviewing import BlindThread
from graphkit.text.safe import printable

_KEPT = {"code": 6, "quote": 2, "preview": 2, "prose": 30}  # Lines at each end of a folded block.


def thread_lines(thread: BlindThread, width: int, folded: bool) -> list[Line]:
    """The title and every post. Of a long block, only the start and the end show while it is `folded`."""
    lines = [Line(part, "bold") for part in _fitted(printable(thread.title), width)]
    if not thread.complete:
        lines.append(Line("The dump lacks some posts of this topic.", "yellow"))
    for post in thread.posts:
        style = "bold cyan" if post.by_asker else "bold"
        lines += [
            Line(part, style, (post.number, 0)) for part in ("", *_fitted(printable(post.byline), width))
        ]
        for number, block in enumerate(post.blocks, 1):
            drawn = list(_block_lines(block, width))
            kept = _KEPT.get(block["kind"], len(drawn))
            if folded and len(drawn) > 2 * kept + 2:
                drawn[kept:-kept] = [Line(f"… {len(drawn) - 2 * kept:,} more lines; e shows them", "yellow")]
            lines += [line._replace(place=(post.number, number)) for line in drawn]
    return lines


def _block_lines(block: Mapping[str, Any], width: int) -> Iterator[Line]:
    style = "" if block["kind"] in ("prose", "code") else "dim"
    for line in block_lines(block, min(width, WIDEST_PROSE) - 4):
        yield from (Line(part, style) for part in _fitted(printable(f"  {line}".rstrip()), width))


def _fitted(line: str, width: int) -> list[str]:
    """A line that is too long runs on, indented like all forum text."""
    line = line.expandtabs(4)
    first, *_ = chop_cells(line, width) or [""]
    return [first, *(f"    {part}" for part in chop_cells(line[len(first) :], max(width - 4, 2)) if part)]
