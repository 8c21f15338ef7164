"""Takes a post's HTML (Discourse's `cooked`) apart."""

from __future__ import annotations

import html
import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from graphkit.text.blocks import Block, pack

MAX_NESTING = 2_000
QUOTE_OPENING = 60  # Characters kept of a quote, to find the post it came from.

_BLOCK_END = re.compile(r"<(?:br ?/?|/(?:p|div|li|t[rdh]|h\d|blockquote|pre|summary))>(?![\r\n])")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)[^<>]*>")
_PLAIN_TAG = re.compile(r'</?(?:p|br|code|strong|em|b|i|ul|ol|li|span)(?: [\w-]+="[^"]*")*>')
_EMOJI = re.compile(r'<img [^<>]*class="emoji[^<>]*>')
_DESCRIPTION = re.compile(r' alt="([^"]*)"')
_NEVER_NESTED = frozenset({"br", "img", "hr", "p", "li", "td", "th", "tr", "wbr", "source", "input"})
_EMPTY_LINES = re.compile(r"\n\s*\n")
_NOT_PROSE = frozenset({"pre", "aside", "img", "iframe", "video", "audio", "script", "style"})
_EMBEDS = frozenset(
    {"lightbox-wrapper", "large-image-placeholder", "imgur-album", "lazyYT", "chat-transcript", "elided"}
)
# Words that the forum adds to what the author wrote: counts of votes, buttons, icons and arrows.
_WIDGET_TAGS = frozenset({"svg", "button", "select", "noscript", "template"})
_WIDGETS = frozenset({"poll-info", "poll-buttons", "footnote-backref", "quote-controls", "policy-footer"})
_GAP = "\ufdd0"  # Stands in the prose where another block was. Unicode keeps it for such private use.
_PREVIEW_LENGTH = 300


class Quote(NamedTuple):
    """Where a quote says it came from, and how it begins."""

    topic_id: int | None
    post_number: int | None
    username: str | None
    opening: str


class Body(NamedTuple):
    """A post's blocks, as `blocks.pack` stores them, and what it points to."""

    text: str
    code: str
    layout: str | None
    hrefs: list[str]
    mentions: list[str]
    quotes: list[Quote]

    @classmethod
    def of_prose(cls, text: str = "") -> Body:
        return cls(text, "", None, [], [], [])


class TooDeep(ValueError):
    """The HTML nests so deeply that parsing it would take quadratic time."""


def read_body(cooked: str) -> Body:
    """Separate what the author wrote from quotes, link previews and images, and note their order.

    A plain `<blockquote>` counts as the author's own, because that is how many people paste a log.

    >>> body = read_body('<p>Ask <a class="mention" href="/u/ada">@Ada</a>:</p><pre>x &lt; 1</pre>')
    >>> body.text, body.code, body.mentions
    ('Ask @Ada:', 'x < 1', ['Ada'])
    """
    plain = cooked.replace("</p>\n<p>", "\n").replace("<br>\n", "\n")  # Most tags go at no cost.
    plain = _PLAIN_TAG.sub("", _BLOCK_END.sub(lambda end: end[0] + "\n", _EMOJI.sub("", plain)))
    if "<" not in plain:  # Half of all posts have only tags that change nothing, and need no parser.
        text = _tidy(html.unescape(plain))
        return Body.of_prose(text) if text else Body(*pack(_emoji(cooked)), [], [], [])

    _check_nesting(plain)
    root, reader = LexborHTMLParser(plain.replace(_GAP, "")).body, _Reader()
    blocks = [] if root is None else reader.blocks(root)
    return Body(*pack(blocks), reader.hrefs, reader.mentions, reader.quotes)


def without_tags(cooked: str) -> Body:
    """All of a post as prose: the fallback for HTML that cannot be parsed."""
    return Body.of_prose(_tidy(html.unescape(_TAG.sub(" ", cooked))))


