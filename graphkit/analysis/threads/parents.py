"""Gives every reply one parent, so that each topic is one tree."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.search.vectors import cosines
from graphkit.analysis.threads.weights import default_weights
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup, positions, rows_numbered

LOOK_BACK = 5  # The replies just before a post that may be its parent.

_OPENING = 60  # Characters in which a name counts as a greeting.
_WORDS_MARGIN = 0.05


def reply_parents(forum: Forum, vectors: sparse.csr_array) -> pd.DataFrame:
    """For each post, its `parent` (a row of `posts`; -1 for a root) and the `basis` for it.

    In order of trust: the target that Discourse stores (`explicit`), the latest post of the topic that it
    quotes (`quote`), the latest post of the first participant it mentions or else the likeliest earlier
    reply (`inferred`), and the question (`topic`). A parent is always earlier than its reply, so there are
    no cycles. `vectors` are the posts' unit term vectors.
    """
    posts = forum.posts
    rows, roots = np.arange(len(posts)), root_rows(posts)
    stated, quoted = stated_parents(posts), _quoted_parents(forum, roots)
    unknown = np.flatnonzero((stated < 0) & (quoted < 0) & (rows > roots + 1) & ~posts["is_bot"])
    mentioned = _mentioned_parents(forum)
    inferred = np.where(mentioned >= 0, mentioned, _likeliest_parents(forum, vectors, unknown))
    known = [stated >= 0, quoted >= 0, inferred > roots]
    return pd.DataFrame(
        {
            "parent": np.where(rows == roots, -1, np.select(known, [stated, quoted, inferred], roots)),
            "basis": pd.array(["explicit", "quote", "inferred", "topic"], "str").take(
                np.select(known, [0, 1, 2], 3)
            ),
        }
    )


def root_rows(posts: pd.DataFrame) -> np.ndarray:
    """For each post, the row of its topic's first post."""
    topic = posts["topic_row"].to_numpy()
    return np.asarray(np.searchsorted(topic, topic))


def stated_parents(posts: pd.DataFrame) -> np.ndarray:
    """The row that `reply_to_post_number` names; -1 if that is null, missing or not earlier."""
    rows = rows_numbered(posts, "reply_to")
    return np.where(rows < np.arange(len(posts)), rows, -1)


def candidate_parents(forum: Forum, vectors: sparse.csr_array, rows: np.ndarray) -> pd.DataFrame:
    """The features of each possible `parent` of each of these posts, indexed by `row` and `parent`."""
    posts, bodies = forum.posts, forum.bodies
    row = np.repeat(rows, LOOK_BACK)
    parent = row - np.tile(np.arange(LOOK_BACK, 0, -1), len(rows))
    possible = (parent > root_rows(posts)[row]) & ~posts["is_bot"].to_numpy()[parent.clip(min=0)]
    row, parent = row[possible], parent[possible]

    author = pd.factorize(posts["author_id"])[0]
    by_asker = posts["by_asker"].to_numpy(bool)
    my_last = _previous_by_author(posts)[row]
    its_parent = stated_parents(posts)[parent]
    minutes = (posts["created_at"].array[row] - posts["created_at"].array[parent]) / pd.Timedelta(minutes=1)
    own = (author[row] == author[parent]) & (author[row] >= 0)
    features = {
        "previous": row - parent == 1,
        "distance": np.log(row - parent),
        "own": own,
        "greeted": _greets(forum, row, parent) & ~own,
        "words": cosines(vectors, row, parent) * ~own,
        "by_asker": by_asker[parent] & ~own,
        "before_my_last": parent < my_last,
        "follows_my_last": parent == my_last + 1,
        "replies_to_me": (its_parent >= 0) & (author[its_parent] == author[row]) & ~own,
        "replies_to_another": (its_parent >= 0) & (author[its_parent] != author[row]) & ~own,
        "crossed": (minutes < 3) & ~own,
        "asks": bodies.measure("text", lambda text: text.str.contains("?", regex=False))[parent],
        "length": np.log1p(bodies.measure("text", lambda text: text.str.len().clip(upper=1_000))[parent]),
    }
    columns = {name: np.asarray(values, np.float32) for name, values in features.items()}
    return pd.DataFrame(columns, index=pd.MultiIndex.from_arrays([row, parent], names=["row", "parent"]))


def _likeliest_parents(forum: Forum, vectors: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
    """The best candidate by a linear score, or -1 for a newcomer to the thread who answers the question.

    A newcomer is taken to answer an earlier reply only on naming its author, on following the asker's
    latest word, or on sharing clearly more words with it than with the question.
    """
    features = candidate_parents(forum, vectors, rows)
    scores = np.einsum("ij,j->i", features.to_numpy(), default_weights("replies", features.columns))
    best = features.reset_index().assign(score=scores).sort_values("score", kind="stable")
    best = best.drop_duplicates("row", keep="last")
    row = best["row"].to_numpy()
    joins_in = (
        (_previous_by_author(forum.posts)[row] >= 0)
        | (best["greeted"] + best["by_asker"] * best["previous"] > 0)
        | (best["words"] > _WORDS_MARGIN + cosines(vectors, row, root_rows(forum.posts)[row]))
    )
    parents = np.full(len(forum.posts), -1)
    parents[row[joins_in]] = best["parent"][joins_in]
    return parents


def _quoted_parents(forum: Forum, roots: np.ndarray) -> np.ndarray:
    source, target = (positions(forum.posts["id"], forum.quotes[end]) for end in ("source", "target"))
    earlier = (roots[source] <= target) & (target < source)
    parents = np.full(len(roots), -1)
    np.maximum.at(parents, source[earlier], target[earlier])
    return parents


def _mentioned_parents(forum: Forum) -> np.ndarray:
    posts = forum.posts[["topic_row", "author_id"]].assign(parent=np.arange(len(forum.posts)))
    rows = positions(forum.posts["id"], forum.mentions["source"])
    mentions = pd.DataFrame(
        {"row": rows, "topic_row": posts["topic_row"].to_numpy()[rows], "author_id": forum.mentions["target"]}
    )
    mentions = mentions[mentions["author_id"] != posts["author_id"].array[rows]]
    latest = pd.merge_asof(mentions, posts, left_on="row", right_on="parent", by=["topic_row", "author_id"])
    first = latest.dropna().drop_duplicates("row")
    parents = np.full(len(posts), -1)
    parents[first["row"]] = first["parent"]
    return parents


def _previous_by_author(posts: pd.DataFrame) -> np.ndarray:
    rows = pd.Series(np.arange(len(posts))).groupby([posts["topic_row"], posts["author_id"]]).shift()
    previous: np.ndarray = rows.fillna(-1).to_numpy(np.int64)
    return previous


def _greets(forum: Forum, row: np.ndarray, parent: np.ndarray) -> np.ndarray:
    """Whether each post opens with the username or first name of its candidate's author."""
    posts = forum.posts
    replies, reply = np.unique(row, return_inverse=True)
    openings = forum.bodies[replies].measure("text", lambda text: text.str[:_OPENING].str.lower())
    first_names = forum.users.assign(name=forum.users["name"].str.replace(" .*", "", regex=True))
    greeted = np.zeros(len(row), bool)
    for names in (posts["username"], lookup(first_names, "name", posts["author_id"])):
        author, distinct = pd.factorize(names.str.lower())
        usable = (names.str.len() > 3).to_numpy()[parent]
        lowered = distinct.to_numpy(object)[author[parent[usable]]]
        greeted[usable] |= np.fromiter(map(str.__contains__, openings[reply[usable]], lowered), bool)
    return greeted
