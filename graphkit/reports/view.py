"""A view: a graph narrowed to some of its topics, with every total counted again."""

from __future__ import annotations

import hashlib
from dataclasses import asdict, replace
from functools import cache, partial

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.analysis.totals import with_totals
from graphkit.model import schema
from graphkit.model.frames import to_arrow
from graphkit.model.tables import Computed, Selected, Source, Tables
from graphkit.reports.filters import Filters
from graphkit.reports.selection import passing, period_end, values_of

_LINKED_TOPIC = [
    "id",
    "title",
    "slug",
    "url",
]  # What a view keeps of a topic outside it that its posts link to.
_REACHED_BY = {"Link": "LINKS_TO", "Category": "IN_CATEGORY", "Tag": "TAGGED"}


def view(tables: Tables, filters: Filters) -> Tables:
    """The topics that pass the filters, their posts, and whatever those are joined to."""
    given = {
        name: ", ".join(map(str, values_of(value)))
        for name, value in asdict(filters).items()
        if values_of(value)
    }
    if not given:
        return tables
    manifest = tables.manifest
    if filters.until is not None and manifest.now:
        manifest = msgspec.structs.replace(manifest, now=min(tables.now, period_end(filters.until)))
    return _of_topics(
        replace(tables, manifest=manifest, within=tables.whole), passing(tables, filters), given
    )


def _of_topics(outer: Tables, topic_ids: pd.Series, described: dict[str, str]) -> Tables:
    """The view of these topics. No table is read before it is asked for."""

    @cache
    def kept(label: str) -> pd.Series:
        return topic_ids if label == "Topic" else inner.frame(label, ["id"])["id"]

    def rows(name: str, ends: dict[str, str]) -> np.ndarray:
        keys = outer.frame(name, list(ends))
        return np.flatnonzero(np.all([keys[end].isin(kept(label)) for end, label in ends.items()], axis=0))

    def reached(label: str, relationship: str) -> np.ndarray:
        return np.flatnonzero(
            outer.frame(label, ["id"])["id"].isin(inner.frame(relationship, ["target"])["target"])
        )

    choices = {"Post": partial(rows, "Post", {"topic_id": "Topic"})}
    choices |= {label: partial(reached, label, relationship) for label, relationship in _REACHED_BY.items()}
    for name, relationship in schema.RELATIONSHIPS.items():
        ends = {"source": relationship.source.name, "target": relationship.target.name}
        ends = {end: label for end, label in ends.items() if label in ("Topic", "Post")}
        if ends:
            choices[name] = partial(rows, name, {"source": "Post"} if name == "REFERENCES" else ends)
    sources: dict[str, Source] = {
        name: Selected(outer.sources[name], choose) for name, choose in choices.items()
    }
    sources["Topic"] = Computed(lambda: _topics(outer, topic_ids, inner.frame("REFERENCES")["target"]))
    # Neo4j tells builds apart by their fingerprints, so a view needs one of its own.
    chosen = hashlib.sha256(outer.manifest.fingerprint.encode() + topic_ids.to_numpy(np.int64).tobytes())
    manifest = msgspec.structs.replace(outer.manifest, fingerprint=chosen.hexdigest()[:16])
    inner = replace(
        outer.replace(**sources),
        manifest=manifest,
        within=outer.whole,
        filters={**outer.filters, **described},
    )
    return with_totals(inner)


def what_exists(tables: Tables) -> str | None:
    """For a view without topics, a sentence on what the forum has instead."""
    if not tables.within or tables.frame("Topic", ["in_dump"])["in_dump"].any():
        return None
    topics = tables.whole.frame("Topic", ["in_dump", "created_at", "intent", "outcome"])
    topics, given = (
        topics[topics["in_dump"]],
        " ".join(f"--{name} {value}" for name, value in tables.filters.items()),
    )
    facts = [f"No topic passes {given}. The forum has {len(topics):,} topics"]
    begun = topics["created_at"].dropna()
    facts.append(
        f", begun from {begun.min():%Y-%m-%d} to {begun.max():%Y-%m-%d}" if len(begun) else ", without dates"
    )
    for name in sorted({"intent", "outcome"} & tables.filters.keys()):
        facts.append(
            "; " + ", ".join(f"{count:,} {value}" for value, count in topics[name].value_counts().items())
        )
    return "".join(facts) + "."


def _topics(outer: Tables, ids: pd.Series, linked: pd.Series) -> pa.Table:
    every = outer.arrow("Topic")
    names = outer.frame("Topic", _LINKED_TOPIC)
    is_inside = names["id"].isin(ids)
    outside = names[names["id"].isin(linked) & ~is_inside].assign(in_dump=False)
    return pa.concat_tables([every.filter(is_inside.to_numpy(bool)), to_arrow(outside, schema.TOPIC)])
