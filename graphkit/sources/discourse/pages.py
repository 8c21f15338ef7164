"""Saved topic pages, read with BeautifulSoup into objects with the field names of Discourse's JSON.

A page holds its posts in up to three forms: JSON for the web app, the markup that crawlers and readers
without JavaScript get, and the markup that the web app draws. The JSON says most, so it wins.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bs4 import ParserRejectedMarkup, Tag

from graphkit.sources.discourse.addresses import site_of_url
from graphkit.sources.files.markup import END, Index, page_text, parse_page
from graphkit.text import urls

_POSTS_A_PAGE = 20
_DECORATIONS = (".accepted-answer", ".clicks", ".codeblock-button-wrapper", ".cooked-selection-barrier")
_CATEGORY_PATH = re.compile(r"\bc/(?:[^/]+/)+(\d+)(?:\.html?|/)?$")


class _Address(NamedTuple):
    site: str | None
    topic_id: str | None
    slug: str | None


def page_values(file: str, data: bytes, complain: Callable[[str], None]) -> list[Any]:
    """The topics and category lists in a page."""
    html = page_text(data)
    try:
        soup = parse_page(html)
    except ParserRejectedMarkup:
        complain("the HTML cannot be parsed")
        return []
    page = Index(soup)
    tags = page.all(".crawler-post") + [tag for tag in page.all("[data-post-id]") if tag.name == "article"]
    end = page.first(END)
    cut = "</html" not in html[-4096:].lower() and (not end or bool(end.find_parent("div")))
    if cut and (tags or page.first("#topic-title") or "post_stream" in html):
        complain(f"line {len(html.splitlines())}: the page is cut off")
        tags = [tag for tag in tags if not tag.find(END)] if end else tags[:-1]

    address, values, known = _address(file, html, page), list(_embedded(page)), set()
    for value in values:
        with suppress(KeyError, TypeError):
            known |= {str(post["post_number"]) for post in value["post_stream"]["posts"]}
            value["base_url"] = address.site
    posts = [post for post in map(_post, tags) if post and post["post_number"] not in known]
    if posts and not address.topic_id:
        complain("the page does not say which topic it is; save it as t/SLUG/ID.html")
    elif posts:
        values.append(_topic(page, address, posts, cut=cut))
    return values


def _address(file: str, html: str, page: Index) -> _Address:
    """Mirrors rewrite links, so the site and the topic may each come from a different place."""
    saved_from = re.search(r"<!-- saved from url=\(\d+\)(\S+)", html[:4096])
    own = [
        page.value("rel=canonical", "href"),
        page.value("property=og:url", "content"),
        saved_from and saved_from[1],
        _heading(page).value("a", "href"),
        page.value("itemprop=mainEntityOfPage", "href"),
        "/" + file.replace("\\", "/"),
    ]
    paths = (found[1] for url in own if url and (found := urls.topic_address(url)))
    slug, topic_id = next(((path.slug, str(path.topic_id)) for path in paths), (None, None))
    tag_host = re.match(r"https?://[\w.:-]+", page.value(".discourse-tag", "href") or "")
    site = next(filter(None, map(site_of_url, [*own, tag_host and tag_host[0]])), None)
    return _Address(site, topic_id or page.value("#topic", "data-topic-id"), slug)


def _heading(page: Index) -> Index:
    return page.within("#topic-title", "h1")


def _embedded(page: Index) -> Iterator[Any]:
    """The web app's preloaded topic and categories, or JSON that a browser showed as a page."""
    holder = page.first("#data-preloaded")
    preloaded = holder and _json(str(holder.get("data-preloaded") or holder.get_text()))
    stores = preloaded if isinstance(preloaded, dict) else {}
    for script in page.all("script"):
        stores.update(re.findall(r'PreloadStore\.store\("(\w+)", ?(\{.*\})\);', script.get_text()))
    for key, value in stores.items():
        if key == "site" or re.fullmatch(r"topic_\d+", key):
            yield _json(value) if isinstance(value, str) else value
    if (shown := page.first("pre")) and shown.parent and shown.parent.name == "body":
        yield _json(shown.get_text())


def _topic(page: Index, address: _Address, posts: list[dict[str, Any]], *, cut: bool) -> dict[str, Any]:
    heading = _heading(page)
    paths = [(link, _CATEGORY_PATH.search(str(link["href"]))) for link in heading.all("[href]")]
    categories = [{"id": path[1], "name": link.get_text(strip=True)} for link, path in paths if path]
    next_page = re.search(r"page=(\d{1,6})", page.value("rel=next", "href") or "")
    accepted = [{"post_number": number} for number in _accepted(page)]
    before = max(0, int(next_page[1]) - 2) * _POSTS_A_PAGE if next_page else 0
    return {
        **address._asdict(),
        "title": page.value("itemprop=headline", "content") or heading.value("a") or page.value("h1"),
        "category": categories[-1] if categories else None,  # A subcategory follows its parent.
        "tags": [tag.get_text(strip=True) for tag in heading.all(".discourse-tag")],
        **({"accepted_answers": accepted} if accepted else {}),  # A page may simply not show its marks.
        "posts_count": before + len(posts) + 1 if next_page or cut else None,  # At least so many.
        "posts": posts,
    }


def _accepted(page: Index) -> Iterator[str]:
    """Post numbers in the solved plugin's structured data."""
    for script in page.all("script"):
        with suppress(KeyError, TypeError):
            answers = _json(script.get_text())["mainEntity"]["acceptedAnswer"]
            for answer in answers if isinstance(answers, list) else [answers]:
                yield from re.findall(r"/\d+/(\d+)/?$", answer["url"])


def _post(tag: Tag) -> dict[str, Any] | None:
    body = tag.find(class_=["post", "cooked"])
    if not body:
        return None
    for decoration in Index(body.extract()).all(*_DECORATIONS):
        decoration.extract()
    post = Index(tag)
    number = re.fullmatch(r"post_(\d+)", str(tag.get("id")))
    position = re.search(r"\d+", post.within(".crawler-post-meta").value("itemprop=position") or "")
    is_accepted = "acceptedAnswer" in str(tag.get("itemprop")) or post.first(".accepted-text")
    full_name = re.search(r"\((.+)\)$", post.value(".creator") or "")
    return {
        "id": tag.get("data-post-id"),
        "post_number": number[1] if number else position and position[0],
        "cooked": body.decode_contents(),
        "user_id": tag.get("data-user-id"),
        "username": post.within(".creator").value("itemprop=name")
        or post.within(".names").value("[data-user-card]", "data-user-card"),
        "name": full_name[1] if full_name else post.value(".full-name"),
        "created_at": post.value("itemprop=datePublished", "datetime", "content")
        or post.value(".post-time", "datetime")
        or post.within(".post-date").value("[data-time]", "data-time"),
        "updated_at": post.value("itemprop=dateModified", "content", "datetime"),
        "like_count": _likes(post),
        "accepted_answer": True if is_accepted else None,
        "link_counts": [
            {"url": link["href"], "internal": True, "reflection": True, "title": link.get_text()}
            for link in post.within(".crawler-linkback-list").all("[href]")
        ],
    }


def _likes(post: Index) -> str:
    for counter in map(Index, post.all("itemprop=interactionStatistic")):
        if (counter.value("itemprop=interactionType", "content") or "").endswith("LikeAction"):
            return counter.value("itemprop=userInteractionCount", "content") or "0"
    shown = re.match(r"\d+", post.value(".post-likes") or post.value(".like-count") or "")
    return shown[0] if shown else "0"


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return None
