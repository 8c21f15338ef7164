"""The lenient path: finding topics, posts and category names in JSON of any shape."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from graphkit.sources.discourse.addresses import site_of_avatars
from graphkit.sources.discourse.api_json import served_topic
from graphkit.sources.discourse.fields import Fields, has_text, post_number, topic_id
from graphkit.sources.discourse.from_fields import post_record, topic_record
from graphkit.sources.discourse.layouts import (
    NUMBER_NAMES,
    POST_LISTS,
    REPLY_LISTS,
    TEXT_NAMES,
    TOPIC_ID_NAMES,
    describes_topic,
    listed,
    unread_rows,
)
from graphkit.sources.discourse.records import CategoryRecord, TopicRecord
from graphkit.sources.files import limits
from graphkit.sources.files.values import nested, ordinal, whole_number

# Keys under which Discourse previews other topics and posts, or lists private messages.
_PASSED_OVER = {
    "privateposts",
    "suggestedtopics",
    "relatedtopics",
    "acceptedanswer",
    "acceptedanswers",
    "useractions",
    "topiclist",
}
_ERROR_NAMES = ("errors", "error_type", "error")
_TOPIC_ONLY = {"id", "likecount", "likes", "accepted", "acceptedanswer", "updatedat", *REPLY_LISTS}


class RecordFinder:
    """Collects what the values given to `search` hold."""

    def __init__(self, day_first: bool | None) -> None:
        self.topics: list[TopicRecord] = []
        self.categories: set[CategoryRecord] = set()
        self.site: str | None = None  # As stated outside any topic.
        self.complaints: list[str] = []
        self.doubts: list[str] = []  # Complaints that count only in a file that has posts.
        self.unread: str | None = None  # Why the first rows that look like posts were not read.
        self.other = "other JSON"  # What the values are, if they hold nothing.
        self._day_first = day_first

    def search(self, value: object, site: str | None = None, depth: int = 0) -> None:
        if not isinstance(value, dict | list):
            return
        if depth > limits.WRAPPER_DEPTH:
            self.complaints.append(f"JSON nested over {limits.WRAPPER_DEPTH} levels deep, which is the limit")
        elif isinstance(value, list):
            for element in value:
                self.search(element, site, depth + 1)
        elif "post_stream" in value and (topic := served_topic(value)):
            topic.site = site or topic.site
            self.topics.append(topic)
        else:
            self._search_object(Fields(value, self.complaints.append, self._day_first), site, depth)

    def _search_object(self, fields: Fields, site: str | None, depth: int) -> None:
        site = fields.site() or site
        if (rows := _table_rows(fields)) is not None:
            self.other = "other table"
            self.search(rows, site, depth + 1)
        elif _is_post(fields):
            self._add_loose(fields, site)
        elif self._add_thread(fields, site):
            self._note_side_data(fields, site)
            self.search(fields.values.get("topics"), site, depth + 1)
        else:
            self._note_side_data(fields, site)
            self._note_other(fields)
            self._note_unread(fields)
            before = len(self.topics)
            for key, member in fields.values.items():
                if key not in _PASSED_OVER:
                    self.search(member, site, depth + 1)
            if len(self.topics) == before and _lacks_only_number(fields):
                self.doubts.append(f"a post has no post_number; its fields are {listed(fields.given)}")

    def _add_loose(self, post: Fields, site: str | None) -> None:
        if identity := topic_id(post):
            self._add(topic_record(identity, post, of_post=True), [post], site)
            if (topic := post.child("topic")).values:
                self._add(topic_record(identity, topic), [post], site)
            for reply in post.children(*REPLY_LISTS, "children"):
                if _is_post(reply):
                    reply.values.setdefault("topicid", identity)
                    self._add_loose(reply, site)
        else:
            post.complain(f"a post has no topic_id; its fields are {listed(post.given)}")

    def _add_thread(self, fields: Fields, site: str | None) -> bool:
        """Read an object that lists posts: a topic, a further page of one, or a scraper's batch."""
        inner = fields.child("topic")
        header = inner if inner.values else fields
        served = _served_posts(header)
        posts = served + _listed_posts(fields, header)
        if not posts:
            return False
        named = topic_id(header) or topic_id(fields)
        if served or header.has("title", "slug") or not all(post.has("topic_id") for post in posts):
            named = named or header.get(ordinal, "id")
        owners = [(served and named) or topic_id(post) or named for post in posts]
        if served and len(set(owners)) == 1:
            named = owners[0]
        for owner, run in groupby(zip(owners, posts, strict=True), key=lambda pair: pair[0]):
            if owner and owner == named:
                self._add(topic_record(owner, header), [post for _, post in run], site)
            elif not header.deleted_at():
                for _, post in run:
                    self._add_loose(post, site)
        return True

    def _add(self, topic: TopicRecord, posts: list[Fields], site: str | None) -> None:
        topic.posts = [record for record in map(post_record, posts) if record]
        topic.site = topic.site or site or site_of_avatars(post.text("avatar_template") for post in posts)
        topic.title = topic.title or posts[0].text("topic_title")
        topic.slug = topic.slug or posts[0].text("topic_slug")
        if topic.stream:
            deleted = {post.get(whole_number, "id") for post in posts if post.deleted_at()}
            topic.stream = [post_id for post_id in topic.stream if post_id not in deleted]
        if topic.deleted_at:
            topic.posts = []
        if topic.posts or topic.deleted_at:
            self.topics.append(topic)

    def _note_other(self, fields: Fields) -> None:
        if fields.has("topic_list"):
            self.other = "topic list"
        elif fields.has(*_ERROR_NAMES):
            self.other = "saved error"
        elif describes_topic(fields.values.keys()) and (
            identity := topic_id(fields) or fields.get(ordinal, "id")
        ):
            self.other = "topic list, used only to describe posts in other files"
            self.topics.append(topic_record(identity, fields))

    def _note_unread(self, fields: Fields) -> None:
        if self.unread is None:
            written = (str(name) for name, value in fields.given.items() if isinstance(value, str))
            self.unread = unread_rows(written) and unread_rows(map(str, fields.given))

    def _note_side_data(self, fields: Fields, site: str | None) -> None:
        for category in fields.children("categories", "subcategory_list"):
            category.complain = lambda cause: None  # Any JSON may have a key of this name.
            if (identity := category.get(ordinal, "id")) and (name := category.text("name")):
                self.categories.add(CategoryRecord(identity, name, fields.time("fetched_at")))
        if fields.has("categories") and fields.site():
            self.site = site


