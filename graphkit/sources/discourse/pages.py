"""Saved topic pages, read with BeautifulSoup into objects with the field names of Discourse's JSON.

A page holds its posts in up to three forms: JSON for the web app, the markup that crawlers and readers
without JavaScript get, and the markup that the web app draws. The JSON says most, so it wins.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from bs4 import ParserRejectedMarkup, Tag

from graphkit.sources.discourse.page_addresses import Address, Mirror, without_wayback
from graphkit.sources.discourse.page_marks import shown_answers, structured_answers
from graphkit.sources.discourse.page_posts import Post, drawn_tags, post_tags, read_post
from graphkit.sources.files.markup import END, Index, page_text, parse_page

_POSTS_A_PAGE = 20
_CATEGORY_PATH = re.compile(r"\bc/(?:[^/]+/)*?(?:[^/]+/(\d+)|[^/]+)(?:/index\.html|\.html?|/)?$")
_TAG_PATH = re.compile(r"\btags?/")
_PRIVATE = {"archetype-private_message", "private_message"}


def page_values(file: str, data: bytes, complain: Callable[[str], None]) -> list[Any]:
    """The topics and category lists in a page."""
    html = without_wayback(page_text(data))
    try:
        soup = parse_page(html)
    except ParserRejectedMarkup:
        complain("the HTML cannot be parsed")
        return []
    page, mirror = Index(soup), Mirror(file, html)
    if drawn_tags(page) and page.first("noscript"):
        # The copy for readers without JavaScript marks no whisper, and may be of another topic.
        for fallback in page.all("noscript"):
            fallback.extract()
        page = Index(soup)
    tags, end = post_tags(page), page.first(END)
    state = _state(page, tags)
    cut = "</html" not in html[-4096:].lower() and (not end or bool(end.find_parent("div")))
    if cut and (tags or page.first("#topic-title") or "post_stream" in html):
        complain(f"line {len(html.splitlines())}: the page is cut off")
        tags = [tag for tag in tags if not tag.find(END)] if end else tags[:-1]

    address, values, known = mirror.address(page, _heading(page)), list(_embedded(page)), set()
    for value in values:
        with suppress(KeyError, TypeError):
            numbers = {str(post["post_number"]) for post in value["post_stream"]["posts"]}
            value["base_url"] = address.site
            # The web app keeps the data of the topic that was opened first while it draws others.
            known |= numbers if address.topic_id in (None, str(value["id"])) else set()
    marks = list(shown_answers(page))
    posts = [post for place, tag in enumerate(tags, 1) if (post := read_post(tag, place, mirror))]
    marks += structured_answers(page, posts)
    if None in marks and not (known or any(post["accepted_answer"] for post in posts)) and posts:
        complain("the page names an accepted answer, but not which post it is")
    posts = [post for post in posts if post["post_number"] not in known or post["deleted"]]
    if posts and not address.topic_id:
        complain("the page does not say which topic it is; save it as t/SLUG/ID.html")
    elif posts or (state and address.topic_id):
        values.append(_topic(page, address, posts, list(filter(None, marks)), cut=cut) | state)
    return values


def _heading(page: Index) -> Index:
    """An older page has only an `h1`, which may follow one with the forum's name."""
    main = page.first("#main-outlet")
    return Index(page.first("#topic-title", ".topic-title") or (main and main.h1) or page.first("h1"))


def _state(page: Index, tags: list[Tag]) -> dict[str, Any]:
    """What the web app shows of a topic that is not public. Lists of other topics have such classes too."""
    frames = [*page.all("body"), *(frame for tag in tags[-1:] for frame in tag.parents)]
    classes = {name for frame in frames for name in frame.get_attribute_list("class")}
    if classes & _PRIVATE or _heading(page).first(".private-message-glyph", ".private-message-glyph-wrapper"):
        return {"archetype": "private_message"}
    return {"deleted": True} if "deleted-topic" in classes else {}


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


def _topic(
    page: Index, address: Address, posts: list[Post], marks: list[str], *, cut: bool
) -> dict[str, Any]:
    heading = _heading(page)
    next_page = re.search(r"page(?:=|%3D)(\d{1,6})", page.value("rel=next", "href") or "")
    accepted = [{"post_number": number} for number in dict.fromkeys(marks)]
    before = max(0, int(next_page[1]) - 2) * _POSTS_A_PAGE if next_page else 0
    old_tags = [tag for tag in page.within(".tags-list").all("a") if _TAG_PATH.search(str(tag.get("href")))]
    return {
        **address._asdict(),
        "title": page.value("itemprop=headline", "content")
        or heading.value(".fancy-title")
        or heading.within("h1").value("a")
        or heading.value("h1")
        or heading.value("a")
        or page.value(".topic-title")
        or page.value("h1"),
        "category": _category(page),
        "tags": [tag.get_text(strip=True) for tag in heading.all(".discourse-tag") or old_tags],
        **({"accepted_answers": accepted} if accepted else {}),  # A page may simply not show its marks.
        "posts_count": before + len(posts) + 1 if next_page or cut else None,  # At least so many.
        "posts": posts,
    }


def _category(page: Index) -> dict[str, Any] | None:
    """The last link to a category under the title, since a subcategory follows its parent."""
    for link in reversed(_heading(page).all("[href]") + page.within("#breadcrumbs").all("[href]")):
        path = _CATEGORY_PATH.search(str(link["href"]))
        if not link.find_parent("h1") and (path or link.find(class_="category-name")):
            name = link.find(class_=["category-name", "badge-category__name"]) or link
            return {"id": path and path[1], "name": name.get_text(strip=True)}
    section = page.value("itemprop=articleSection", "content")
    return {"name": section} if section else None


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return None
