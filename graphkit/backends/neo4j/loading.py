"""Make a database hold exactly one graph, by writing only what differs and keeping what people added.

What leaves goes first, which makes room on a server with a limit. Every step can be repeated, and works from
what the database holds, so a failed transaction is retried and an interrupted push is mended by the next.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from neo4j.exceptions import Neo4jError

from graphkit.arguments import checked
from graphkit.backends.neo4j import keeping, library, own_names, statements
from graphkit.backends.neo4j.changes import MEMBERSHIP, Changes, left_over, node_changes, relationship_changes
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.contents import fingerprint, is_other_forum, pushed_graph
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.following import Fates, fates
from graphkit.backends.neo4j.home import Home
from graphkit.backends.neo4j.limits import no_room, size
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.exceptions import Neo4jFailed, NotFound
from graphkit.model import schema
from graphkit.model.manifest import FORMAT_VERSION
from graphkit.model.tables import Tables
from graphkit.progress import task
from graphkit.reports.filters import FILTERS, Filters
from graphkit.reports.view import view, what_exists

_LISTED = 8


@dataclass(frozen=True)
class Pushed:
    """The outcome of a push."""

    uri: str
    nodes: int
    relationships: int
    removed: int  # Nodes and relationships of earlier pushes that the graph no longer has.
    kept: int  # Gone nodes that stay, emptied, because people have added something to them.
    kept_relationships: int = 0  # The same for relationships.
    written: int = 0  # Nodes and relationships that were new or had changed.
    warnings: list[str] = field(default_factory=list)  # What happened to people's work, in sentences.


class HasTables(Protocol):
    """A `Graph`."""

    @property
    def tables(self) -> Tables: ...


def push(
    graph: HasTables,
    *,
    home: Home = None,
    replace: bool = False,
    full: bool = False,
    progress: bool = False,
    **filters: Any,
) -> Pushed:
    """Write the graph, or the part that passes the filters, to the server in NEO4J_URI or else in `home`.

    Only what changed is written, unless `full` is true. What graphkit did not write is kept. A database that
    holds another forum is refused, unless `replace` is true.
    """
    tables = view(graph.tables, Filters(**filters))
    if nothing := what_exists(tables):
        raise NotFound(f"{nothing} Nothing was pushed.")
    login = find_login(home)
    with session(login, write=True) as opened:
        held = pushed_graph(opened)
        other_forum = is_other_forum(opened, held, tables.whole)
        if other_forum and not replace:
            raise Neo4jFailed(
                f"Neo4j at {login.uri} holds another forum ({held.forum or 'address unknown'}). "
                "Nothing was written. Add --replace to remove it, or use another database or --home."
            )
        database = Transactions(opened)
        work = _Push(database, tables, max(held.format, FORMAT_VERSION))
        try:
            database.begin()
            with task("Comparing", shown=progress):
                work.prepare(held.format)
                if other_forum:
                    work.remove_other_forum()
                found = work.compare(full)
            work.write(found, progress)
            with task("Indexing", shown=progress):
                work.finish()
            kept = keeping.kept(database)
            database.end()
        except Neo4jError as error:
            if message := no_room(error, database, tables, login.uri):
                raise Neo4jFailed(message) from error
            raise
    sizes = size(tables, "nodes"), size(tables, "relationships")
    return Pushed(login.uri, *sizes, work.removed, *kept, work.written, work.warnings)


push = checked(push, FILTERS)


class _Push:
    """The steps of one push, in their order, and what they count."""

    def __init__(self, database: Transactions, tables: Tables, format_version: int) -> None:
        self._database, self._tables, self._format = database, tables, format_version
        now = tables.manifest.now
        self._stamp = {
            "graphkit_graph": fingerprint(tables),
            "graphkit_format": format_version,
            "graphkit_now": now and datetime.fromisoformat(now.isoformat()),
        }
        self.removed = self.written = 0
        self.warnings: list[str] = []

    def prepare(self, pushed_format: int) -> None:
        database = self._database
        keeping.adopt_earlier(database)
        self.warnings += own_names.free_labels(database)
        self.warnings += own_names.free_new_properties(database, pushed_format)
        # From here on those names are graphkit's, even if this push does not get to say so on the topics.
        database.write("MATCH (p:GraphkitPush) SET p.format = $format", format=self._format)
        database.declare(map(statements.constraint, schema.LABELS.values()))

    def remove_other_forum(self) -> None:
        """Topics go last, since it is by them that the next push would know the other forum."""
        keeping.disown(self._database)
        for label in sorted(schema.LABELS.values(), key=lambda label: label is schema.TOPIC):
            elements = self._database.read(f"{statements.ours(label)} RETURN collect(elementId(x))")
            keeping.set_nodes_aside(self._database, label, dict.fromkeys(elements), for_good=True)

    def compare(self, full: bool) -> list[Changes]:
        """Take out what has left the graph, give the rest its new ids, and return what is to be written."""
        database, tables = self._database, self._tables
        nodes = node_changes(database, tables)
        for label, fate, found in zip(
            schema.LABELS.values(), fates(database, tables, nodes).values(), nodes, strict=True
        ):
            news = self._news(label, fate, found)
            keeping.set_nodes_aside(database, label, fate.leaving)
            self.warnings += news + keeping.move_nodes(database, label, fate)
        edges = relationship_changes(database, tables, trust=not full)
        left = [element for found in edges for element in left_over(found, tables)]
        self.removed += keeping.set_relationships_aside(database, left) + keeping.sweep(database)
        return [found.in_full() if full else found for found in nodes + edges]

    def write(self, found: list[Changes], progress: bool) -> None:
        self.written = sum(int(each.wanted.sum()) for each in found)
        with task("Pushing", self.written, shown=progress) as advance:
            for each in found:
                for table, batch, hashes in each.batches(self._tables):
                    self._database.write(
                        statements.write(table),
                        columns=statements.columns(table, batch, hashes),
                        stamp=self._stamp,
                    )
                    advance(len(batch))

    def finish(self) -> None:
        """The indexes that queries use come last: filling them is quicker than adding row by row."""
        database = self._database
        self.warnings += keeping.restore_relationships(database)
        database.write_all(statements.STAMP, stamp=self._stamp)
        database.declare(library.indexes())
        database.await_indexes()

    def _news(self, label: schema.Label, fate: Fates, nodes: Changes) -> list[str]:
        """Sentences on the nodes with people's work that get a new id, and the groups that end."""
        ending = list(fate.leaving) if label.name in MEMBERSHIP else []
        theirs = keeping.worked_on(self._database, label, [*fate.moving, *ending])
        moved = [f"{old} is now {new}" for old, new in sorted(fate.moving[e] for e in theirs - {*ending})]
        ended = [f"{label.name} {key}" for key in sorted(nodes.stale[e] for e in theirs & {*ending})]
        sentences = {
            f"Your work followed its {label.name} to a new id": moved,
            f"Your work was set aside, since its {label.name} has no successor in this graph": ended,
        }
        return [f"{sentence}: {_some(items)}." for sentence, items in sentences.items() if items]


def _some(items: list[str]) -> str:
    more = f" and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more
