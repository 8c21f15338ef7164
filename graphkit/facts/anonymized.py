"""Accounts that the forum has anonymized. Their former names must not come back from older copies."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.model.bodies import BODY, Bodies
from graphkit.model.frames import explode
from graphkit.text.blocks import pack, unpack

_ANONYMOUS = r"anon\d{5,}"  # Discourse's new username for such an account.


def anonymized_accounts(posts: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """The `known` accounts, and those that these copies of posts show: each `account` and its `username`.

    An account is listed by its user id, and by a hash of each former name under which it wrote.
    """
    shown = posts["username"].where(posts["username"].str.fullmatch(_ANONYMOUS, na=False))
    new = shown.fillna(_new_names(posts, known))
    for keys in (["topic_id", "post_number"], ["user_id"]) if new.notna().any() else ():
        new = new.fillna(new.groupby([posts[key] for key in keys]).transform("first"))
    theirs = posts[["user_id", "username"]].assign(new=new).dropna(subset="new").drop_duplicates()
    former = theirs["username"].where(theirs["username"] != theirs["new"]).map(_hashed, na_action="ignore")
    found = [
        pd.DataFrame({"account": a.astype("str"), "username": theirs["new"]})
        for a in (theirs["user_id"], former)
    ]
    accounts = pd.concat([known, *found]).dropna().sort_values(["account", "username"])
    return accounts.drop_duplicates("account", ignore_index=True)


def with_new_authors(posts: pd.DataFrame, accounts: pd.DataFrame) -> pd.DataFrame:
    """The copies with the new username, and no display name, for each anonymized author."""
    new = _new_names(posts, accounts)
    return posts.assign(username=new.fillna(posts["username"]), name=posts["name"].mask(new.notna()))


def with_new_mentions(pointers: pa.Table, bodies: Bodies, accounts: pd.DataFrame) -> tuple[pa.Table, Bodies]:
    """The content of posts with former names replaced in mentions and above quotes, as Discourse does."""
    if accounts.empty:
        return pointers, bodies
    rows = pd.Series(range(len(pointers)))
    mentions, quotes = (explode(pointers, column, rows, "row") for column in ("mentions", "quotes"))
    named = pd.concat([mentions.rename(columns={"item": "username"}), quotes[["username", "row"]]]).dropna()
    named = named.assign(new=_by_name(named["username"], accounts)).dropna()
    if named.empty:
        return pointers, bodies
    new = dict(zip(named["username"].str.lower(), named["new"], strict=True))
    changed = named["row"].unique()
    posts = zip(pointers.take(changed).to_pylist(), bodies[changed].arrow().to_pylist(), strict=True)
    rewritten = [_renamed(pointing | body, new) for pointing, body in posts]
    order = np.arange(len(rows))
    order[changed] = len(rows) + np.arange(len(changed))
    return (
        pa.concat_tables([pointers, pa.Table.from_pylist(rewritten, pointers.schema)]).take(order),
        bodies.plus([pa.table({name: [post[name] for post in rewritten] for name in BODY})])[order],
    )


def _renamed(post: dict[str, Any], new: Mapping[str, str]) -> dict[str, Any]:
    def name(old: str | None) -> str | None:
        return old and new.get(old.lower(), old)

    blocks = unpack(post["text"], post["code"], post["layout"])
    for block in blocks:
        block.author = name(block.author)
        if block.kind != "code":
            block.text = re.sub(r"(?<=@)\w(?:[\w.-]*\w)?", lambda found: name(found[0]) or "", block.text)
    return {
        **post,
        **dict(zip(BODY, pack(blocks), strict=True)),
        "mentions": list(map(name, post["mentions"])),
        "quotes": [quote | {"username": name(quote["username"])} for quote in post["quotes"]],
    }


def _new_names(posts: pd.DataFrame, accounts: pd.DataFrame) -> pd.Series:
    """A name alone counts only without a user id, since someone else may have taken it since."""
    if accounts.empty:
        return pd.Series(None, posts.index, "str")
    by_id = posts["user_id"].astype("str").map(accounts.set_index("account")["username"]).astype("str")
    return by_id.fillna(_by_name(posts["username"].where(posts["user_id"].isna()), accounts))


def _by_name(names: pd.Series, accounts: pd.DataFrame) -> pd.Series:
    new = dict(zip(accounts["account"], accounts["username"], strict=True))
    return names.map({name: new.get(_hashed(name)) for name in names.dropna().unique()}).astype("str")


def _hashed(username: str) -> str:
    return "#" + hashlib.sha256(username.lower().encode()).hexdigest()[:16]
