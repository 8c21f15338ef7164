"""Why a query gave no rows, and what to change."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping
from typing import Any

import neo4j

from graphkit.backends.neo4j.contents import Contents
from graphkit.backends.neo4j.library import Query
from graphkit.backends.neo4j.parameters import LOOKUPS
from graphkit.backends.neo4j.pushed_tables import pushed_tables
from graphkit.exceptions import NotFound
from graphkit.model.tables import Tables
from graphkit.text.phrasing import counted

_NAMES = {
    "label": "CALL db.labels()",
    "relationship type": "CALL db.relationshipTypes()",
    "property": "CALL db.propertyKeys()",
}
_UNKNOWN = {"01N50": "label", "01N51": "relationship type", "01N52": "property"}  # GQL status codes.


def why_shipped(opened: neo4j.Session, found: Query, given: Mapping[str, Any]) -> str:
    """The first reason that holds: nothing is pushed, a name is unknown, or the forum lacks what it takes."""
    if given.get("limit") == 0:
        return "The limit is 0. Leave it out, or use --limit 0 for all rows."
    tables = pushed_tables(opened)
    if not tables.count("Topic"):
        return Contents.NOTHING.value
    if re.search(r"^MATCH .*:User\b", found.text, re.MULTILINE) and not tables.count("User"):
        return (
            "The posts name no authors, so the graph has no people. Build it from a dump that has usernames."
        )
    try:
        for name, value in given.items():
            if value and name in LOOKUPS:
                LOOKUPS[name](tables, value)
    except NotFound as unknown:
        return str(unknown)
    return f"{found.comment('No rows')} {_fact(tables, given.get('topic'))}"


def why_own(opened: neo4j.Session, found: Query, summary: neo4j.ResultSummary) -> str | None:
    """For a user's own query: the names in it that the database lacks, else its `No rows:` comment."""
    sentences = []
    for status in summary.gql_status_objects:
        name = re.search(r"`([^`]+)`", status.status_description)
        if name and (kind := _UNKNOWN.get(status.gql_status)):
            known = {each.lower(): each for each in opened.run(_NAMES[kind]).value()}
            close = difflib.get_close_matches(name[1].lower(), known, n=1)
            hint = f" Did you mean {known[close[0]]}?" if close and known[close[0]] != name[1] else ""
            sentences.append(f"The database has no {kind} {name[1]}.{hint}")
    return " ".join(dict.fromkeys(sentences)) or found.comment("No rows") or None


def _fact(tables: Tables, topic: int | None) -> str:
    """How the topic that was asked about ended, or else how much the graph holds."""
    topics = tables.frame("Topic", ["id", "in_dump", "created_at", "outcome"]).query("in_dump")
    if topic:
        outcome = topics.loc[topics["id"] == topic, "outcome"].fillna("not a request").iloc[0]
        return f"Topic {topic} is {outcome}."
    begun = topics["created_at"].dropna()
    dates = f"begun from {begun.min():%Y-%m-%d} to {begun.max():%Y-%m-%d}" if len(begun) else "without dates"
    return f"The graph has {counted(len(topics), 'topic')}, {dates}."