class _Reader:
    """Walks one post, and collects what it points to on the way."""

    def __init__(self) -> None:
        self.hrefs: list[str] = []
        self.mentions: list[str] = []
        self.quotes: list[Quote] = []

    def blocks(self, root: LexborNode) -> list[Block]:
        embeds: list[tuple[LexborNode, Block | None]] = []
        links = defaultdict(list)  # By the stretch of prose that they stand in.
        waiting, widgets = [root], []
        while waiting:  # A plain walk in document order, which takes half the time of CSS selectors.
            node = waiting.pop()
            tag = node.tag
            if tag in _WIDGET_TAGS or (tag in ("div", "a") and not _WIDGETS.isdisjoint(_classes(node))):
                widgets.append(node)
                continue
            if tag in _NOT_PROSE or (tag in ("div", "details") and _is_embed(node)):
                embeds.append((node, self._embed(node)))
                continue
            if tag == "a" and (link := self._anchor(node)):
                links[len(embeds)].append(link)
            waiting += [*node.iter()][::-1]
        for node in widgets:
            node.remove()
        for node, _ in embeds:
            node.replace_with(_GAP)

        blocks = []
        after = [*(block for _, block in embeds), None]
        for number, prose in enumerate(root.text().split(_GAP, len(embeds))):
            if text := _tidy(prose):
                blocks.append(Block("prose", text, links=tuple(links[number])))
            blocks += filter(None, [after[number]])
        return blocks

    def _anchor(self, node: LexborNode) -> tuple[str, str] | None:
        """Note a mention or a link. If the link's words hide its address, return both."""
        words, classes, href = node.text().strip(), _classes(node), node.attributes.get("href") or ""
        if "mention" in classes:
            name = words.removeprefix("@") or unquote(href.rpartition("/")[2])
            self.mentions.extend([name] if name else [])
            return None
        if href and not {"lightbox", "attachment", "anchor"}.intersection(classes):
            self.hrefs.append(href)
        return (words, href) if words and href and not href.rstrip("/").endswith(words.rstrip("/")) else None

    def _embed(self, node: LexborNode) -> Block | None:
        attributes, classes = node.attributes, _classes(node)
        if node.tag == "pre":
            code = node.text().replace("\r\n", "\n").strip("\n")
            return Block("code", code) if code else None
        if "quote" in classes:
            return self._quote(node)
        if "chat-transcript" in classes:
            said = "\n".join(message.text() for message in node.css(".chat-transcript-messages"))
            return Block("quote", _tidy(said), author=attributes.get("data-username"))
        if video := attributes.get("data-youtube-id"):
            title = attributes.get("data-youtube-title")
            return Block("preview", url=f"https://www.youtube.com/watch?v={video}", title=title)
        if "onebox" in classes or "large-image-placeholder" in classes or "data-video-id" in attributes:
            return self._preview(node)
        if node.tag in ("iframe", "video", "audio"):
            return Block("preview", url=(node.css_first("source") or node).attributes.get("src"))
        image = (
            node if node.tag == "img" else node.css_first("img") if "lightbox-wrapper" in classes else None
        )
        if image is None:
            return None
        return Block("image", image.attributes.get("alt") or "", image.attributes.get("src"))

    def _quote(self, node: LexborNode) -> Block:
        attributes, children = node.attributes, {child.tag: child for child in node.iter()}
        text = _tidy(children["blockquote"].text()) if "blockquote" in children else ""
        topic_id, post_number = (_number(attributes.get(key)) for key in ("data-topic", "data-post"))
        author = attributes.get("data-username")
        self.quotes.append(Quote(topic_id, post_number, author, text.partition("\n")[0][:QUOTE_OPENING]))
        source = children["div"].css_first("a[href]") if "div" in children else None
        if source is None:
            return Block("quote", text, author=author)
        return Block("quote", text, source.attributes["href"], source.text().strip(), author)

    def _preview(self, node: LexborNode) -> Block:
        attributes, heading = node.attributes, node.css_first("h3, h4")
        anchor = node.css_first("h3 a[href], h4 a[href]") or node.css_first("a[href]")
        if url := attributes.get("data-onebox-src"):
            self.hrefs.append(url)
        elif anchor:
            self._anchor(anchor)
            url = anchor.attributes["href"]
        title = " ".join(heading.text().split()) if heading else attributes.get("data-video-title")
        article = node.css_first("article")
        summary = " ".join(article.text().split()).removeprefix(title or "").strip() if article else ""
        return Block(
            "preview", summary[:_PREVIEW_LENGTH] + "…" * (len(summary) > _PREVIEW_LENGTH), url, title
        )


def _is_embed(node: LexborNode) -> bool:
    """Whether it is an image with its caption, a video, a quoted chat, or the trimmed tail of an e-mail."""
    return not _EMBEDS.isdisjoint(_classes(node)) or "data-video-id" in node.attributes


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _emoji(cooked: str) -> list[Block]:
    """What a post of nothing but emoji shows."""
    names = [name for emoji in _EMOJI.findall(cooked) for name in _DESCRIPTION.findall(emoji)]
    return [Block("image", html.unescape(" ".join(names)))] if names else []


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
