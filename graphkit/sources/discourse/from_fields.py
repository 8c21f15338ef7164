"""Topic and post records from the fields of an object or table row, whichever names those go by."""

from __future__ import annotations

from graphkit.sources.discourse.addresses import site_of_avatars
from graphkit.sources.discourse.api_json import LIKE, is_private
from graphkit.sources.discourse.fields import NULLS, Fields, has_text, post_number
from graphkit.sources.discourse.layouts import ANY_TEXT_NAMES, HTML_NAMES, MARKDOWN_NAMES, listed
from graphkit.sources.discourse.notices import is_event, is_placeholder
from graphkit.sources.discourse.records import (
    MODERATOR_ACTION,
    REGULAR,
    SMALL_ACTION,
    WHISPER,
    LinkRecord,
    PostRecord,
    TopicRecord,
)
from graphkit.sources.files.values import nested, ordinal, plain_key, tag_names, text, truth, whole_number

_PRIVATE_NAMES = ("private", "is_private", "private_message", "is_private_message", "is_pm")
_POST_TYPES = {
    "regular": REGULAR,
    "moderatoraction": MODERATOR_ACTION,
    "smallaction": SMALL_ACTION,
    "whisper": WHISPER,
}


def post_record(fields: Fields) -> PostRecord | None:
    """None, with a complaint, for a post that lacks its number or its text. A deleted one has no content."""
    number = post_number(fields)
    post_id = fields.get(whole_number, "post_id", "id")
    if deleted_at := fields.deleted_at():
        return (
            PostRecord(id=post_id, post_number=number, cooked="", deleted_at=deleted_at) if number else None
        )
    if number is None or not has_text(fields):
        which = "a post" if post_id is None else f"post {post_id}"
        lacks = "post_number" if number is None else "text"
        seen = "" if fields.has(lacks) else f"; its fields are {listed(fields.given)}"
        fields.complain(f"{which} has no {lacks}{seen}")
        return None
    author = fields.child("user", "author")
    user_id = fields.get(whole_number, "user_id", "author_id")
    served = fields.get(text, *HTML_NAMES)
    cooked, is_recooked = (served, False) if served else _recooked(fields)
    accepted = fields.get(truth, "accepted_answer", "is_accepted_answer", "accepted", "is_solution")
    parent, likes = fields.get(ordinal, "reply_to_post_number"), _likes(fields)
    may_be_notice = number > 1 and not (accepted or parent or likes)
    return PostRecord(
        id=post_id,
        post_number=number,
        cooked=cooked,
        is_recooked=is_recooked,
        post_type=_post_type(fields) or (SMALL_ACTION if may_be_notice and is_event(cooked) else REGULAR),
        user_id=author.get(whole_number, "id") if user_id is None else user_id,
        username=fields.text("username", "author_username", "author", "user", "poster", "author_name"),
        name=fields.text("name", "display_username") or author.text("name"),
        created_at=fields.time("created_at", "post_created_at", "created", "posted_at", "timestamp", "date"),
        updated_at=fields.time("updated_at", "post_updated_at", "updated"),
        version=fields.get(ordinal, "version"),
        reply_to_post_number=parent,
        likes=likes,
        hidden=fields.flag("hidden", "is_hidden", "cooked_hidden", "user_deleted") or is_placeholder(cooked),
        accepted=accepted,
        links=[
            LinkRecord(
                url,
                bool(link.get(truth, "internal")),
                bool(link.get(truth, "reflection")),
                link.get(text, "title"),
            )
            for link in fields.children("link_counts")
            if (url := link.text("url"))
        ],
    )


def _recooked(fields: Fields) -> tuple[str, bool]:
    """The HTML of a post that has none under a name that says so, and whether it had to be made."""
    raw, other = (fields.get(_post_text, *names) for names in (MARKDOWN_NAMES, ANY_TEXT_NAMES))
    if not (raw or other):
        return "", False
    from graphkit.text import cooking

    if served := next((each for each in (other, raw) if each and cooking.is_html(each)), None):
        return served, False
    return cooking.from_markdown(raw) if raw else cooking.cook(other or ""), True


def _post_text(value: object) -> str | None:
    return None if isinstance(value, dict | list) or value in NULLS else text(value)


def _post_type(fields: Fields) -> int | None:
    if fields.flag("whisper", "is_whisper"):
        return WHISPER
    stated = fields.get(_type_number, "post_type")
    return stated or (SMALL_ACTION if fields.get(nested, "action_code") else None)


def _type_number(value: object) -> int | None:
    """A type by its number or its name. Scrapers also keep words of their own there, such as `reply`."""
    word = plain_key(str(value))
    return _POST_TYPES.get(word) if word.isalpha() else ordinal(value)


def _likes(fields: Fields) -> int | None:
    if not isinstance(actions := fields.get(nested, "actions_summary"), list):
        return fields.get(whole_number, "like_count", "likes")
    likes = (action for action in map(fields.wrap, actions) if action.get(whole_number, "id") == LIKE)
    return sum(action.get(whole_number, "count") or 0 for action in likes)


def topic_record(identity: int, fields: Fields, *, of_post: bool = False) -> TopicRecord:
    """A topic without its posts, from its own object or from what one of its posts says of it."""
    own = () if of_post else ("created_at", "created", "date")
    category = fields.text("category_name", "category")
    stream = fields.child("post_stream").get(_ids, "stream") if fields.has("post_stream") else None
    category_id = fields.get(whole_number, "category_id") or fields.child("category").get(whole_number, "id")
    if category and category.isdecimal() and not fields.has("category_name"):
        category, category_id = None, fields.get(whole_number, "category")
    return TopicRecord(
        id=identity,
        posts=[],
        title=fields.text("topic_title", "thread_title", "title"),
        slug=fields.text("topic_slug", "slug"),
        created_at=fields.time("topic_created_at", *own),
        views=fields.get(whole_number, "topic_views", "views"),
        closed=fields.get(truth, "topic_closed", "closed"),
        private=fields.flag(*_PRIVATE_NAMES) or is_private(fields.text("topic_archetype", "archetype")),
        deleted_at=fields.deleted_at("topic_") or (None if of_post else fields.deleted_at()),
        fetched_at=fields.time("fetched_at"),
        category_id=category_id,
        category_name=category,
        tags=fields.get(tag_names, "topic_tags", "tags"),
        accepted_post_numbers=_accepted(fields, of_post=of_post),
        stream=stream or fields.get(_ids, "post_stream_stream"),
        posts_count=fields.get(whole_number, "topic_posts_count", "posts_count"),
        site=fields.site() or site_of_avatars([fields.text("avatar_template")]),
    )


def _accepted(fields: Fields, *, of_post: bool) -> list[int] | None:
    """The numbers of all the topic's accepted posts, if the record names them or says that it has none."""
    answers = fields.children("accepted_answer") + fields.children("accepted_answers")
    numbers = [answer.get(ordinal, "post_number") for answer in answers]
    numbers.append(fields.get(ordinal, "accepted_answer_post_number"))
    if any(numbers):
        return [number for number in numbers if number]
    stated = (fields.values.get(key, True) for key in ("acceptedanswer", "acceptedanswers"))
    is_empty = not of_post and any(value is None or value == [] for value in stated)
    return [] if is_empty or fields.values.get("hasacceptedanswer") is False else None


def _ids(value: object) -> list[int] | None:
    ids = nested(value)
    return [n for n in map(whole_number, ids) if n is not None] if isinstance(ids, list) else None
