"""The posts in a saved page's markup, as objects with the field names of Discourse's JSON."""

from __future__ import annotations

import re
from typing import Any

from bs4 import Tag

from graphkit.sources.discourse.page_addresses import Mirror
from graphkit.sources.discourse.records import SMALL_ACTION, WHISPER
from graphkit.sources.files.markup import Index

Post = dict[str, Any]

# What the web app draws into a post: other posts, counts of clicks and votes, and buttons.
_DECORATIONS = (
    ".embedded-posts",
    ".accepted-answer",
    ".accepted-answers",
    ".clicks",
    ".percentage",
    ".poll-voters",
    ".codeblock-button-wrapper",
    ".cooked-selection-barrier",
)


def post_tags(page: Index) -> list[Tag]:
    """The element around each post, in the markup of the web app, the crawler view or ArchiveDiscourse."""
    crawled = page.all(".crawler-post") or [
        tag.parent for tag in page.all(".creator") if tag.parent and tag.find_next_sibling(class_="post")
    ]
    return drawn_tags(page) or crawled or page.all(".post_container")


def drawn_tags(page: Index) -> list[Tag]:
    return [tag for tag in page.all("[data-post-id]") if tag.name == "article" or _is_action(tag)]


def read_post(tag: Tag, position: int, mirror: Mirror) -> Post | None:
    """None for an element that holds no post. `position` is the post's number if the page states none."""
    for decoration in Index(tag).all(*_DECORATIONS):
        decoration.extract()
    body = tag.find(class_="post_content") or tag.find(class_=["post", "cooked"])
    if not (body or _is_action(tag)):
        return None
    is_archived = "post_container" in _classes(tag)
    cooked = _cooked(body.extract(), mirror, is_archived=is_archived) if body else ""
    post = Index(tag)
    full_name, action = _beside_author(post)
    is_accepted = any(
        "acceptedAnswer" in str(frame.get("itemprop")) for frame in (tag, tag.parent) if frame
    ) or post.first(".accepted-text")
    states = _classes(tag) | _classes(tag.find_parent(class_="topic-post"))
    is_whisper = "whisper" in states or post.first(".whisper")
    return {
        "id": tag.get("data-post-id"),
        "post_number": str(position) if is_archived else _number(tag, post),
        "post_type": WHISPER if is_whisper else SMALL_ACTION if action or _is_action(tag) else None,
        "deleted": not states.isdisjoint({"deleted", "post--deleted"}),
        "hidden": not states.isdisjoint({"post-hidden", "post--hidden", "user-deleted"}),
        "cooked": cooked,
        "user_id": tag.get("data-user-id"),
        "username": _username(post),
        "name": full_name or post.value(".full-name"),
        "created_at": post.value("itemprop=datePublished", "datetime", "content")
        or post.value(".post-time", "datetime")
        or post.within(".creator").value("time", "datetime")
        or post.within(".post-date").value("[data-time]", "data-time"),
        "updated_at": post.value("itemprop=dateModified", "content", "datetime"),
        "like_count": None if is_archived else _likes(post),
        "accepted_answer": True if is_accepted else None,
        "link_counts": [
            {
                "url": mirror.restored(str(link["href"])),
                "internal": True,
                "reflection": True,
                "title": link.get_text(),
            }
            for link in post.within(".crawler-linkback-list").all("[href]")
        ],
    }


def _classes(tag: Tag | None) -> set[str]:
    return set(tag.get_attribute_list("class")) if tag else set()


def _is_action(tag: Tag) -> bool:
    return "small-action" in _classes(tag)


def _cooked(body: Tag, mirror: Mirror, *, is_archived: bool) -> str:
    inside = Index(body)
    for link in inside.all("[href]"):
        link["href"] = mirror.restored(str(link["href"]))
    for mention in inside.all(".mention") if is_archived else ():
        mention.name = "a"  # ArchiveDiscourse has no pages of people, and so unlinks their names.
    return body.decode_contents()


def _number(tag: Tag, post: Index) -> str | None:
    head = post.within(".crawler-post-meta", ".creator")
    found = (
        re.fullmatch(r"post_(\d+)", str(tag.get("id")))
        or re.search(r"(\d+)", head.value("itemprop=position") or "")
        or re.search(r"#(\d+)", post.value(".creator") or "")
    )
    return found[1] if found else None


def _username(post: Index) -> str | None:
    creator = post.within(".creator")
    return (
        creator.value("itemprop=name")
        or creator.value("itemprop=author")
        or creator.value("a")
        or post.within(".names").value("[data-user-card]", "data-user-card")
        or post.value(".user_name")
    )


def _beside_author(post: Index) -> tuple[str | None, bool]:
    """The full name in the crawler view's `ada (Ada L.) Closed`, and whether such a word follows it."""
    author = post.within(".creator").first("a")
    beside = (part.get_text() for part in author.next_siblings if isinstance(part, str)) if author else ()
    words = " ".join(" ".join(beside).split())
    name = re.match(r"\((.+)\)", words)
    return name[1] if name else None, any(map(str.isalpha, words[name.end() if name else 0 :]))


def _likes(post: Index) -> str:
    for counter in map(Index, post.all("itemprop=interactionStatistic")):
        if (counter.value("itemprop=interactionType", "content") or "").endswith("LikeAction"):
            return counter.value("itemprop=userInteractionCount", "content") or "0"
    for count in post.all("itemprop=interactionCount"):
        if likes := re.fullmatch(r"UserLikes:(\d+)", str(count.get("content"))):
            return likes[1]
    shown = re.match(r"\d+", post.value(".post-likes") or post.value(".like-count") or "")
    return shown[0] if shown else "0"
