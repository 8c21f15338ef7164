"""Takes a post's HTML (Discourse's `cooked`) apart."""

from __future__ import annotations

import html
import re
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

MAX_NESTING = 2_000
QUOTE_OPENING = 60  # Characters kept of a quote, to find the post it came from.

_BLOCK_END = re.compile(r"<(?:br ?/?|/(?:p|div|li|t[rdh]|h\d|blockquote|pre|summary))>(?![\r\n])")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)[^<>]*>")
_PLAIN_TAG = re.compile(r'</?(?:p|br|code|strong|em|b|i|ul|ol|li|img|span)(?: [\w-]+="[^"]*")*>')
_NEVER_NESTED = frozenset({"br", "img", "hr", "p", "li", "td", "th", "tr", "wbr", "source", "input"})
_EMPTY_LINES = re.compile(r"\n\s*\n")
_NOT_PROSE = frozenset({"aside", "script", "style"})


class Quote(NamedTuple):
    """Where a quote says it came from, and how it begins."""

    topic_id: int | None
    post_number: int | None
    username: str | None
    opening: str


class Body(NamedTuple):
    """A post's own prose and code, and what it points to."""

    text: str
    code: str
    hrefs: list[str]
    mentions: list[str]
    quotes: list[Quote]


class TooDeep(ValueError):
    """The HTML nests so deeply that parsing it would take quadratic time."""


def read_body(cooked: str) -> Body:
    """Separate what the author wrote from quotes, link previews and image captions.

    A plain `<blockquote>` counts as the author's own, because that is how many people paste a log.

    >>> body = read_body('<p>Ask <a class="mention" href="/u/ada">@Ada</a>:</p><pre>x &lt; 1</pre>')
    >>> body.text, body.code, body.mentions
    ('Ask @Ada:', 'x < 1', ['Ada'])
    """
    cooked = cooked.replace("</p>\n<p>", "\n").replace("<br>\n", "\n")  # Most tags go at no cost.
    cooked = _PLAIN_TAG.sub("", _BLOCK_END.sub(lambda end: end[0] + "\n", cooked))
    if "<" not in cooked:  # Half of all posts have only tags that change nothing, and need no parser.
        return Body(_tidy(html.unescape(cooked)), "", [], [], [])

    _check_nesting(cooked)
    root = LexborHTMLParser(cooked).body
    body = Body("", "", [], [], [])
    if root is None:
        return body
    code: list[str] = []
    removed: list[LexborNode] = []
    waiting = [root]
    while waiting:  # A plain walk in document order, which takes half the time of CSS selectors.
        node = waiting.pop()
        tag = node.tag
        if tag == "pre":
            code.append(node.text().replace("\r\n", "\n").strip("\n"))
            removed.append(node)
        elif tag in _NOT_PROSE or (tag in ("div", "details") and _is_embed(node)):
            _read_embed(node, body)
            removed.append(node)
        else:
            if tag == "a":
                _read_anchor(node, body)
            waiting += [*node.iter()][::-1]
    for node in removed:
        node.decompose()
    return body._replace(text=_tidy(root.text()), code="\n\n".join(code))


def without_tags(cooked: str) -> Body:
    """All of a post as prose: the fallback for HTML that cannot be parsed."""
    return Body(_tidy(html.unescape(_TAG.sub(" ", cooked))), "", [], [], [])


def _read_anchor(node: LexborNode, body: Body) -> None:
    attributes = node.attributes
    classes, href = (attributes.get("class") or "").split(), attributes.get("href") or ""
    if "mention" in classes:
        name = node.text().strip().removeprefix("@") or unquote(href.rpartition("/")[2])
        body.mentions.extend([name] if name else [])
    elif href and not {"lightbox", "attachment", "anchor"}.intersection(classes):
        body.hrefs.append(href)


def _is_embed(node: LexborNode) -> bool:
    """Whether it is an image with its caption, a video, or the trimmed tail of an e-mail."""
    attributes = node.attributes
    classes = (attributes.get("class") or "").split()
    return "lightbox-wrapper" in classes or "elided" in classes or "data-video-id" in attributes


def _read_embed(node: LexborNode, body: Body) -> None:
    """Note the source of a quote, or the target of a link preview."""
    attributes = node.attributes
    classes = (attributes.get("class") or "").split()
    if "quote" in classes:
        quoted = next((child for child in node.iter() if child.tag == "blockquote"), None)
        opening = quoted.text().strip().partition("\n")[0][:QUOTE_OPENING] if quoted else ""
        topic_id, post_number = (_number(attributes.get(key)) for key in ("data-topic", "data-post"))
        body.quotes.append(Quote(topic_id, post_number, attributes.get("data-username"), opening))
    elif "onebox" in classes or "data-video-id" in attributes:
        if href := attributes.get("data-onebox-src"):
            body.hrefs.append(href)
        elif anchor := node.css_first("h3 a[href], h4 a[href]") or node.css_first("a[href]"):
            _read_anchor(anchor, body)


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 16 else None


def _tidy(text: str) -> str:
    return _EMPTY_LINES.sub("\n\n", text.replace("\r\n", "\n").replace("\0", "")).strip()


def _check_nesting(cooked: str) -> None:
    if cooked.count("<") <= MAX_NESTING:
        return
    depth = 0
    for closing, name in _TAG.findall(cooked):
        if name.lower() not in _NEVER_NESTED:
            depth = max(depth - 1, 0) if closing else depth + 1
            if depth > MAX_NESTING:
                raise TooDeep(f"its HTML nests more than {MAX_NESTING:,} deep")
