"""Checks a user's corrections of topics and accounts against the facts, and lays them out as columns."""

from __future__ import annotations

import pandas as pd

from graphkit.model.corrections import Corrections
from graphkit.model.schema import RESOLVED
from graphkit.text import urls


def check_forum(corrections: Corrections, base_url: str | None) -> None:
    """Set all corrections aside if the file names another forum, whose ids would mean other things."""
    if corrections.forum and base_url and not urls.same_forum(corrections.forum[1], base_url):
        line, named = corrections.forum
        corrections.refuse(line, f"these corrections are for {named}, not {base_url}, so none was applied")
        corrections.statements = []


def stated_endings(corrections: Corrections, topics: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """Row for row with `topics`: `stated_intent`, `stated_outcome` and `stated_fix`, which is 0 for none."""
    statements = list(corrections.about("topic"))
    theirs = posts[posts["topic_id"].astype("str").isin([statement.key for statement in statements])]
    numbers = theirs.groupby("topic_id")["post_number"].agg(list).rename(str).to_dict()
    stated: dict[int, dict[str, int | str]] = {}
    for line, _, key, verb, value in statements:
        if key not in numbers:
            corrections.refuse(line, f"the graph has no topic {key}")
            continue
        fix = int(value.lstrip("#").replace("none", "0")) if verb == "fix" else None
        if fix and fix not in numbers[key]:
            corrections.refuse(line, f"topic {key} has no post {fix}")
            continue
        earlier = stated.get(int(key), {})
        stated[int(key)] = _overruled(earlier, verb, value if fix is None else fix)
    types = {"intent": "str", "outcome": "str", "fix": "Int64"}
    columns = pd.DataFrame(list(stated.values()), list(stated), list(types)).reindex(topics["id"])
    return columns.astype(types).add_prefix("stated_").set_index(topics.index)


def _overruled(earlier: dict[str, int | str], verb: str, value: int | str) -> dict[str, int | str]:
    """A topic's statements with one more, and without the earlier ones that it contradicts."""
    if value == "other":
        return {verb: value}
    stated = {name: said for name, said in earlier.items() if said != "other"} | {verb: value}
    if stated.get("fix") and stated.get("outcome", RESOLVED[0]) not in RESOLVED:
        del stated["fix" if verb == "outcome" else "outcome"]
    return stated


def stated_accounts(corrections: Corrections, users: pd.DataFrame) -> tuple[dict[str, str], set[str]]:
    """The user id that each second account belongs to, and the ids of the stated bots."""
    ids = dict(zip(users["username"].str.lower(), users["id"], strict=True))
    owners: dict[str, str] = {}
    bots = set[str]()
    for line, _, key, verb, value in corrections.about("user"):
        names = [name.strip("@,").lower() for name in (key, *value.split())]
        if unknown := [name for name in names if name not in ids]:
            corrections.refuse(line, f"the graph has no user {unknown[0]}")
        elif verb == "bot":
            bots.add(ids[names[0]])
        else:
            owners = joined(owners, [ids[name] for name in names])
    return owners, {owners.get(bot, bot) for bot in bots}


def joined(owners: dict[str, str], same: list[str]) -> dict[str, str]:
    """`owners`, which leads from each merged id to the one that stays, with these ids merged into the first.

    >>> joined({"c": "b"}, ["a", "c"])
    {'c': 'a', 'b': 'a'}
    """
    first, *others = (owners.get(each, each) for each in same)
    moved = {other: first for other in others if other != first}
    return {merged: moved.get(owner, owner) for merged, owner in owners.items()} | moved
