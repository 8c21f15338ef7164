"""The forum as recorded, before any analysis: the facts, with users, links and quotes resolved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from graphkit.exceptions import BadInput
from graphkit.facts import corrected
from graphkit.facts.categories import categories
from graphkit.facts.current import current
from graphkit.facts.links import reflected, resolve_links
from graphkit.facts.now import forum_now
from graphkit.facts.quotes import quoted_posts
from graphkit.facts.users import identify
from graphkit.model.bodies import Bodies
from graphkit.model.corrections import Corrections
from graphkit.model.fact_tables import Facts
from graphkit.model.frames import explode, lookup, positions


@dataclass(frozen=True)
class Forum:
    """Tables of one forum. Those of relationships have `source` and `target` ids.

    `topics` is in id order and `posts` in topic and number order, both indexed from 0. A post's
    `topic_row` is its topic's place in `topics`. A topic's `stated_` columns hold the user's corrections.
    """

    base_url: str | None
    now: pd.Timestamp  # NaT for a forum without dates.
    topics: pd.DataFrame
    posts: pd.DataFrame
    bodies: Bodies  # What each of the posts says.
    users: pd.DataFrame
    categories: pd.DataFrame
    pages: pd.DataFrame
    mentions: pd.DataFrame
    quotes: pd.DataFrame
    links_to: pd.DataFrame
    references: pd.DataFrame
    left_out: dict[str, int]

    @property
    def questions(self) -> Bodies:
        """What each topic's root says."""
        return self.bodies[positions(self.posts["id"], self.topics["root_id"])]


def resolve(
    facts: Facts,
    base_url: str | None = None,
    corrections: Corrections | None = None,
    category_names: Mapping[int, str] | None = None,
) -> Forum:
    """Turn names into users, addresses into topics and links, and quotes into posts.

    `corrections` is told of each line about a topic or a user that does not fit.
    """
    state, corrections = current(facts), corrections or Corrections()
    topics, posts = state.topics, state.posts
    if posts.empty:
        raise BadInput("The data holds only private messages, deleted posts, whispers and small actions.")
    hrefs, mentions, quotes, internal, incoming = (
        explode(state.pointers, column, posts["id"], "source") for column in state.pointers.schema.names
    )
    base_url = base_url or next(iter(topics["site"].dropna()), None)
    links = resolve_links(hrefs, internal["item"].unique().tolist(), topics, posts, base_url)
    corrected.check_forum(corrections, links.base_url)

    users, posts["author_id"], mentions["target"] = identify(posts, mentions, corrections)
    posts["username"] = lookup(users, "username", posts["author_id"])
    posts["is_bot"] = lookup(users, "is_bot", posts["author_id"]).fillna(False).astype(bool)
    posts["topic_row"] = posts["topic_id"].ne(posts["topic_id"].shift()).fillna(True).cumsum().astype(int) - 1
    topics = _with_first_posts(topics, posts).join(corrected.stated_endings(corrections, topics, posts))
    posts["by_asker"] = posts["author_id"] == lookup(topics, "asker_id", posts["topic_id"])
    listed = dict(zip(*facts["categories"].select(["id", "name"]).to_pydict().values(), strict=True))
    topics["category_id"], used_categories = categories(topics, listed | dict(category_names or {}))

    quoted_topics = quotes[["source", "topic_id"]].dropna().rename(columns={"topic_id": "target"})
    references = pd.concat([links.references, quoted_topics, reflected(incoming, posts)])
    references = references.drop_duplicates(["source", "target"])
    references = references[references["target"] != lookup(posts, "topic_id", references["source"]).array]
    return Forum(
        base_url=links.base_url,
        now=forum_now(topics["created_at"]),
        topics=topics,
        posts=posts,
        bodies=state.bodies,
        users=users,
        categories=used_categories,
        pages=links.pages,
        mentions=mentions[["source", "target"]].drop_duplicates(ignore_index=True),
        quotes=quoted_posts(quotes, posts, state.bodies),
        links_to=links.links_to,
        references=references.reset_index(drop=True),
        left_out=state.left_out,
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
