"""The forum as recorded, before any analysis: what the input says, merged and resolved."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from graphkit.facts.links import reflected, resolve_links
from graphkit.facts.merge import Merged, explode
from graphkit.facts.quotes import quoted_posts
from graphkit.facts.users import author_ids, mentioned_ids, user_table
from graphkit.model.frames import lookup


@dataclass(frozen=True)
class Forum:
    """Tables of one forum. Those of relationships have `source` and `target` ids.

    `topics` is in id order and `posts` in topic and number order, both indexed from 0. A post's
    `topic_row` is its topic's place in `topics`.
    """

    base_url: str | None
    topics: pd.DataFrame
    posts: pd.DataFrame
    users: pd.DataFrame
    pages: pd.DataFrame
    mentions: pd.DataFrame
    quotes: pd.DataFrame
    links_to: pd.DataFrame
    references: pd.DataFrame
    error_lines: pd.DataFrame  # post_id, id, signature, line


def resolve(merged: Merged, base_url: str | None) -> Forum:
    """Turn names into users, addresses into topics and links, and quotes into posts."""
    posts = merged.posts.assign(author_id=author_ids(merged.posts))
    hrefs, mentions, quotes, internal, incoming, errors = (
        explode(merged.parts, part, posts["id"], "source")
        for part in ("hrefs", "mentions", "quotes", "internal", "incoming", "errors")
    )
    mentions["target"] = mentioned_ids(mentions["item"], posts)
    users = user_table(posts, mentions)
    posts["username"] = lookup(users, "username", posts["author_id"])
    posts["is_bot"] = lookup(users, "is_bot", posts["author_id"]).fillna(False).astype(bool)
    posts["topic_row"] = posts["topic_id"].ne(posts["topic_id"].shift()).fillna(True).cumsum().astype(int) - 1
    topics = _with_first_posts(merged.topics, posts)
    posts["by_asker"] = posts["author_id"] == lookup(topics, "asker_id", posts["topic_id"])

    links = resolve_links(hrefs, internal["item"].unique().tolist(), topics, posts, base_url)
    quoted_topics = quotes[["source", "topic_id"]].dropna().rename(columns={"topic_id": "target"})
    references = pd.concat([links.references, quoted_topics, reflected(incoming, posts)]).drop_duplicates(
        ["source", "target"]
    )
    references = references[references["target"] != lookup(posts, "topic_id", references["source"]).array]

    in_titles = merged.title_errors.assign(source=lookup(topics, "root_id", merged.title_errors["topic_id"]))
    error_lines = pd.concat([errors, in_titles[errors.columns]], ignore_index=True)
    return Forum(
        base_url=links.base_url,
        topics=topics,
        posts=posts,
        users=users,
        pages=links.pages,
        mentions=mentions[["source", "target"]].drop_duplicates(ignore_index=True),
        quotes=quoted_posts(quotes, posts),
        links_to=links.links_to,
        references=references.reset_index(drop=True),
        error_lines=error_lines.rename(columns={"source": "post_id"}),
    )


def _with_first_posts(topics: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """Add each topic's root, which is its earliest post, and its asker, known only if that is post 1."""
    roots = posts[["topic_id", "id", "post_number", "author_id", "username", "created_at"]]
    roots = roots.drop_duplicates("topic_id", ignore_index=True)
    is_question = roots["post_number"] == 1
    return topics.assign(
        root_id=roots["id"],
        asker_id=roots["author_id"].where(is_question),
        asker=roots["username"].where(is_question),
        created_at=topics["created_at"].fillna(roots["created_at"]),
    )
