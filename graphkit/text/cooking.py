"""Turns a post that was saved as Markdown or as plain text into HTML like Discourse's `cooked`.

markdown-it-py is a port of the parser that Discourse uses. Added here are the forum's own parts: quotes and
other tags in square brackets, mentions and emoji.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_MARKDOWN = 200_000  # Characters. No forum takes a longer post, so it is read as plain text.

_IS_HTML = re.compile(r"<(?:p|div|aside|pre|h[1-6]|[ou]l|blockquote|details|table|hr|img|a|iframe)[\s>]")
_CLOSES = re.compile(r"</(?:p|div|aside|pre|h[1-6]|[ou]l|blockquote|details|table|a|iframe)>")
_IS_MARKDOWN = re.compile(
    r"^ {0,3}(?:```|~~~|> )|\[/(?:quote|code|details|poll|url)\]|\]\((?:https?:|upload:|/)"
    r"|(?<![\w*])\*\*\w[^*\n]{0,200}\*\*(?![\w*])",
    re.MULTILINE | re.IGNORECASE,
)
_BRACKETED = re.compile(
    r"(?P<kept>^ {0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$(?s:.*?)(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]+`"
    r"|(?<=\n\n)(?:(?: {4}|\t).*\n?)+)"
    r"|\[code(?:=[^\[\]\n]*)?\](?P<code>(?s:.*?))(?:\[/code\]|\Z)"
    r"|\[(?P<end>/)?(?P<tag>quote|details|spoiler|poll|url|img|wrap|grid|color|size|[bius])"
    r"(?P<value>[= ][^\[\]\n]{0,500})?\]",
    re.MULTILINE | re.IGNORECASE,
)
_KNOWN_TAG = re.compile(
    r"</?(?:a|aside|b|big|blockquote|br|code|d[dlt]|del|details|div|em|h[1-6r]|i|iframe|img|ins|kbd|li|mark"
    r"|[ou]l|p|pre|s|small|span|strike|strong|su[bp]|summary|table|t[dhr]|tbody|thead|u)[\s/>]",
    re.IGNORECASE,
)
_ANY_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# Not an e-mail address, a decorator, a package's scope or a variable of SQL.
_MENTION = re.compile(
    r"""(?<![\w/.`@&="'-])@((?>\w(?:[\w.-]{0,58}\w)?))(?![\w(/@]| ?=|\s+(?:def|class) \w+[(:])"""
)
_EMOJI = re.compile(r"(?<![\w:]):(?:[a-z][a-z0-9_]+|[+-]1|100):(?:t[2-6]:)?(?![\w:])")
_CAPTION = re.compile(r"^.{0,200}\d×\d+ [\d.]+ (?:Bytes|[KM]B)$", re.MULTILINE)
_WITH_ADDRESS = re.compile(r"(?:https?://|\bwww\.)\S{1,2000}")


def is_html(text: str) -> bool:
    """Whether a text begins and ends as the HTML of a post does. Markdown may hold some tags too."""
    return bool(_IS_HTML.match(text) and text.endswith(">") and _CLOSES.search(text))


def cook(text: str) -> str:
    """The HTML of a post in any of the three forms.

    Text that was stripped of its tags is not read as Markdown, which would spoil `__init__` or `<module>`.

    >>> cook("File <stdin>, in __init__"), cook("Set **this** first")
    ('<p>File &lt;stdin&gt;, in __init__</p>', '<p>Set <strong>this</strong> first</p>')
    """
    if is_html(text):
        return text
    return from_markdown(text) if _IS_MARKDOWN.search(text) else from_plain(text)


def from_plain(text: str) -> str:
    """Text with its addresses as links, and without the captions that are all that is left of images."""
    text = _CAPTION.sub("", text) if "×" in text else text
    return f"<p>{''.join(_linked(text))}</p>" if text else ""


def from_markdown(raw: str) -> str:
    """Discourse's Markdown as HTML.

    >>> from_markdown("@ada `@torch.jit`")
    '<p><a class="mention">@ada</a> <code>@torch.jit</code></p>'
    """
    if len(raw) > MAX_MARKDOWN:
        return from_plain(raw)
    return str(_parser().render(_without_brackets(raw.replace("\r\n", "\n")))).strip()


@cache
def _linkifier() -> LinkifyIt:
    return LinkifyIt(options={"fuzzy_email": False}).tlds(["com", "org", "net", "io", "edu", "gov"])


def _linked(text: str) -> Iterator[str]:
    """The search for an address's end is slow, so it is given only the words that begin like one."""
    at = 0
    for word in _WITH_ADDRESS.finditer(text):
        for found in _linkifier().match(word[0]) or ():
            yield _with_mentions(text[at : word.start() + found.index])
            yield f'<a href="{html.escape(found.url)}">{html.escape(found.raw)}</a>'
            at = word.start() + found.last_index
    yield _with_mentions(text[at:])


def _with_mentions(text: str) -> str:
    escaped = html.escape(text, quote=False)
    return _MENTION.sub(r'<a class="mention">@\1</a>', escaped) if "@" in text else escaped


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True, "xhtmlOut": False}).enable(["table", "strikethrough"])
    parser.add_render_rule("text", _render_text)
    parser.add_render_rule("image", _render_image)
    for kind in ("html_inline", "html_block"):
        parser.add_render_rule(kind, _render_html)
    parser.core.ruler.push("links", _mark_links)
    return parser


def _mark_links(state: Any) -> None:
    """Note the text in which no further link may begin, and the links to uploaded files."""
    for block in state.tokens:
        is_inside = False
        for token in block.children or ():
            if token.type in ("link_open", "link_close", "html_inline"):
                is_inside = token.type == "link_open" or token.content.startswith(("<a ", "<code"))
            token.meta["literal"] = is_inside
            if str(token.attrs.get("href")).startswith("upload:"):
                token.attrs = {"class": "attachment"}


def _render_text(renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    text = tokens[at].content
    if tokens[at].meta["literal"]:
        return html.escape(text.removesuffix("|attachment"), quote=False)
    return _EMOJI.sub(r'<img alt="\g<0>" class="emoji">', "".join(_linked(text)))


def _render_image(renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    """`![name|640x480](upload://x.png)` has no address that a browser could open."""
    name, source = tokens[at].content.partition("|")[0], str(tokens[at].attrs["src"])
    address = "" if source.startswith("upload:") else f' src="{html.escape(source)}"'
    return f'<img{address} alt="{html.escape(name)}">'


def _render_html(renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    """The forum drops the tags that it does not know, such as the `<module>` of a traceback."""
    return _ANY_TAG.sub(lambda tag: tag[0] if _KNOWN_TAG.match(tag[0]) else "", tokens[at].content)


def _without_brackets(raw: str) -> str:
    """Markdown with HTML for each pair of tags like `[quote]`. One without its partner is text: `x[i]`."""
    parts, at = list[str](), 0
    opened: dict[str, list[tuple[int, str]]] = {}
    for found in _BRACKETED.finditer(raw) if "[/" in raw else ():
        parts += [raw[at : found.start()], found[0]]
        at, tag = found.end(), (found["tag"] or "").lower()
        if found["code"] is not None:
            parts[-1] = _code(found["code"])
        elif tag and not found["end"]:
            opened.setdefault(tag, []).append((len(parts) - 1, (found["value"] or "")[1:].strip("\"'“” ")))
        elif opened.get(tag):
            start, value = opened[tag].pop()
            parts[start], parts[-1] = _pair(tag, value)
    return "".join(parts) + raw[at:]


def _code(code: str) -> str:
    escaped = html.escape(code.strip("\n"))
    return f"\n\n<pre><code>{escaped}</code></pre>\n\n" if "\n" in code else f"<code>{escaped}</code>"


def _pair(tag: str, value: str) -> tuple[str, str]:
    if tag == "quote":
        return f'\n\n<aside class="quote"{_source(value)}><blockquote>\n\n', "\n\n</blockquote></aside>\n\n"
    if tag == "url" and value:
        return f'<a href="{html.escape(value)}">', "</a>"
    if tag == "img":
        return "![](", ")"
    if tag == "details":
        return f"\n\n{value}\n\n", "\n\n"
    return ("\n\n", "\n\n") if tag in ("poll", "wrap", "grid") else ("", "")


def _source(value: str) -> str:
    """The attributes for `ada, post:2, topic:7`, or for `Ada L., post:2, topic:7, username:ada`."""
    stated = dict(re.findall(r",\s*(post|topic|username):\s*([^,]+)", value))
    stated.setdefault("username", value.partition(",")[0])
    return "".join(f' data-{key}="{html.escape(given.strip())}"' for key, given in stated.items() if given)
