"""A remedy as it is stored in `Post.remedy`, and as plain text."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from graphkit.text.blocks import Block
from graphkit.text.secrets import block_without_secrets

_BLOCKS = msgspec.json.Decoder(list[Block])


def to_json(blocks: Sequence[Block]) -> str:
    """Secrets are masked, since a remedy is shown and copied far from its post."""
    return msgspec.json.encode(list(map(block_without_secrets, blocks))).decode()


def from_json(remedy: str) -> list[Block]:
    return _BLOCKS.decode(remedy)


def as_text(blocks: Sequence[Block]) -> str:
    """Prose and code in their order, each address in full.

    >>> prose = Block("prose", "See this:", links=(("this", "https://a.example"),))
    >>> print(as_text([prose, Block("code", "ls")]))
    See this:
    [this: https://a.example]
    ls
    """
    lines = []
    for block in blocks:
        if block.kind in ("prose", "code", "quote"):
            lines += [block.text, *(f"[{words}: {url}]" for words, url in block.links)]
        else:
            lines.append("[" + ": ".join(filter(None, [block.title or block.kind, block.url])) + "]")
    return "\n".join(lines)
