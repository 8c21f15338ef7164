"""Cuts a post into sentences, code and links, and puts the chosen ones together again, word for word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

import msgspec

from graphkit.text.blocks import Block, link_places

GAP = "…"

_MOST_PIECES = 500
_LONGEST_CODE = 300  # A longer line of prose is never taken for code.
_COMMANDS = (
    "sudo|pip3?|conda|apt(?:-get)?|yum|brew|npm|yarn|git|docker(?:-compose)?|kubectl|cd|mkdir|chmod|chown"
    "|rm|mv|cp|ln|curl|wget|python3?|cmake|systemctl"
)
_CODE = re.compile(
    rf"\s*(?:\$ \S|>>> |(?:{_COMMANDS}) (?!is\b|was\b|has\b|and\b|will\b|does)\S|export \w+=|#include\b"
    r"|import [\w.]+(?: as \w+)?\s*$|from [\w.]+ import |(?:def|class) \w+ ?[(:]|return \S+$"
    r"|[{}\])]+[;,]?\s*$|(?:for|if|elif|while|with) .*[)\]]:\s*$|for \w+ in [\w.]+:\s*$"
    r"|[\w.\[\]\"'>-]+(?:, \w+)* ?[-+*/]?= ?\S|[\w.:>-]+\(.*[(),;]\s*(?:#.*)?$|[^(=]*[(=].*[;{]\s*$)"
)
_PLAIN_WORDS = re.compile(r"(?:\b[A-Za-z’']{1,20},? ){5}")
_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)
_PROSE = re.compile(
    r"^(?!(?:for|if|else|try|except) ?\b.*:$)(?:(?:[A-Za-z’']+,? ){2}|(?:or|and|then)\b|.*[a-z][:.]$)"
)
_INDENTED = re.compile(r"\t|  |#|//|> ")
_SENTENCE_END = re.compile(
    r"(?=[.!?:…\n])(?:"  # Looking ahead first halves the time.
    r"[.!?…](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\beg\.)(?<!\bie\.)(?<!\bvs\.)(?<!\bE\.g\.)(?<!\bI\.e\.)"
    r"(?<!^\d\.)(?<!\n\d\.)(?<! \.)[”\")]?( +)(?=[^\W\d]|[“\"(@])"
    r"|[.!?:…]( *\n\s*)|(\n\s*\n\s*|\n(?![a-z])(?<!,\n)(?<! the\n)(?<! (?:to|of|in|is)\n)(?<! a\n)\s*))"
)
_PLEASANTRY = re.compile(
    r"(?:(?:(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))\b(?: +[@\w.-]+){0,2}?"
    r"|(?:many )?(?:thanks?|thx)\b(?: +[@\w’'.-]+){0,7}?|@[\w.-]+|ok(?:ay)?|well|oh|ah|hmm+|yeah|sorry"
    r"|never ?mind)"
    r" *(?:[,!:;]+|[-–—])\s+"
    r"|(?:hi|hello|hey) +(?=(?-i:[A-Z]\w* [a-z]))|(?:(?:hi|hello|hey) +)?@[\w.-]+ +(?=(?-i:[A-Z])))+",
    re.IGNORECASE,
)
_PARTING = re.compile(
    r"(?:[,;\n]| and| so|(?<=\.)) ?(?:many |truly )?(?:thanks?|thx|cheers|hope (?:this|that|it) helps)\b"
    r"(?! to\b)[\w @’']{0,40}[.!]*$",
    re.IGNORECASE,
)


class Piece(msgspec.Struct, gc=False):
    """A stretch of one block. `kind` is the block's, but `code` also for code that was pasted as prose."""

    block: Block
    kind: str
    start: int = 0
    end: int = 0
    cues: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]


def pieces_of(blocks: Sequence[Block]) -> list[Piece]:
    """What the author wrote or pointed to. A sentence is trimmed of a greeting before it and thanks after.

    >>> [piece.text for piece in pieces_of([Block("prose", "Hi Ada, it is old. Run:\\npip install -U ink")])]
    ['it is old.', 'Run:', 'pip install -U ink']
    """
    found: list[Piece] = []
    for block in blocks:
        if block.kind == "prose":
            for is_code, start, end in _runs(block.text):
                found += [Piece(block, "code", start, end)] if is_code else _sentences(block, start, end)
        elif block.kind == "code":
            found.append(Piece(block, "code", 0, len(block.text)))
        elif block.kind == "quote" and not block.url:
            if found and found[-1].text.endswith(":") and not block.author:  # Code, or a passage of a manual.
                found.append(Piece(block, "quote", 0, len(block.text)))
        elif block.url:
            found.append(Piece(block, "image" if block.kind == "image" else "preview"))
    return found[:_MOST_PIECES]