def _is_post(fields: Fields) -> bool:
    if fields.has("post_stream", "posts"):
        return False
    if fields.has(*NUMBER_NAMES):
        return has_text(fields) or (fields.has(*TOPIC_ID_NAMES) and bool(fields.deleted_at()))
    if not has_text(fields) or _members(fields, *POST_LISTS, *REPLY_LISTS):
        return False
    return (fields.has("cooked") and fields.has("topic_id")) or bool(post_number(fields))


def _lacks_only_number(fields: Fields) -> bool:
    is_other = fields.has(*_ERROR_NAMES) or describes_topic(fields.values.keys())
    return not is_other and has_text(fields) and bool(topic_id(fields))


def _members(fields: Fields, *names: str) -> list[Fields]:
    """The posts in the first of these lists that has any. One may be nothing but its text."""
    for name in names:
        found = fields.get(nested, name)
        members = found if isinstance(found, list) else [found] if isinstance(found, dict) else []
        wrapped = (fields.wrap({"content": each} if isinstance(each, str) else each) for each in members)
        if posts := [post for post in wrapped if has_text(post) or _is_post(post)]:
            return posts
    return []


def _listed_posts(fields: Fields, header: Fields) -> list[Fields]:
    """A topic's posts, or its question and replies. Where they have no numbers, their order counts."""
    posts, first = _members(fields, *POST_LISTS), 1
    is_topic = topic_id(header) or topic_id(fields) or (posts and header.has("id") and header.has("title"))
    if not posts:
        posts, first = _members(fields, *REPLY_LISTS), 2
        if is_topic and not any(post_number(post) == 1 for post in posts) and (opening := _opening(fields)):
            posts.insert(0, opening)
    unnumbered = [post for post in posts if not (post.has(*NUMBER_NAMES) or post_number(post))]
    if is_topic and len(posts) - len(unnumbered) < first and len(set(map(topic_id, posts)) - {None}) < 2:
        for number, post in enumerate(unnumbered, first):
            post.values["postnumber"] = number
    is_known = is_topic or any(post.has("cooked", *NUMBER_NAMES) or post_number(post) for post in posts)
    return posts if is_known else []


def _opening(topic: Fields) -> Fields | None:
    """The question of a topic that lists only its replies, even if there are none."""
    if not any(isinstance(topic.get(nested, name), list) for name in REPLY_LISTS):
        return None
    if own := _members(topic, "question", "first_post", "original_post"):
        return topic.wrap({**own[0].values, "postnumber": 1})
    values = {"content": topic.values["question"]} if isinstance(topic.values.get("question"), str) else {}
    values |= {key: value for key, value in topic.values.items() if key not in _TOPIC_ONLY}
    opening = topic.wrap({**values, "postnumber": 1})
    return opening if has_text(opening) else None


def _served_posts(fields: Fields) -> list[Fields]:
    stream = fields.child("post_stream")
    return stream.children("posts") if stream.values else fields.children("post_stream")


def _table_rows(fields: Fields) -> list[Any] | None:
    """The rows of a table as Data Explorer or pandas lays it out; None for any other object."""
    values = fields.values
    columns, rows = values.get("columns"), values.get("rows", values.get("data"))
    if isinstance(columns, list) and isinstance(rows, list):
        names = [str(column) for column in columns]
        return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in rows]
    if isinstance(values.get("postnumber"), dict | list) and fields.has(*TEXT_NAMES):
        cells = {name: dict(enumerate(c)) if isinstance(c, list) else c for name, c in values.items()}
        cells = {name: column for name, column in cells.items() if isinstance(column, dict)}
        return [{name: column.get(row) for name, column in cells.items()} for row in cells["postnumber"]]
    return None
