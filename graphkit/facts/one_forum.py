"""Refuses to merge the dumps of two forums, whose ids would clash.

One forum saved twice differs too: people are renamed, titles and posts are edited, posts are moved and the
domain changes. So only what editing cannot explain counts as evidence.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pandas as pd

from graphkit.exceptions import BadInput
from graphkit.facts.copies import Copies
from graphkit.facts.hosts import topic_hosts
from graphkit.facts.users import is_bot
from graphkit.model.frames import to_frame

_POST_COLUMNS = ["id", "topic_id", "post_number", "created_at", "digest", "user_id", "username", "origin"]
_SAME_TIME = pd.Timedelta(hours=26)  # A spreadsheet may drop the zone, or the time of day.
_PATTERN = 3  # So many clashes of a kind that editing can cause are no longer chance.

Clash = tuple[str, str, str]  # Two files, and what sets them apart.


def check_one_forum(seen: Copies) -> None:
    """Raise `BadInput`, naming two files and the evidence, if the input mixes forums."""
    posts = to_frame(seen.posts.select(_POST_COLUMNS))
    posts["username"] = posts["username"].str.lower()
    titles = to_frame(seen.topics.select(["topic_id", "origin", "title"])).dropna()
    titles = titles.drop_duplicates(["topic_id", "origin"])
    openings = posts[posts["post_number"] == 1].merge(titles, "left", ["topic_id", "origin"])
    for file, other, evidence in _clashes(seen, posts, openings):
        where = (
            f"{file} holds two forums" if file == other else f"{file} and {other} are from different forums"
        )
        raise BadInput(f"{where}: {evidence}. Build each forum into a graph of its own.")


def _clashes(seen: Copies, posts: pd.DataFrame, openings: pd.DataFrame) -> Iterator[Clash]:
    yield from _two_hosts(topic_hosts(seen), posts, openings)
    yield from _topic_clashes(openings)
    yield from _post_clashes(posts)
    yield from _user_clashes(posts)


def _two_hosts(hosts: pd.DataFrame, posts: pd.DataFrame, openings: pd.DataFrame) -> Iterator[Clash]:
    """Topics from two hosts are two forums, unless their content shows that the forum moved."""
    names = hosts["host"].value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    if len(names) < 2:
        return
    posts, openings = (frame.merge(hosts, on=["topic_id", "origin"]) for frame in (posts, openings))
    joined, apart = [names[0]], list(names[1:])
    while moved := [host for host in apart if _same_forum(posts, openings, joined, host)]:
        joined += moved
        apart = [host for host in apart if host not in moved]
    if apart:
        file, other = (hosts.loc[hosts["host"] == host, "origin"].min() for host in (joined[0], apart[0]))
        yield file, other, f"one is {joined[0]} and the other {apart[0]}"


def _same_forum(posts: pd.DataFrame, openings: pd.DataFrame, hosts: list[str], other: str) -> bool:
    def sides(frame: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        return frame[frame["host"].isin(hosts)], frame[frame["host"] == other]

    ours, theirs = (side.drop_duplicates("topic_id") for side in sides(openings))
    if len(both := ours.merge(theirs, on="topic_id", suffixes=("", "_b"))):
        return bool((_agree(both, "title") | _agree(both, "digest")).mean() >= 0.5)
    ours, theirs = sides(_by_people(posts))
    people = (side[["user_id", "username"]].dropna().drop_duplicates("user_id") for side in (ours, theirs))
    if len(both := pd.merge(*people, on="user_id", suffixes=("", "_b"))):
        return bool(_agree(both, "username").mean() >= 0.5)
    if ours["user_id"].notna().any() and theirs["user_id"].notna().any():
        return False
    names, other_names = set(ours["username"]), set(theirs["username"])
    return len(names & other_names) >= max(_PATTERN, min(len(names), len(other_names)) / 5)


def _topic_clashes(openings: pd.DataFrame) -> Iterator[Clash]:
    """A topic keeps its time and its author when it is rewritten, and few topics are rewritten."""
    pairs = _repeats(openings, "topic_id")
    rewritten = pairs[~_agree(pairs, "title") & ~_agree(pairs, "digest")]
    other_time, other_author = _times_differ(rewritten), _authors_differ(rewritten)
    same_time = rewritten["created_at"].notna() & rewritten["created_at_b"].notna() & ~other_time
    same_author = _agree(rewritten, "user_id") | _agree(rewritten, "username")
    clashes = rewritten[other_time & (other_author | (_differ(rewritten, "title") & ~same_author))]
    if clashes.empty:
        doubtful = _differ(rewritten, "title") & ~same_author & (~same_time | _differ(rewritten, "user_id"))
        if rewritten.loc[doubtful, "topic_id"].nunique() >= max(2, pairs["topic_id"].nunique() / 3):
            clashes = rewritten[doubtful]
    for row in clashes.head(1).to_dict("records"):
        one, other = (_describe(row, suffix) for suffix in ("", "_b"))
        yield (
            row["origin"],
            row["origin_b"],
            f"topic {row['topic_id']} is {one} in one and {other} in the other",
        )


def _post_clashes(posts: pd.DataFrame) -> Iterator[Clash]:
    """A post may be moved and edited, but it keeps its time and its author."""
    pairs = _repeats(posts, "id")
    clashes = pairs[_times_differ(pairs) & _authors_differ(pairs) & _differ(pairs, "digest")]
    for row in clashes.head(1).to_dict("records"):
        one, other = (_describe(row, suffix) for suffix in ("", "_b"))
        yield row["origin"], row["origin_b"], f"post {row['id']} is {one} in one and {other} in the other"


def _user_clashes(posts: pd.DataFrame) -> Iterator[Clash]:
    """Between two saves a few people are renamed, not most. A post seen under both names proves a rename."""
    people = _by_people(posts).dropna(subset="user_id")
    pairs = _repeats(people.drop_duplicates(["user_id", "username"]), "user_id")
    if len(pairs) < _PATTERN:
        return
    copies = _repeats(people, "id")
    pairs = pairs[~pairs["user_id"].isin(copies.loc[_differ(copies, "username"), "user_id"])]
    pairs = pairs[pairs["origin"] != pairs["origin_b"]]
    for (file, other), count in pairs.value_counts(["origin", "origin_b"]).head(1).items():
        ids, other_ids = (set(people.loc[people["origin"] == name, "user_id"]) for name in (file, other))
        if count >= _PATTERN and count > len(ids & other_ids) * 0.75:
            row = pairs[(pairs["origin"] == file) & (pairs["origin_b"] == other)].iloc[0]
            example = (
                f"user {row['user_id']} is {row['username']} in one and {row['username_b']} in the other"
            )
            yield file, other, f"{example}, and {count - 1:,} more ids name different people"


def _by_people(posts: pd.DataFrame) -> pd.DataFrame:
    """Without the bots, which are the same on every forum."""
    return posts[posts["username"].notna() & ~is_bot(posts)]


def _repeats(frame: pd.DataFrame, key: str) -> pd.DataFrame:
    """Each later copy of a key (columns ending in `_b`) beside the first, in an order of their own."""
    again = frame[frame[key].notna() & frame.duplicated(key, keep=False)]
    again = again.sort_values([key, "origin", "created_at", "digest"])
    later = again.duplicated(key)
    return again[~later].merge(again[later], on=key, suffixes=("", "_b"))


def _agree(pairs: pd.DataFrame, column: str) -> pd.Series:
    return (pairs[column] == pairs[f"{column}_b"]).fillna(False).astype(bool)


def _differ(pairs: pd.DataFrame, column: str) -> pd.Series:
    """True only where both values are known."""
    return pairs[column].notna() & pairs[f"{column}_b"].notna() & ~_agree(pairs, column)


def _times_differ(pairs: pd.DataFrame) -> pd.Series:
    return (pairs["created_at"] - pairs["created_at_b"]).abs() > _SAME_TIME


def _authors_differ(pairs: pd.DataFrame) -> pd.Series:
    return _differ(pairs, "user_id") | (_differ(pairs, "username") & ~_agree(pairs, "user_id"))


def _describe(row: dict[str, Any], suffix: str) -> str:
    title, author, time = (row.get(name + suffix) for name in ("title", "username", "created_at"))
    said = [
        f'"{title}"' if pd.notna(title) else "",
        f"by {author}" if pd.notna(author) else "",
        f"of {time:%Y-%m-%d}" if pd.notna(time) else "",
    ]
    return " ".join(filter(None, said))
