"""Finds the post that each quote came from."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa

from graphkit.model.frames import lookup, positions

LOOK_BACK = 30  # Posts searched for the source of a quote that does not name it.
_SHORTEST_OPENING = 12


def quoted_posts(quotes: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """`source` and `target` post ids, in the order quoted.

    A quote that gives a post number is taken at its word. Any other (they abound in imported forums)
    goes to the nearest earlier post that holds its opening words or, failing that, is by its author.
    """
    topic_ids = quotes["topic_id"].fillna(lookup(posts, "topic_id", quotes["source"]))
    places = posts[["topic_id", "post_number", "id"]]
    named = quotes.assign(topic_id=topic_ids).merge(places, how="left", on=["topic_id", "post_number"])
    vague = quotes["post_number"].isna() & quotes["topic_id"].isna()
    named.loc[vague, "id"] = pd.array(_search(quotes[vague], posts), dtype="Int64")
    found = named[["source", "id"]].rename(columns={"id": "target"}).dropna().drop_duplicates()
    return found[found["source"] != found["target"]]


def _search(quotes: pd.DataFrame, posts: pd.DataFrame) -> list[int | None]:
    ids, topic_ids = posts["id"].to_numpy(), posts["topic_id"].to_numpy()
    texts, usernames = (pa.chunked_array(pa.array(posts[name])) for name in ("text", "username"))
    found: list[int | None] = []
    rows = positions(posts["id"], quotes["source"])
    for row, username, opening in zip(rows, quotes["username"].fillna(""), quotes["opening"], strict=True):
        earlier = [
            i for i in range(row - 1, max(row - LOOK_BACK, 0) - 1, -1) if topic_ids[i] == topic_ids[row]
        ]
        if username:
            earlier = [i for i in earlier if (usernames[i].as_py() or "").lower() == username.lower()]
        holding = (i for i in earlier if len(opening) >= _SHORTEST_OPENING and opening in texts[i].as_py())
        source = next(holding, earlier[0] if username and earlier else None)
        found.append(None if source is None else int(ids[source]))
    return found
