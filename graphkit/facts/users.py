"""Who is who: authors, and the people they mention."""

from __future__ import annotations

import pandas as pd

from graphkit.facts.corrected import stated_accounts
from graphkit.model.corrections import Corrections
from graphkit.model.frames import lists_by, lookup

_BOT_NAMES = ("system", "discobot")


def is_bot(accounts: pd.DataFrame) -> pd.Series:
    """Discourse's own accounts have no positive `user_id`. Without ids, their `username` tells."""
    return (accounts["user_id"] <= 0).fillna(accounts["username"].str.lower().isin(_BOT_NAMES)).astype(bool)


def identify(
    posts: pd.DataFrame, mentions: pd.DataFrame, corrections: Corrections
) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """The users, and the user id of each post's author and of each mentioned name (`item`)."""
    posts = posts.assign(author_id=_author_ids(posts))
    mentions = mentions.assign(target=_id_of_name(mentions["item"], _ids_by_name(posts)))
    accounts = _accounts(posts, mentions)
    owners, bots = stated_accounts(corrections, accounts)
    activity = accounts.groupby(accounts["id"].replace(owners)).agg({"posts": "sum", "last_active": "max"})
    users = (
        accounts.drop(columns=activity.columns).join(activity, on="id", how="inner").reset_index(drop=True)
    )
    second = accounts[accounts["id"].isin(owners)]
    users["other_usernames"] = lists_by(
        second.assign(id=second["id"].replace(owners)), "id", "username", users["id"]
    )
    users["is_bot"] = is_bot(users) | users["id"].isin(bots)
    users["corrected"] = users["id"].isin({*bots, *owners.values()})
    return users, posts["author_id"].replace(owners), mentions["target"].replace(owners)


def _author_ids(posts: pd.DataFrame) -> pd.Series:
    """Each post's `User.id`. A post with only a username joins the user who has that name and an id."""
    known = _ids_by_name(posts.assign(author_id=posts["user_id"].astype("str")))
    return posts["user_id"].astype("str").fillna(_id_of_name(posts["username"], known))


def _accounts(posts: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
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
    return pd.concat([authors, strangers]).sort_index().rename_axis("id").reset_index()


def _ids_by_name(posts: pd.DataFrame) -> pd.DataFrame:
    """The author who last used each lower-cased name."""
    named = posts[["username", "author_id", "created_at"]].dropna(subset=["username", "author_id"])
    named = named.sort_values("created_at", kind="stable", na_position="first")
    return named.assign(id=named["username"].str.lower()).drop_duplicates("id", keep="last")


def _id_of_name(names: pd.Series, known: pd.DataFrame) -> pd.Series:
    lowered = names.str.lower()
    return lookup(known, "author_id", lowered).fillna("@" + lowered)
