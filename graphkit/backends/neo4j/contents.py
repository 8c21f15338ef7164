"""What a database holds of graphkit's: which build, whether all of it, and of which forum."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import neo4j
import pyarrow.compute as pc

from graphkit.backends.neo4j.driver import Login, session
from graphkit.exceptions import BadGraph
from graphkit.model import store
from graphkit.model.manifest import FORMAT_VERSION
from graphkit.model.tables import Tables
from graphkit.text import urls

_PUSHED_GRAPH = """
    OPTIONAL MATCH (t:Topic) WHERE t.graphkit_id IS NOT NULL AND t.in_dump WITH t LIMIT 1
    OPTIONAL MATCH (p:GraphkitPush)
    RETURN properties(t), properties(p) LIMIT 1"""
_TOPICS = """
    MATCH (t:Topic) WHERE t.graphkit_id IS NOT NULL AND t.in_dump
    RETURN collect([t.id, t.title, t.created_at.epochMillis])"""


@dataclass(frozen=True)
class PushedGraph:
    fingerprint: str | None  # None where nothing was pushed.
    forum: str | None  # Its address, where that is known.
    unfinished: bool  # A push is running, or was interrupted.
    format: int  # The format of the release that pushed it, which tells what names are graphkit's.
    outdated: bool  # It was pushed by a release that knew no outcomes.


class Contents(Enum):
    """How a database stands to a graph folder, and the sentence that says so."""

    NOTHING = "The database holds no graph. Load one with `graphkit neo4j push`."
    UNFINISHED = "A push is under way or was interrupted. If interrupted, run `graphkit neo4j push` again."
    OLDER_RELEASE = (
        "An older graphkit pushed this graph, without the outcomes that the queries read. "
        "Run `graphkit update`, and then `graphkit neo4j push`."
    )
    THIS_BUILD = "The database holds {graph}."
    A_PART = "The database holds a filtered part of {graph}. Totals and ranks are counted inside it."
    OTHER_BUILD = "The database holds a graph that differs from {graph}. `graphkit neo4j push` updates it."
    A_GRAPH = "The database holds a graph."


def contents(login: Login, graph: Path) -> Contents:
    with session(login, write=False) as opened:
        held = pushed_graph(opened)
    if held.unfinished:
        return Contents.UNFINISHED
    if held.fingerprint is None:
        return Contents.NOTHING
    if held.outdated:
        return Contents.OLDER_RELEASE
    try:
        stored = fingerprint(store.read(graph))
    except BadGraph:
        return Contents.A_GRAPH
    if held.fingerprint.startswith(f"{stored}/"):
        return Contents.A_PART
    return Contents.THIS_BUILD if stored == held.fingerprint else Contents.OTHER_BUILD


def fingerprint(tables: Tables) -> str:
    """That of the graph and, for a view, a slash and the view's own."""
    whole = tables.whole.manifest.fingerprint
    return f"{whole}/{tables.manifest.fingerprint}" if tables.within else whole


def pushed_graph(opened: neo4j.Session) -> PushedGraph:
    topic, marker = opened.run(_PUSHED_GRAPH).single(strict=True)
    if topic is None:
        return PushedGraph(None, None, marker is not None, FORMAT_VERSION, outdated=False)
    build, version = topic.get("graphkit_build"), FORMAT_VERSION
    if isinstance(build, str):  # Up to 0.2.0, which added `corrected` and, given dates, `graphkit_now`.
        version = 2 if ("graphkit_now" if "created_at" in topic else "corrected") in topic else 1
    else:
        build = topic.get("graphkit_graph", "")
    outdated = version == 1
    version = (marker or {}).get("format") or topic.get("graphkit_format", version)
    forum = str(topic.get("url", "")).rpartition("/t/")[0] or None
    return PushedGraph(build, forum, marker is not None, version, outdated)


def is_other_forum(opened: neo4j.Session, held: PushedGraph, tables: Tables) -> bool:
    """Whether the database holds topics of a forum other than that of `tables`.

    Two addresses that differ settle it. Otherwise most topics with the same id must have the same title or
    the same start. With no id in common, only equal addresses show that the forum is the same.
    """
    if held.fingerprint is None or held.fingerprint.partition("/")[0] == tables.manifest.fingerprint:
        return False
    addresses = [urls.forum_name(url) for url in (held.forum, tables.manifest.base_url) if url]
    if len(set(addresses)) == 2:
        return True
    theirs = {topic: facts for topic, *facts in opened.run(_TOPICS).single(strict=True)[0]}
    ours = tables.arrow("Topic", ["id", "in_dump", "title", "created_at"]).filter(pc.field("in_dump"))
    starts = ours["created_at"].cast("int64").to_pylist()
    agreements = [
        title == theirs[topic][0] or (start is not None and start == theirs[topic][1])
        for topic, title, start in zip(ours["id"].to_pylist(), ours["title"].to_pylist(), starts, strict=True)
        if topic in theirs
    ]
    if not agreements:
        return bool(theirs) and len(addresses) < 2
    return 2 * sum(agreements) < len(agreements)
