"""Finds the post that each quote came from."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from graphkit.model.bodies import Bodies
from graphkit.model.frames import lookup, plain_rows, positions

LOOK_BACK = 30  # Posts searched for the source of a quote that does not name it.
_SHORTEST_OPENING = 12
_BATCH = 500  # Quotes whose possible sources are in memory at a time.


def quoted_posts(quotes: pd.DataFrame, posts: pd.DataFrame, bodies: Bodies) -> pd.DataFrame:
    """`source` and `target` post ids, in the order quoted.

    A quote that gives a post number is taken at its word. Any other (they abound in imported forums)
    goes to the nearest earlier post that holds its opening words or, failing that, is by its author.
    """
    topic_ids = quotes["topic_id"].fillna(lookup(posts, "topic_id", quotes["source"]))
    places = posts[["topic_id", "post_number", "id"]]
    named = quotes.assign(topic_id=topic_ids).merge(places, how="left", on=["topic_id", "post_number"])
    vague = quotes["post_number"].isna() & quotes["topic_id"].isna()
    named.loc[vague, "id"] = pd.array(list(_search(quotes[vague], posts, bodies)), dtype="Int64")
    found = named[["source", "id"]].rename(columns={"id": "target"}).dropna().drop_duplicates()
    return found[found["source"] != found["target"]]


def _search(quotes: pd.DataFrame, posts: pd.DataFrame, bodies: Bodies) -> Iterator[int | None]:
    ids, topic_ids = posts["id"].to_numpy(), posts["topic_id"].to_numpy()
    quotes = quotes.assign(row=positions(posts["id"], quotes["source"]), author=quotes["username"].fillna(""))
    for start in range(0, len(quotes), _BATCH):
        some = list(plain_rows(quotes[["row", "author", "opening"]].iloc[start : start + _BATCH]))
        before = [
            [i for i in range(row - 1, max(row - LOOK_BACK, 0) - 1, -1) if topic_ids[i] == topic_ids[row]]
            for row, _, _ in some
        ]
        rows = np.unique(np.fromiter(chain.from_iterable(before), np.int64))
        texts = bodies[rows].frame(["text"])["text"].set_axis(rows).to_dict()
        usernames = posts["username"].iloc[rows].fillna("").to_dict()
        for (_, author, opening), earlier in zip(some, before, strict=True):
            by_author = [i for i in earlier if not author or usernames[i].lower() == author.lower()]
            holding = (i for i in by_author if len(opening) >= _SHORTEST_OPENING and opening in texts[i])
            source = next(holding, by_author[0] if author and by_author else None)
            yield None if source is None else int(ids[source])
