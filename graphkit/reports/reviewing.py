"""What a reviewer sees: a seeded sample of threads, with nothing that tells how they ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import pandas as pd

from graphkit.analysis.accuracy.sampling import sampled
from graphkit.analysis.accuracy.trial import blind_titles, by_helper
from graphkit.exceptions import BadOption
from graphkit.facts.corrected import check_forum
from graphkit.model.corrections import Corrections, read_corrections
from graphkit.model.frames import lookup, plain_records, post_blocks
from graphkit.model.reviews import Review
from graphkit.model.tables import Tables

VERDICT_FILTERS = ("intent", "outcome")

_POST = ["id", "topic_id", "post_number", "author_id", "username", "created_at", "parent_number", "hidden"]


class BlindPost(NamedTuple):
    number: int
    byline: str
    by_asker: bool
    by_helper: bool
    blocks: list[dict[str, Any]]


class BlindThread(NamedTuple):
    """A thread without verdict, roles, marks, likes, solved tags or inferred reply targets."""

    topic_id: int
    title: str
    posts: list[BlindPost]
    complete: bool

    @property
    def last_post(self) -> int:
        return self.posts[-1].number


def sample(view: Tables, size: int, seed: int | str) -> list[BlindThread]:
    """So many of a view's threads (0: all), in the order of review."""
    if given := [name for name in VERDICT_FILTERS if name in view.filters]:
        raise BadOption(f"A review is blind, and --{given[0]} would tell graphkit's verdict. Leave it out.")
    ids = view.topic_ids().tolist()
    return blind_threads(view.whole, sampled(ids, size or len(ids), seed))


def blind_threads(tables: Tables, topic_ids: Sequence[int]) -> list[BlindThread]:
    """Those of these topics that are in the dump, in the order given."""
    topics = tables.rows_with("Topic", "id", topic_ids, ["id", "title", "asker", "complete"])
    posts = tables.rows_with("Post", "topic_id", topic_ids, [*_POST, "text", "code", "layout"])
    stated = tables.rows_with("REPLY_TO", "source", posts["id"], None).query("basis == 'explicit'")["source"]
    bots = tables.frame("User", ["id", "is_bot"]).query("is_bot")["id"]
    posts = posts.assign(
        is_bot=posts["author_id"].isin(bots),
        parent_number=posts["parent_number"].where(posts["id"].isin(stated)),
        by_asker=(posts["username"] == lookup(topics, "asker", posts["topic_id"]))
        | (posts["post_number"] == 1),
        blocks=pd.Series(msgspec.to_builtins(post_blocks(posts)), dtype=object),
    )
    posts["by_helper"] = by_helper(posts)
    threads = {
        topic_id: BlindThread(topic_id, " ".join(title.split()), [], complete is True)
        for topic_id, title, complete in zip(
            topics["id"].tolist(),
            blind_titles(topics["title"].fillna("")),
            topics["complete"].tolist(),
            strict=True,
        )
    }
    for post in plain_records(posts):
        blocks = [{"kind": "prose", "text": "(hidden)"}] if post["hidden"] else post["blocks"]
        threads[post["topic_id"]].posts.append(
            BlindPost(post["post_number"], _byline(post), post["by_asker"], post["by_helper"], blocks)
        )
    return [threads[each] for each in topic_ids if each in threads and threads[each].posts]


def own_corrections(tables: Tables) -> Corrections:
    """The folder's corrections as they stand now, applied or not; none if they name another forum."""
    corrections = read_corrections(tables.path) if tables.path else Corrections()
    check_forum(corrections, tables.manifest.base_url)
    return corrections


def standing_reviews(view: Tables) -> dict[int, Review]:
    """The reviews of a view's topics, as far as they still hold."""
    last_posts = view.frame("Post", ["topic_id", "post_number"]).groupby("topic_id")["post_number"].max()
    last = dict(zip(map(str, last_posts.index), last_posts.tolist(), strict=True))
    reviews = own_corrections(view).reviews
    return {int(key): review.as_of(last[key]) for key, (_, review) in reviews.items() if key in last}


def _byline(post: dict[str, Any]) -> str:
    author = " ".join((post["username"] or "-").split()) + " (asker)" * post["by_asker"]
    parts = [
        f"#{post['post_number']} {author}",
        post["parent_number"] and f"to #{post['parent_number']}",
        post["created_at"] and f"{post['created_at']:%Y-%m-%d}",
    ]
    return "  ".join(filter(None, parts))
