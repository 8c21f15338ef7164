"""Saved topic pages, read with BeautifulSoup into objects with the field names of Discourse's JSON.

A page holds its posts in up to three forms: JSON for the web app, the markup that crawlers and readers
without JavaScript get, and the markup that the web app draws. The JSON says most, so it wins.
"""

from __future__ import annotations

import email
import json
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup, Comment, ParserRejectedMarkup, Tag, XMLParsedAsHTMLWarning
from bs4.dammit import EncodingDetector

from graphkit.sources.sites import topic_address
from graphkit.sources.streams import as_text

_POSTS_A_PAGE = 20
_END = "graphkit-end"
_POSTS = "div.crawler-post:not([role=navigation]), article[data-post-id]"
_DECORATION = "aside.accepted-answer, .badge.clicks, .codeblock-button-wrapper, .cooked-selection-barrier"


def page_values(file: str, data: bytes, complain: Callable[[str], None]) -> list[Any]:
    """The topics and category lists in a page."""
    html = _html(data)
    try:
        with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
            # Where the page is cut off, the marker lands inside whatever was left open.
            page = BeautifulSoup(f"{html}\"'><{_END}>", "html.parser", store_line_numbers=False)
    except ParserRejectedMarkup:
        complain("the HTML cannot be parsed")
        return []
    values = list(_embedded(page))
    posts = page.select(_POSTS)
    end = page.find(_END)
    if "</html" not in html[-4096:].lower() and (not end or end.find_parent("div")):
        if posts or page.select_one("#topic-title") or "post_stream" in html:
            complain(f"line {html.count(chr(10)) + 1}: the page is cut off")
        whole = [post for post in posts if not post.find(_END)] if end else posts[:-1]
        return values + _topic(file, page, whole, values, complain, cut=True)
    return values + _topic(file, page, posts, values, complain, cut=False)


def _html(data: bytes) -> str:
    if not data.lstrip().startswith(b"<"):  # A browser's single-file form, MHTML.
        parts = (
            part for part in email.message_from_bytes(data).walk() if part.get_content_subtype() == "html"
        )
        payload = next((part.get_payload(decode=True) for part in parts), None)
        data = payload if isinstance(payload, bytes) else data
    with suppress(UnicodeDecodeError):
        return data.decode()
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or "utf-8"
    with suppress(LookupError, ValueError):
        if not declared.startswith(("utf", "iso-8859-1")):
            return data.decode(declared)
    return as_text(data)


def _embedded(page: BeautifulSoup) -> Iterator[Any]:
    """The web app's preloaded topic and categories, or JSON that a browser showed as a page."""
    preloaded = _json(
        _value(page, "#data-preloaded", "data-preloaded") or _value(page, "script#data-preloaded")
    )
    stores = preloaded if isinstance(preloaded, dict) else {}
    for script in page.select("script:not([src])"):
        for key, rest in re.findall(r'PreloadStore\.store\("(\w+)", ?(\{.*\})\);', script.get_text()):
            stores[key] = rest
    for key, value in stores.items():
        if key == "site" or re.fullmatch(r"topic_\d+", key):
            yield _json(value) if isinstance(value, str) else value
    yield _json(_value(page, "body > pre"))


def _topic(
    file: str,
    page: BeautifulSoup,
    tags: list[Tag],
    embedded: list[Any],
    complain: Callable[[str], None],
    *,
    cut: bool,
) -> list[Any]:
    """The topic in the page's markup, with the posts that the embedded JSON lacks."""
    site, topic_id, slug = _address(file, page)
    known = set()
    for value in embedded:
        with suppress(KeyError, TypeError):
            known |= {str(post["post_number"]) for post in value["post_stream"]["posts"]}
            value["base_url"] = site
    posts = [
        post for post in map(_post, tags) if post["cooked"] is not None and post["post_number"] not in known
    ]
    if not posts:
        return []
    if not topic_id:
        complain("the page does not say which topic it is; save it as t/SLUG/ID.html")
        return []
    category = (page.select("#topic-title a[href*='c/'], .topic-category a[href*='c/']") or [None])[-1]
    category_id = category and re.search(r"\bc/(?:[^/]+/)+(\d+)(?:\.html?|/)?$", str(category["href"]))
    next_page = re.search(r"page=(\d{1,6})", _value(page, "[rel=next][href]", "href") or "")
    before = (int(next_page[1]) - 2) * _POSTS_A_PAGE if next_page else 0
    topic = {
        "topic_id": topic_id,
        "base_url": site,
        "title": _value(page, "[itemprop=headline]", "content") or _value(page, "#topic-title h1 a, h1 a"),
        "slug": slug,
        "category_id": category_id and category_id[1],
        "category_name": category and category.get_text(" ", strip=True),
        "tags": [tag.get_text(strip=True) for tag in page.select("#topic-title .discourse-tag")],
        "accepted_answers": [{"post_number": number} for number in _accepted(page)],
        "posts_count": before + len(posts) + 1 if next_page or cut else None,  # At least so many.
        "posts": posts,
    }
    return [topic]


