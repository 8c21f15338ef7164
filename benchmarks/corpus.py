"""Reads a JSON Lines forum for the benchmarks, independently of graphkit, and makes altered copies of it."""

from __future__ import annotations

import json
import lzma
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import graphkit

Topic = Post = dict[str, Any]

TOPIC_HREF = re.compile(
    r'href="(?:https?://(?P<host>[^/"]+))?/t/(?:(?P<slug>[^/"]*[^\d/"][^/"]*)/)?(?P<id>\d+)'
)
_MARKS = {"accepted_answer", "accepted_answers"}


def read(path: Path) -> list[Topic]:
    """The topics of a plain or .xz file, oldest first."""
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        topics = [topic for topic in map(json.loads, lines) if topic["post_stream"]["posts"]]
    return sorted(topics, key=lambda topic: (topic["created_at"] or "", topic["id"]))


def posts(topic: Topic) -> list[Post]:
    return [post for post in topic["post_stream"]["posts"] if post.get("post_type", 1) <= 2]


def with_posts(topic: Topic, kept: Iterable[Post], marks: bool = True) -> Topic:
    """The topic with only these posts, no link counts, and its solved marks only if `marks`."""
    dropped = {"link_counts"} if marks else {"link_counts", *_MARKS}
    thread = [{key: value for key, value in post.items() if key not in dropped} for post in kept]
    facts = {key: value for key, value in topic.items() if key not in dropped}
    return facts | {"posts_count": len(thread), "post_stream": {"posts": thread}}


def unlinked(cooked: str) -> str:
    """A post's HTML without its quotes, previews and links to topics."""
    cooked = re.sub(r"(?s)<aside\b.*?</aside>", " ", cooked)
    return re.sub(r'(?s)<a\b[^>]*href="[^"]*/t/[^"]*".*?</a>', " ", cooked)


def host(topics: list[Topic]) -> str:
    """The host at which the forum's links most often name its own topics."""
    own = {(topic.get("slug"), str(topic["id"])) for topic in topics}
    links = (
        link for topic in topics for post in posts(topic) for link in TOPIC_HREF.finditer(post["cooked"])
    )
    hosts = Counter(link["host"] for link in links if link["host"] and (link["slug"], link["id"]) in own)
    return max(hosts, key=hosts.get, default="forum.example")


def linked_topics(some: Iterable[Post], site: str) -> set[int]:
    links = (link for post in some for link in TOPIC_HREF.finditer(post["cooked"]))
    return {int(link["id"]) for link in links if link["host"] in (None, site)}


@contextmanager
def graph_of(topics: Iterable[Topic], site: str = "forum.example") -> Iterator[graphkit.Graph]:
    """A throwaway graph of these topics."""
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "topics.jsonl")
        with dump.open("w", encoding="utf-8") as lines:
            lines.writelines(json.dumps(topic) + "\n" for topic in topics)
        yield graphkit.build(dump, Path(folder, "graph"), base_url=site)
