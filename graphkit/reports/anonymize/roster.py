"""Who bears which names, as the forum lists them, and who takes part in which topic."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.model import store
from graphkit.model.frames import lookup, to_frame
from graphkit.model.tables import Tables
from graphkit.reports.anonymize.spelling import UNSPACED_RUN, key_of, parts_of

_PLACE = ["topic_id", "post_number"]


@dataclass
class Roster:
    """A person is held as their alias, and a name as its `key_of`. Bots do not count as people."""

    accounts: dict[str, str] = field(default_factory=dict)  # The alias of each username, in lower case.
    owners: dict[str, set[str]] = field(default_factory=dict)  # Of each whole username and display name.
    bearers: dict[str, set[str]] = field(default_factory=dict)  # Of those, and of each of their words.
    unspaced: dict[str, set[str]] = field(default_factory=dict)  # Of names in Chinese and the like.
    keys: dict[str, set[str]] = field(default_factory=dict)  # Each person's whole names.
    bots: set[str] = field(default_factory=set)  # Their usernames, in lower case.
    present: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))  # Authors and mentioned.

    def add(self, person: str, name: str) -> None:
        if key := key_of(name):
            self.owners.setdefault(key, set()).add(person)
            self.keys.setdefault(person, set()).add(key)
        for each in {key, *parts_of(name)} - {""}:
            self.bearers.setdefault(each, set()).add(person)
        for run in UNSPACED_RUN.findall(name):
            self.unspaced.setdefault(run, set()).add(person)


def read_roster(tables: Tables, alias: Mapping[str, str]) -> Roster:
    """The roster of a whole graph, given the alias of each user id."""
    users = tables.frame("User", ["id", "username", "name", "other_usernames", "is_bot"])
    is_bot = users["is_bot"].fillna(False)
    roster = Roster(bots=set(users.loc[is_bot, "username"].dropna().str.lower()))
    people = {user: alias[user] for user in users.loc[~is_bot, "id"]}
    posts = tables.frame("Post", ["id", *_PLACE, "author_id"])
    second = users[["id", "other_usernames"]].explode("other_usernames").set_axis(["id", "username"], axis=1)
    accounts = pd.concat([users, second, *_former_names(tables, users, posts)])[["id", "username", "name"]]
    for user, username, name in accounts.drop_duplicates().astype(object).fillna("").to_numpy():
        if person := people.get(user):
            roster.accounts.setdefault(username.lower(), person)
            roster.add(person, username)
            roster.add(person, name)
    mentions = tables.frame("MENTIONS")
    topics = pd.concat([posts["topic_id"], lookup(posts, "topic_id", mentions["source"])])
    for topic, user in zip(topics, pd.concat([posts["author_id"], mentions["target"]]), strict=True):
        if user in people:
            roster.present[topic].add(people[user])
    return roster


def _former_names(tables: Tables, users: pd.DataFrame, posts: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The `username` and `name` in each saved copy of a post and above each quote of it, by user `id`.

    The graph has only the latest of each, so these come from the folder's facts.
    """
    if tables.path is None:
        return
    facts = store.fact_sources(store.read(tables.path))
    quotes = pa.Table.from_struct_array(
        pc.list_flatten(facts["posts"].read(["quotes"])["quotes"]).combine_chunks()
    )
    copies = (facts[name].read([*_PLACE, "username", "name"]) for name in ("posts", "other_posts"))
    quoted = to_frame(quotes)  # Some have a title where the name should be, or point at the wrong post.
    is_former = ~quoted["username"].str.lower().isin(users["username"].str.lower())
    for named in (*map(to_frame, copies), quoted[is_former & ~quoted["username"].str.contains(" ", na=True)]):
        yield named.merge(posts.drop(columns="id"), on=_PLACE).rename(columns={"author_id": "id"})
