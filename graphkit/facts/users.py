"""Who is who: authors, and the people they mention."""

from __future__ import annotations

import pandas as pd

from graphkit.model.frames import lookup

_BOT_NAMES = ("system", "discobot")


def author_ids(posts: pd.DataFrame) -> pd.Series:
    """Each post's `User.id`. A post with only a username joins the user who has that name and an id."""
    known = _ids_by_name(posts.assign(author_id=posts["user_id"].astype("str")))
    return posts["user_id"].astype("str").fillna(_id_of_name(posts["username"], known))


def mentioned_ids(mentions: pd.Series, posts: pd.DataFrame) -> pd.Series:
    """The `User.id` of each mentioned name."""
    return _id_of_name(mentions, _ids_by_name(posts))


def user_table(posts: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """One row for each author and each mentioned person (`target`, spelled `item`), by id."""
    in_time = posts[["author_id", "user_id", "username", "name", "created_at"]].sort_values(
        "created_at", kind="stable", na_position="first"
    )
    authors = in_time.groupby("author_id").agg(
        user_id=("user_id", "max"),
        username=("username", "last"),
        name=("name", "last"),
        posts=("author_id", "size"),
        last_active=("created_at", "max"),
    )
    spellings = mentions[~mentions["target"].isin(authors.index)].groupby("target")["item"].last()
    strangers = pd.DataFrame({"username": spellings, "posts": 0})
    users = pd.concat([authors, strangers]).sort_index().rename_axis("id").reset_index()
    users["is_bot"] = (users["user_id"] <= 0).fillna(users["username"].str.lower().isin(_BOT_NAMES))
    return users


def _ids_by_name(posts: pd.DataFrame) -> pd.DataFrame:
    """The author who last used each lower-cased name."""
    named = posts[["username", "author_id", "created_at"]].dropna(subset=["username", "author_id"])
    named = named.sort_values("created_at", kind="stable", na_position="first")
    return named.assign(id=named["username"].str.lower()).drop_duplicates("id", keep="last")


def _id_of_name(names: pd.Series, known: pd.DataFrame) -> pd.Series:
    lowered = names.str.lower()
    return lookup(known, "author_id", lowered).fillna("@" + lowered)
