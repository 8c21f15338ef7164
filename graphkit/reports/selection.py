"""Which topics pass the filters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from graphkit.analysis.errors.stored import error_topics
from graphkit.exceptions import BadOption
from graphkit.model.schema import INTENTS, OUTCOMES
from graphkit.model.tables import Tables
from graphkit.reports import environments, lookup
from graphkit.reports.filters import Filters, When
from graphkit.text.periods import days_of


def passing(tables: Tables, filters: Filters) -> pd.Series:
    """The ids of the topics in the dump that pass. Names are looked up in the whole graph."""
    topics = tables.frame("Topic", ["id", "in_dump", "created_at", "cluster_id", "intent", "outcome"])
    keep = topics["in_dump"] & within(topics["created_at"], filters.since, filters.until)
    for ids in _named_topics(tables.whole, filters):
        keep &= topics["id"].isin(ids)
    if filters.cluster is not None:
        keep &= topics["cluster_id"].isin([lookup.cluster_id(tables.whole, filters.cluster)])
    for name, known in (("intent", INTENTS), ("outcome", OUTCOMES)):
        if wanted := _choices(name, getattr(filters, name), known):
            tables.require_current(f"--{name}")
            keep &= topics[name].isin(wanted)
    ids = topics.loc[keep, "id"]
    return ids if filters.match is None else _matching(tables, ids, filters.match)


def within(times: pd.Series, since: When, until: When) -> pd.Series:
    """Whether each time is in the period. Both ends are included, and an unknown time is in none."""
    inside = pd.Series(True, index=times.index)
    if since is not None:
        inside &= times >= _midnight(days_of(since)[0])
    if until is not None:
        inside &= times <= period_end(until)
    return inside


def period_end(until: date | str | int) -> pd.Timestamp:
    return _midnight(days_of(until)[1]).replace(hour=23, minute=59, second=59, microsecond=999_000)


def values_of(given: Any) -> list[Any]:
    """A filter's value or values, as a list."""
    return [] if given is None else list(given) if isinstance(given, list | tuple | set) else [given]


def _midnight(day: date) -> pd.Timestamp:
    return pd.Timestamp(day, tz="UTC").as_unit("ms")


def _named_topics(whole: Tables, filters: Filters) -> Iterator[pd.Series]:
    for label, relationship, given in (
        ("Category", "IN_CATEGORY", filters.category),
        ("Tag", "TAGGED", filters.tag),
    ):
        if names := values_of(given):
            yield pd.concat([lookup.members(whole, label, relationship, name) for name in names])
    for stating, given in (
        (environments.on_system, filters.system),
        (environments.with_software, filters.software),
    ):
        if names := values_of(given):
            yield pd.concat([stating(whole, str(name)) for name in names])
    if filters.error is not None:
        reported = error_topics(whole)
        yield reported.loc[reported["id"].isin(lookup.error_ids(whole, str(filters.error))), "topic_id"]
    if filters.family is not None:
        topics = whole.frame("Topic", ["id", "family_id"])
        yield topics.loc[topics["family_id"].isin([lookup.family_id(whole, filters.family)]), "id"]
    if filters.user is not None:
        posts = whole.frame("Post", ["topic_id", "author_id"])
        yield posts.loc[posts["author_id"] == lookup.user_id(whole, str(filters.user)), "topic_id"]


def _choices(name: str, given: Any, known: Sequence[str]) -> list[str]:
    wanted = [word.strip().lower() for value in values_of(given) for word in str(value).split(",")]
    if unknown := [word for word in wanted if word not in known]:
        raise BadOption(f"There is no {name} “{unknown[0]}”. Choose from: {', '.join(known)}.")
    return wanted


def _matching(tables: Tables, ids: pd.Series, words: str) -> pd.Series:
    """A word matches in any letter case, and as the start of a longer one: `crash` finds "crashes"."""
    phrases = [
        (quoted or word).split() for quoted, word in re.findall(r'["“]([^"”]*\S[^"”]*)["”]|(\S+)', words)
    ]
    titles = tables.arrow("Topic", ["id", "title"]).rename_columns(["topic_id", "title"])
    rows = np.flatnonzero(tables.frame("Post", ["topic_id"])["topic_id"].isin(ids))
    posts = tables.take("Post", rows, ["topic_id", "text", "code"])
    for phrase in phrases:
        literal = r"\s+".join(r"\Q" + word.replace(r"\E", r"\E\\E\Q") + r"\E" for word in phrase)
        pattern = (r"\b" if phrase[0][0].isascii() and phrase[0][0].isalnum() else "") + literal
        holding = [
            table["topic_id"]
            .filter(pc.match_substring_regex(table[column], pattern, ignore_case=True))
            .to_numpy()
            for table, column in ((titles, "title"), (posts, "text"), (posts, "code"))
        ]
        ids = ids[ids.isin(np.concatenate(holding))]
        posts = posts.filter(pc.field("topic_id").isin(ids.tolist() or [-1]))
    return ids