def _address(file: str, page: BeautifulSoup) -> tuple[str | None, str | None, str | None]:
    """The base URL, topic id and slug. Mirrors rewrite links, so each may come from a different place."""
    saved_from = page.find(string=lambda text: isinstance(text, Comment) and "saved from url=" in text)
    own = [
        _value(page, "link[rel=canonical]", "href"),
        _value(page, "meta[property='og:url']", "content"),
        saved_from and saved_from.partition(")")[2].strip(),
        _value(page, "#topic-title h1 a, h1 a", "href"),
        _value(page, "[itemprop=mainEntityOfPage]", "href"),
        "/" + file.replace("\\", "/"),
    ]
    paths = (re.search(r"/t/(?:(?!\d+/)([^/?#]+)/)?(\d{1,10})(?![^/?#.])", url or "") for url in own)
    slug, topic_id = next((path.groups() for path in paths if path), (None, None))
    topic_id = topic_id or _value(page, "#topic[data-topic-id], h1[data-topic-id]", "data-topic-id")
    site = next((address[0] for address in map(topic_address, own) if address), None)
    if not site and (tag := re.match(r"https?://[\w.:-]+", _value(page, "a.discourse-tag", "href") or "")):
        site = tag[0]
    if not site and (address := topic_address(_value(page, ".crawler-linkback-list a", "href"))):
        site = address[0]
    return site, topic_id, slug


def _post(tag: Tag) -> dict[str, Any]:
    body = tag.select_one(".post, .cooked")
    cooked = None
    if body:
        for decoration in body.extract().select(_DECORATION):
            decoration.extract()
        cooked = body.decode_contents()
    number = re.fullmatch(r"post_(\d+)", str(tag.get("id"))) or re.search(
        r"(\d+)", _value(tag, ".crawler-post-meta [itemprop=position]") or ""
    )
    likes = _value(tag, "[content$=LikeAction] + [itemprop=userInteractionCount]", "content")
    shown_likes = re.match(r"\d+", _value(tag, ".post-likes, .like-count") or "")
    modified = _value(tag, "[itemprop=dateModified]", "content", "datetime")
    return {
        "id": tag.get("data-post-id"),
        "post_number": number and number[1],
        "cooked": cooked,
        "user_id": tag.get("data-user-id"),
        "username": _value(tag, ".creator [itemprop=name]")
        or _value(tag, ".topic-meta-data [data-user-card]", "data-user-card"),
        "name": _display_name(tag),
        "created_at": _value(tag, "[itemprop=datePublished]", "datetime", "content")
        or _value(tag, "time.post-time", "datetime")
        or _value(tag, ".post-date [data-time]", "data-time"),
        "updated_at": modified,
        "like_count": likes or (shown_likes[0] if shown_likes else 0),
        "accepted_answer": "acceptedAnswer" in str(tag.get("itemprop"))
        or bool(tag.select_one(".accepted-text")),
        "link_counts": [
            {"url": link["href"], "internal": True, "reflection": True, "title": link.get_text()}
            for link in tag.select(".crawler-linkback-list a[href]")
        ],
    }


def _display_name(post: Tag) -> str | None:
    in_brackets = re.search(r"\((.+)\)$", _value(post, ".creator") or "")
    return in_brackets[1] if in_brackets else _value(post, ".names .full-name")


def _accepted(page: BeautifulSoup) -> Iterator[str]:
    """Post numbers from the solved plugin's structured data."""
    for script in page.select("script[type='application/ld+json']"):
        with suppress(KeyError, TypeError):
            answers = _json(script.get_text())["mainEntity"]["acceptedAnswer"]
            for answer in answers if isinstance(answers, list) else [answers]:
                yield from re.findall(r"/\d+/(\d+)/?$", answer["url"])


def _value(root: Tag, selector: str, *attributes: str) -> str | None:
    """The first of these attributes of the first match or, with none named, its text."""
    found = root.select_one(selector)
    if not found:
        return None
    values = [found.get(name) for name in attributes] or [found.get_text()]
    return next((str(value).strip() for value in values if value), None)


def _json(text: str | None) -> Any:
    try:
        return json.loads(text or "")
    except ValueError:
        return None
