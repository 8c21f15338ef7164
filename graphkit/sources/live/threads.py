"""Downloads one topic with all its posts. Discourse serves only the first 20 with the topic itself."""

from __future__ import annotations

from typing import Any
from urllib.parse import quote

import msgspec

from graphkit.exceptions import NotFound
from graphkit.sources.live.client import Client, Refused, Unavailable
from graphkit.text.urls import TopicPath

CHUNK = 20
TRIES = 3

Json = dict[str, Any]


class _Post(msgspec.Struct):
    id: int
    post_number: int


class _Stream(msgspec.Struct):
    posts: list[_Post]
    stream: list[int] | None = None
    lastId: int | None = None


class _Page(msgspec.Struct):
    post_stream: _Stream


class _Named(msgspec.Struct):
    id: int
    topic_id: int | None = None


def find_topic(client: Client, path: TopicPath) -> int:
    """The id of the topic at an address, which may give only a slug or the id of a post."""
    if path.topic_id:
        return path.topic_id
    page = f"/posts/{path.post_id}" if path.post_id else f"/t/{quote(path.slug or '-', safe='')}"
    try:
        found = client.get(f"{page}.json", _Named)
    except Refused:
        raise NotFound("The forum shows no topic at that address.") from None
    return found.topic_id or found.id


def whole_topic(client: Client, topic_id: int) -> Json:
    """The topic as Discourse serves it, but with every post in `post_stream.posts`.

    A post that does not come was deleted meanwhile, or the answer was faulty. Reading the topic again tells
    which. A post that is still listed after the last try stays in the `stream`, so that the gap shows.
    """
    posts: dict[int, Json] = {}
    for _ in range(TRIES):
        topic = _get(client, f"/t/{topic_id}.json")
        if topic.get("id") != topic_id:
            raise Unavailable(f"The forum answers for topic {topic_id} with another topic.")
        stream = topic["post_stream"]
        first = {post["id"]: post for post in stream["posts"]}
        if (listed := stream.get("stream")) is None:
            posts = first
            _add_by_number(client, topic_id, posts)
            listed = [stream["lastId"]] if stream.get("lastId") else []
        else:
            posts = {post_id: posts[post_id] for post_id in listed if post_id in posts} | first
            _add_by_id(client, topic_id, posts, listed)
        lacking = [post_id for post_id in listed if post_id not in posts]
        if posts and not lacking:
            break
    if not posts:
        raise Unavailable("The forum sends the topic without posts.")
    stream["posts"] = sorted(posts.values(), key=lambda post: post["post_number"])
    stream["stream"] = [post["id"] for post in stream["posts"]] + lacking
    return topic


def lacks_posts(topic: Json) -> bool:
    return len(topic["post_stream"]["stream"]) > len(topic["post_stream"]["posts"])


def _add_by_id(client: Client, topic_id: int, posts: dict[int, Json], stream: list[int]) -> None:
    """What an answer leaves out is asked for again, until one brings nothing."""
    lacking = [post_id for post_id in stream if post_id not in posts]
    for start in range(0, len(lacking), CHUNK):
        wanted = lacking[start : start + CHUNK]
        while wanted and (new := _new_posts(client, topic_id, posts, {"post_ids[]": wanted})):
            posts |= new
            wanted = [post_id for post_id in wanted if post_id not in new]


def _add_by_number(client: Client, topic_id: int, posts: dict[int, Json]) -> None:
    """A mega topic lists no ids, so it is walked from each last post to the ones after it."""
    new = dict(posts)
    while new:
        last = [*new.values()][-1]["post_number"]
        new = _new_posts(client, topic_id, posts, {"post_number": last, "asc": True})
        posts |= new


def _new_posts(client: Client, topic_id: int, known: dict[int, Json], params: Json) -> dict[int, Json]:
    page = _get(client, f"/t/{topic_id}/posts.json", params)
    return {post["id"]: post for post in page["post_stream"]["posts"] if post["id"] not in known}


def _get(client: Client, path: str, params: Json | None = None) -> Json:
    """A page with all its fields, once the few that this module reads are known to be there."""
    page = client.get(path, Json, params)
    try:
        msgspec.convert(page, _Page)
    except msgspec.ValidationError as error:
        raise Unavailable(f"{client.base_url}{path} is not what Discourse sends: {error}.") from None
    return page
