"""Accounts that the forum has anonymized. Their former names must not come back from older copies."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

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


def with_new_mentions(content: pa.Table, accounts: pd.DataFrame) -> pa.Table:
    """The content of posts with former names replaced in mentions and above quotes, as Discourse does."""
    if accounts.empty:
        return content
    mentions, quotes = content["mentions"], content["quotes"]
    names = pd.concat(
        [
            pc.list_flatten(mentions).to_pandas(),
            pc.struct_field(pc.list_flatten(quotes), "username").to_pandas(),
        ]
    )
    rows = pa.chunked_array(
        [*pc.list_parent_indices(mentions).chunks, *pc.list_parent_indices(quotes).chunks], pa.int64()
    )
    named = pd.DataFrame({"row": rows.to_numpy(), "name": names.astype("str").array}).dropna()
    named = named.assign(new=_by_name(named["name"], accounts)).dropna()
    if named.empty:
        return content
    new = dict(zip(named["name"].str.lower(), named["new"], strict=True))
    changed = named["row"].unique()
    rewritten = [_renamed(post, new) for post in content.take(changed).to_pylist()]
    source = pd.Series(range(len(content)))
    source[changed] = range(len(content), len(content) + len(changed))
    return pa.concat_tables([content, pa.Table.from_pylist(rewritten, content.schema)]).take(
        source.to_numpy()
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
        **dict(zip(("text", "code", "layout"), pack(blocks), strict=True)),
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
