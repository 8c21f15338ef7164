"""What to say when a server has no room for a graph, as on Aura's free tier."""

from __future__ import annotations

import re
from bisect import bisect_left

from neo4j.exceptions import Neo4jError

from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model import schema
from graphkit.model.tables import Tables
from graphkit.reports.filters import Filters
from graphkit.reports.view import view

_LIMIT = re.compile(r"logical size limit of (\d+) (nodes|relationships)")
_OTHERS = {
    "nodes": "MATCH (x) WHERE x.graphkit_build IS NULL RETURN count(x)",
    "relationships": "MATCH ()-[x]->() WHERE x.graphkit_build IS NULL RETURN count(x)",
}


def size(tables: Tables, things: str) -> int:
    """The graph's count of `nodes` or `relationships`."""
    return sum(map(tables.count, schema.LABELS if things == "nodes" else schema.RELATIONSHIPS))


def no_room(error: Neo4jError, database: Transactions, tables: Tables, uri: str) -> str | None:
    """The limit that an error is about, and its remedy. None for any other error."""
    found = _LIMIT.search(error.message or "")
    if not found:
        return None
    limit, things = int(found[1]), found[2]
    others, needed = database.read(_OTHERS[things]), size(tables, things)
    beside = f", beside {others:,} others in the database" if others > (things == "nodes") else ""
    since = _earliest_that_fits(tables, things, limit - others)
    part = f": --since {since} fits" if since else ", with filters such as --since, --category or --error"
    if since and tables.filters.keys() - {"since"}:
        part += " with your other filters"
    return (
        f"Neo4j at {uri} allows {limit:,} {things}, and this graph has {needed:,}{beside}. "
        f"The push is unfinished. Push a part of the graph{part}. "
        "Or use a larger tier, or the local server of `graphkit neo4j up`, which has no limit."
    )


def _earliest_that_fits(tables: Tables, things: str, room: int) -> int | None:
    """The first year from which on the topics need no more than this room."""
    topics = tables.frame("Topic", ["in_dump", "created_at"])
    years = sorted(set(topics.loc[topics["in_dump"], "created_at"].dropna().dt.year.tolist()))
    first = bisect_left(years, True, key=lambda y: size(view(tables, Filters(since=str(y))), things) <= room)
    return years[first] if first < len(years) else None
