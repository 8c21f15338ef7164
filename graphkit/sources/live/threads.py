"""Downloads one topic with all its posts. Discourse serves only the first 20 with the topic itself."""

from __future__ import annotations

from typing import Any

import msgspec

from graphkit.sources.live.client import Client, Unavailable

CHUNK = 20

Json = dict[str, Any]


class _Post(msgspec.Struct):
    id: int
    post_number: int


class _Stream(msgspec.Struct):
    posts: list[_Post]
    stream: list[int] | None = None


class _Page(msgspec.Struct):
    post_stream: _Stream


def whole_topic(client: Client, topic_id: int) -> Json:
    """The topic as Discourse serves it, but with every post in `post_stream.posts`."""
    topic = _get(client, f"/t/{topic_id}.json")
    if topic.get("id") != topic_id:
        raise Unavailable(f"The forum answers for topic {topic_id} with another topic.")
    stream = topic["post_stream"]
    posts = {post["id"]: post for post in stream["posts"]}
    if stream.get("stream") is None:
        _add_by_number(client, topic_id, posts)
    else:
        _add_by_id(client, topic_id, posts, stream["stream"])
    stream["posts"] = sorted(posts.values(), key=lambda post: post["post_number"])
    stream["stream"] = [post["id"] for post in stream["posts"]]
    return topic


def _add_by_id(client: Client, topic_id: int, posts: dict[int, Json], stream: list[int]) -> None:
    """What an answer leaves out is asked for again. What never comes was deleted meanwhile."""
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
