"""Posts as the page holds them: whole where there is room, or else cut, with a count of what is gone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from graphkit.text.blocks import Block

SHORTEST = 100  # Characters of an excerpt.
GRACE = 80  # A cut that would save no more than this is not made.


def room_for_each(sizes: np.ndarray, room: int) -> int | None:
    """The greatest length to which posts of these sizes can be cut to fit the room; None if all fit whole.

    >>> room_for_each(np.array([100, 1000, 5000]), 1100), room_for_each(np.array([100]), 1100)
    (500, None)
    """
    sizes = np.sort(sizes)
    shares = (room - (np.cumsum(sizes) - sizes)) // np.arange(len(sizes), 0, -1)
    too_long = shares < sizes
    return max(SHORTEST, int(shares[too_long.argmax()])) if too_long.any() else None


def excerpt(blocks: Sequence[Block], room: int | None) -> tuple[list[Block], int, bool]:
    """The blocks that fit, how many characters are left out, and whether code is among them.

    A quote takes a quarter of the room at most. An image keeps only its description: the page loads none.

    >>> kept, gone, code = excerpt([Block("prose", "Run this twice"), Block("code", "x" * 200)], 10)
    >>> [block.text for block in kept], gone, code
    (['Run this…'], 206, True)
    """
    blocks = [Block("image", block.text) if block.kind == "image" else block for block in blocks]
    if room is None or sum(len(block.text) for block in blocks) <= room + GRACE:
        return blocks, 0, False
    kept, gone, code_is_gone, left = [], 0, False, room
    for block in blocks:
        is_own = block.kind in ("prose", "code")
        text = _opening(block.text, left if is_own else min(left, room // 4))
        is_whole = text == block.text
        if left > 0:
            links = tuple(link for link in block.links if link[0] in text)
            kept.append(block if is_whole else replace(block, text=text + "…", links=links))
        gone += len(block.text) - len(text)
        code_is_gone |= block.kind == "code" and not is_whole
        left = 0 if is_own and not is_whole else left - len(text)
    return kept, gone or int(len(kept) < len(blocks)), code_is_gone


def _opening(text: str, length: int) -> str:
    """At most so many characters, up to the end of a word where one is near."""
    if len(text) <= length:
        return text
    end = max(text.rfind(gap, max(1, length - 40), length + 1) for gap in " \n")
    return text[: end if end > 0 else length]