def joined(pieces: Sequence[Piece], kept: Sequence[int], gaps: Sequence[int] = ()) -> list[Block]:
    """The blocks that the `kept` pieces make. `GAP` follows each piece among `gaps`, and leads if -1 is."""
    runs: list[tuple[Piece, Piece, bool]] = []
    for before, index in zip([-2, *kept], kept, strict=False):
        first = piece = pieces[index]
        if index == before + 1 and _runs_on(runs[-1][1], piece):
            first = runs.pop()[0]
        runs.append((first, piece, index in gaps))
    blocks = [Block("prose", GAP)] if -1 in gaps else []
    for first, last, has_gap in runs:
        for block in [_block(first, last), *[Block("prose", GAP)] * has_gap]:
            if blocks and block.kind == blocks[-1].kind == "prose":
                earlier = blocks.pop()
                between = " " if GAP in (block.text, earlier.text[-1]) else "\n"
                block = Block("prose", earlier.text + between + block.text, links=earlier.links + block.links)
            blocks.append(block)
    return blocks


def _runs_on(before: Piece, piece: Piece) -> bool:
    is_next = before.block is piece.block and not piece.block.text[before.end : piece.start].strip()
    return is_next and before.kind == piece.kind == "prose"


def _block(first: Piece, last: Piece) -> Block:
    source = first.block
    if first.kind == "image":
        return Block("image", url=source.url)
    if first.kind == "quote":
        return source
    if first.kind == "preview":
        return Block("preview", url=source.url, title=source.title)
    links = tuple(
        (source.text[max(start, first.start) : min(end, last.end)], url)
        for start, end, url in takewhile(lambda place: place[0] < last.end, link_places(source))
        if end > first.start
    )
    return Block(
        "code" if first.kind == "code" else "prose", source.text[first.start : last.end], links=links
    )


def _runs(text: str) -> Iterator[tuple[bool, int, int]]:
    """The stretches of prose, and of lines that are code although their author did not mark them.

    Lines that are neither plainly code nor plainly prose are code between code, or if indented beside it.
    """
    lines = list(_LINE.finditer(text))
    is_code = [_is_code(line[0]) for line in lines]
    if any(is_code):
        unsure = (not (code or _is_prose(line[0])) for line, code in zip(lines, is_code, strict=True))
        for first, last in [(run[0], run[-1]) for held, run in _alike(list(unsure)) if held]:
            beside = is_code[max(first - 1, 0) : first].count(True) + is_code[last + 1 : last + 2].count(True)
            for i in range(first, last + 1):
                is_code[i] = beside == 2 or (beside == 1 and bool(_INDENTED.match(lines[i][0])))
    for code, run in _alike(is_code):
        yield code, lines[run[0]].start(), lines[run[-1]].end()


def _alike(flags: list[bool]) -> Iterator[tuple[bool, list[int]]]:
    return ((flag, list(run)) for flag, run in groupby(range(len(flags)), flags.__getitem__))


def _is_prose(line: str) -> bool:
    return len(line) > _LONGEST_CODE or bool(_PROSE.search(line) and not _INDENTED.match(line))


def _is_code(line: str) -> bool:
    if len(line) > _LONGEST_CODE or not _CODE.match(line):
        return False
    return not _PLAIN_WORDS.search(line.partition("#")[0])


def _sentences(block: Block, start: int, end: int) -> Iterator[Piece]:
    text = block.text
    breaks = [found.span(found.lastindex or 0) for found in _SENTENCE_END.finditer(text, start, end)]
    for stop, following in [*breaks, (end, end)]:
        if greeting := _PLEASANTRY.match(text, start, stop):
            start = greeting.end()
        if parting := _PARTING.search(text, max(start, stop - 60), stop):
            stop = parting.start()
        if text[start:stop].strip():
            yield Piece(block, "prose", start, stop)
        start = following
