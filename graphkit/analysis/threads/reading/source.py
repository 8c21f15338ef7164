"""From a forum to the columns that the model reads. Names stay behind."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.vectors import cosines
from graphkit.analysis.threads.parents import root_rows
from graphkit.analysis.threads.reading.threads import Threads
from graphkit.facts.forum import Forum
from graphkit.model.frames import positions

_OF_TOPIC = {"title": "str", "stated_intent": "str", "stated_outcome": "str", "stated_fix": "float64"}
_REGULAR = 30  # Topics helped in, beyond which one regular is like another, whatever the forum's size.


def threads_of(forum: Forum, parents: np.ndarray, vectors: sparse.csr_array) -> Threads:
    """All threads of a forum. What belongs to a topic stands on its first post.

    A reply whose author is unknown counts as that of one more helper, of middling standing.
    """
    posts, topics = forum.posts, forum.topics.reindex(columns=list(_OF_TOPIC)).astype(_OF_TOPIC)
    rows, topic, bodies = np.arange(len(posts)), posts["topic_row"].to_numpy(), forum.bodies
    author = pd.factorize(posts["author_id"])[0]
    is_reply, by_asker = parents >= 0, posts["by_asker"].to_numpy(bool)
    helped, asked = (_topics_by_author(author, topic, mask) for mask in (is_reply & ~by_asker, ~is_reply))
    hours = posts["created_at"].groupby(topic).diff() / pd.Timedelta(hours=1)
    columns = {
        "row": rows,
        "topic_id": posts["topic_id"].to_numpy(np.int64),
        "number": posts["post_number"].to_numpy(np.int64),
        "accepted": posts["accepted"].to_numpy(bool),
        "back": np.where(is_reply, rows - parents, 0),
        **{
            name: topics[name].array.take(np.where(is_reply, -1, topic), allow_fill=True)
            for name in _OF_TOPIC
        },
        "called_in": _called_in(forum, is_reply & ~by_asker),
        "body": bodies,
        "code_size": bodies.measure("code", lambda code: code.str.len()).astype(np.int64),
        "author": np.where(author < 0, -1 - rows, author),
        "by_asker": by_asker,
        "is_bot": posts["is_bot"].to_numpy(bool),
        "hidden": posts["hidden"].fillna(False).to_numpy(bool),
        "like_count": posts["likes"].fillna(0).to_numpy(np.float32).clip(min=0),
        "hours": hours.fillna(3).clip(lower=0).to_numpy(np.float32),
        "link": posts["id"].isin(forum.links_to["source"]).to_numpy(bool),
        "reference": posts["id"].isin(forum.references["source"]).to_numpy(bool),
        "mention": posts["id"].isin(forum.mentions["source"]).to_numpy(bool),
        "quote": posts["id"].isin(forum.quotes["source"]).to_numpy(bool),
        "error": bodies.measure("code", lambda code: code.str.contains("rror", regex=False)),
        "image": bodies.measure("layout", lambda layout: layout.str.contains('"kind":"image"', regex=False)),
        "similarity": cosines(vectors, rows, root_rows(posts)),
        "experience": np.where(author < 0, 0.6, np.log1p(helped.clip(max=_REGULAR)) / np.log1p(_REGULAR)),
        "helpfulness": np.where(author < 0, 0.7, (helped + 1) / (helped + asked + 2)),
    }
    return Threads(columns)


def _topics_by_author(author: np.ndarray, topic: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """For each post, the number of topics in which its author has a post in the mask."""
    pairs = pd.DataFrame({"author": author + 1, "topic": topic})[mask].drop_duplicates()
    return np.asarray(np.bincount(pairs["author"], minlength=len(author) + 1)[author + 1])


def _called_in(forum: Forum, by_helper: np.ndarray) -> np.ndarray:
    """Whether another helper named each post's author before that author first wrote in the topic."""
    posts, place = forum.posts[["topic_row", "author_id"]], ["topic_row", "author_id"]
    rows = positions(forum.posts["id"], forum.mentions["source"])
    calls = posts.iloc[rows].assign(author_id=forum.mentions["target"].array, call=rows)[by_helper[rows]]
    call = posts.merge(calls.groupby(place)["call"].min().reset_index(), on=place, how="left")["call"]
    arrival = pd.Series(np.arange(len(posts))).groupby([posts[key] for key in place]).transform("min")
    return np.asarray(call < arrival)
