"""Writes forum text as CommonMark in which it stays text.

A backslash does not keep a forum from notifying `@name`, nor from turning `--flag` into a dash. Such words,
and others that are plainly code, are set as code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, urljoin

from graphkit.text.blocks import Block, link_places
from graphkit.text.safe import printable
from graphkit.text.urls import parse

_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$^#]|!$")
_OPENS_BLOCK = re.compile(r"^(\d{1,9}(?=[.)])|(?=[-+=]))")
_IS_CODE = re.compile(r"@|#\w|--\w|\w_\w|__|\w\(\)|\w=\S|::|->|:\w+:|\w\\\w|^[~.]?/\w+/")
_ADDRESS = re.compile(r"https?://[\w.:-]+(?:[/?#][\w./?#%=+~:@,;!$&*()-]*)?", re.ASCII)
_ENTITY = re.compile(r"&(?=#?\w+;)")


def inline(text: str, in_link: bool = False) -> str:
    r"""Text on one line. An address becomes a link, unless it is `in_link` already.

    >>> print(inline("Ask @ada about *this* <b>, or pass --force."))
    Ask `@ada` about \*this\* \<b\>, or pass `--force`.
    """
    return " ".join(_word(word, in_link) for word in printable(" ".join(text.split())).split(" "))


def paragraph(text: str) -> str:
    r"""Text on one line, which does not open a list.

    >>> print(paragraph("1. First"))
    1\. First
    """
    return _OPENS_BLOCK.sub(r"\1\\", inline(text), 1)


def name(username: str) -> str:
    """A username, which is set as code only if it could notify someone."""
    return _escaped(username) if re.fullmatch(r"[\w.-]+", username) else inline(username)


def link(words: str, url: str | None, base_url: str | None = None) -> str:
    """The words, as a link if the address is one of the web or, with a leading slash, of the forum.

    >>> link("docs", "/t/a b/1", "https://forum.example"), link("docs", "javascript:alert(1)")
    ('[docs](https://forum.example/t/a%20b/1)', 'docs')
    """
    url = (url or "").strip()
    if not (re.match(r"(?i)https?://|/", url) and parse(url)):
        return inline(words)
    target = quote(printable(url), safe="%/:?#@!$&'*+,;=")
    if target.startswith("/"):
        target = urljoin(base_url or ("https:" if target.startswith("//") else ""), target)
    return f"[{inline(words, in_link=True)}]({_ENTITY.sub('%26', target)})"


def fenced(code: str) -> str:
    """A code block whose fence is longer than any inside it."""
    fence = "`" * max(3, _longest_fence(code) + 1)
    return f"{fence}text\n{printable(code)}\n{fence}"


def quoted(blocks: Sequence[Block], base_url: str | None) -> str:
    """A post's blocks as one block quote."""
    return _as_quote("\n\n".join(_block(block, base_url) for block in blocks))


def _as_quote(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def _block(block: Block, base_url: str | None) -> str:
    if block.kind == "code":
        return fenced(block.text)
    if block.kind in ("image", "preview"):
        return link(
            "(image)" if block.kind == "image" else block.title or block.url or "", block.url, base_url
        )
    lines = [
        _OPENS_BLOCK.sub(r"\1\\", line.strip(), 1) for line in "".join(_linked(block, base_url)).split("\n")
    ]
    # Two spaces keep a line break.
    prose = "\n\n".join(part.strip().replace("\n", "  \n") for part in re.split("\n\n+", "\n".join(lines)))
    return _as_quote(prose) if block.kind == "quote" else prose


def _linked(block: Block, base_url: str | None) -> Iterator[str]:
    at = 0
    for start, end, url in link_places(block):
        yield _spaced(block.text[at:start])
        yield _apart(link(block.text[start:end], url, base_url))
        at = end
    yield _spaced(block.text[at:])


def _apart(markdown: str) -> str:
    """Keep a code span from running into a neighbour, with which it would make a longer fence."""
    return f" {markdown} " if markdown.startswith("`") or markdown.endswith("`") else markdown


def _spaced(text: str) -> str:
    """Like `inline`, but with the line breaks, and the spaces at either end."""
    return re.sub(r"\S+", lambda word: _word(word[0], False), printable(re.sub(r"[^\S\n]+", " ", text)))


def _word(word: str, in_link: bool) -> str:
    before, core, after = _parts(word)
    if _ADDRESS.fullmatch(core) and not in_link and not _ENTITY.search(core):
        return f"{_escaped(before)}<{core}>{_escaped(after)}"
    if not _IS_CODE.search(core):
        return _escaped(word)
    fence, pad = "`" * (_longest_fence(core) + 1), " " * ("`" in core)
    return f"{_escaped(before)}{fence}{pad}{core}{pad}{fence}{_escaped(after)}"


def _parts(word: str) -> tuple[str, str, str]:
    """A word between the punctuation around it. It keeps the brackets that it opens.

    >>> _parts("(f(x)),")
    ('(', 'f(x)', '),')
    """
    core = word.lstrip("(\"'“‘")
    before, end, unopened = word[: len(word) - len(core)], len(core), core.count(")") - core.count("(")
    while end and (core[end - 1] in ".,;:!?\"'”’" or (core[end - 1] == ")" and unopened > 0)):
        end -= 1
        unopened -= core[end] == ")"
    return before, core[:end], core[end:]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _longest_fence(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
