"""A post as it was written: a run of blocks, and the three columns in which they are stored.

Analyses read a post's prose and its code, so each has a column. The third, `layout`, says how the two
alternate, and holds what the author did not write: quotes, link previews and images.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from graphkit.text.phrasing import shortened

_BETWEEN = "\n\n"
_PLACES_TRIED = 5


class Block(msgspec.Struct, omit_defaults=True, gc=False):
    """Prose, code, a quote, a link preview or an image. An image's text is its description."""

    kind: Literal["prose", "code", "quote", "preview", "image"]
    text: str = ""
    url: str | None = None  # Of a preview, an image, or another topic that is quoted.
    title: str | None = None  # Of the page or topic at `url`.
    author: str | None = None  # Of a quote.
    links: tuple[tuple[str, str], ...] = ()  # Words of the prose that hide an address, and that address.
    length: int | None = None  # In a layout, this stands in for the text of prose and code.


_LAYOUT = msgspec.json.Decoder(list[Block])


def pack(blocks: Sequence[Block]) -> tuple[str, str, str | None]:
    """A post's `text`, `code` and `layout`. Plain prose, with or without code after it, needs no layout.

    >>> pack([Block("code", "make"), Block("prose", "fails")])
    ('fails', 'make', '[{"kind":"code","length":4},{"kind":"prose","length":5}]')
    """
    text, code = (_BETWEEN.join(b.text for b in blocks if b.kind == kind) for kind in ("prose", "code"))
    if list(blocks) == unpack(text, code, None):
        return text, code, None
    layout = [
        Block(b.kind, links=b.links, length=len(b.text)) if b.kind in ("prose", "code") else b for b in blocks
    ]
    return text, code, msgspec.json.encode(layout).decode()


def unpack(text: str, code: str, layout: str | None) -> list[Block]:
    """The blocks that `pack` was given.

    >>> blocks = [Block("prose", "Run"), Block("code", "make"), Block("prose", "twice.")]
    >>> unpack(*pack(blocks)) == blocks
    True
    """
    if layout is None:
        return [block for block in (Block("prose", text), Block("code", code)) if block.text]
    blocks, read = _LAYOUT.decode(layout), {"prose": 0, "code": 0}
    for block in blocks:
        if block.length is not None:
            start, whole = read[block.kind], text if block.kind == "prose" else code
            block.text, block.length = whole[start : start + block.length], None
            read[block.kind] = start + len(block.text) + len(_BETWEEN)
    return blocks


def opening(blocks: Sequence[Block], length: int = 200) -> str:
    """The start of a post on one line. A quote is left out if the author adds anything to it.

    >>> opening([Block("preview", title="Manual", url="https://docs.example")])
    'Manual (https://docs.example)'
    """
    own = [block for block in blocks if block.kind != "quote" or block.url] or blocks
    line = " ".join(" ".join(_in_brief(block)[: 2 * length] for block in own).split())
    return shortened(line, length)


def link_places(block: Block) -> Iterator[tuple[int, int, str]]:
    """The start, end and address of each link. Only its words are stored, so they are looked for in order."""
    at = 0
    for words, url in block.links:
        starts: list[int] = []
        while (
            len(starts) < _PLACES_TRIED and (start := block.text.find(words, max([at - 1, *starts]) + 1)) >= 0
        ):
            starts.append(start)
        if (
            found := [start for start in starts if _stands_alone(block.text, start, start + len(words))]
            or starts
        ):
            at = found[0] + len(words)
            yield found[0], at, url


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())


def _in_brief(block: Block) -> str:
    if block.kind == "image":
        return f"[image: {block.text}]" if block.text else "[image]"
    if block.url:
        return f"{block.title} ({block.url})" if block.title else block.url
    return block.text
