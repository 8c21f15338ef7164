"""Draws the blocks of a post in the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from graphkit.cli.output import cell, console, say

WIDEST_PROSE = 110


def print_blocks(blocks: Iterable[Mapping[str, Any]], indent: int) -> None:
    """Prose is wrapped to the terminal, and code never."""
    width = min(console().width, WIDEST_PROSE) - indent - 2
    for block in blocks:
        for line in block_lines(block, width):
            say((" " * indent + line).rstrip())


def block_lines(block: Mapping[str, Any], width: int) -> Iterator[str]:
    """Every line of forum text is indented, so that none can pass for a heading or a verdict."""
    kind, text = block["kind"], block.get("text", "")
    if kind == "code":
        yield from (f"    {line}" for line in text.split("\n"))
        return
    if kind != "prose":
        about = [block.get("author"), block.get("title"), text if kind == "image" else None, block.get("url")]
        yield "[" + cell(" ".join(filter(None, [kind.replace("preview", "link"), *about]))) + "]"
    mark = "" if kind == "prose" else "> "
    for paragraph in text.split("\n") if text and kind != "image" else ():
        wrapped = textwrap.wrap(paragraph, max(width, 20), break_long_words=False, break_on_hyphens=False)
        yield from (mark + line for line in wrapped or [""])
    yield from (f"[{cell(words)}: {cell(url)}]" for words, url in block.get("links", ()))
