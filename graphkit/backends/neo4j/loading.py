"""Make a database hold exactly one graph: write all of it, then remove what earlier pushes left over.

Every step can be repeated, so a failed transaction is retried and an interrupted push is mended by the next.
While a push is unfinished, and only then, the database holds one `GraphkitPush` node.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import neo4j
import pyarrow as pa

from graphkit.arguments import checked
from graphkit.backends.neo4j import library, statements
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.contents import is_other_forum, pushed_graph
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.home import Home
from graphkit.exceptions import Neo4jFailed
from graphkit.model import schema
from graphkit.model.tables import Tables
from graphkit.progress import Advance, task

# A transaction holds this much at most, which bounds the memory of both client and server.
_BATCH_ROWS = 10_000
_BATCH_BYTES = 4 << 20
_INDEX_SECONDS = 3_600

_BEGIN = "MERGE (p:GraphkitPush {id: 1}) SET p.token = $token, p.started_at = datetime()"
_ONE_MARKER = "CREATE CONSTRAINT graphkit_push_key IF NOT EXISTS FOR (p:GraphkitPush) REQUIRE p.id IS UNIQUE"
# Writing to the marker locks it, so that no other push can begin in the middle of this transaction.
_STILL_MINE = "MATCH (p:GraphkitPush) SET p.seen_at = datetime() RETURN p.token"
_END = "MATCH (p:GraphkitPush {token: $token}) DELETE p"
_DISOWN = "MATCH (n:GraphkitGone) REMOVE n.graphkit_id, n.graphkit_build"  # So that this forum revives none.
_KEPT = "MATCH (n:GraphkitGone) RETURN count(n)"


@dataclass(frozen=True)
class Pushed:
    """The outcome of a push."""

    uri: str
    nodes: int
    relationships: int
    removed: int  # Nodes and relationships of earlier pushes that the graph no longer has.
    kept: int  # Gone nodes that stay, emptied, because other people's relationships are attached to them.


class HasTables(Protocol):
    """A `Graph`."""

    @property
    def tables(self) -> Tables: ...


@checked
def push(graph: HasTables, *, home: Home = None, replace: bool = False, progress: bool = False) -> Pushed:
    """Write the graph to the server in NEO4J_URI, or else to the one that `up` started in `home`.

    What graphkit did not write is left alone. A database that holds another forum is refused, unless
    `replace` is true.
    """
    tables, login = graph.tables, find_login(home)
    counts = {name: tables.count(name) for name in schema.TABLES}
    with session(login, write=True) as opened:
        held = pushed_graph(opened)
        other_forum = is_other_forum(opened, held, tables)
        if other_forum and not replace:
            raise Neo4jFailed(
                f"Neo4j at {login.uri} holds another forum ({held.forum or 'address unknown'}). "
                "Nothing was written. Add --replace to remove it, or use another database or --home."
            )
        writer = _Writer(opened)
        writer.begin()
        if other_forum:
            with task("Removing the other forum", shown=progress):
                writer.remove_all_but(build="no build")
                writer.run(_DISOWN)
        with task("Pushing", sum(counts.values()), shown=progress) as advance:
            writer.write(tables, advance)
        with task("Removing what is gone, and indexing", shown=progress):
            writer.remove_all_but(tables.manifest.fingerprint)
            writer.index()
        kept = writer.run(_KEPT)
        writer.end()
    nodes, relationships = (
        sum(counts[name] for name in names) for names in (schema.LABELS, schema.RELATIONSHIPS)
    )
    return Pushed(login.uri, nodes, relationships, writer.removed, kept)


class _Writer:
    """The transactions of one push. When a later push begins, this one stops at its next transaction."""

    def __init__(self, opened: neo4j.Session) -> None:
        self._session = opened
        self._token = secrets.token_hex(8)
        self.removed = 0

    def begin(self) -> None:
        self._declare([_ONE_MARKER, *map(statements.constraint, schema.LABELS.values())])
        self._session.execute_write(lambda tx: tx.run(_BEGIN, token=self._token).consume())

    def end(self) -> None:
        self._session.execute_write(lambda tx: tx.run(_END, token=self._token).consume())

    def write(self, tables: Tables, advance: Advance) -> None:
        build, now = tables.manifest.fingerprint, tables.manifest.now
        for label in schema.LABELS.values():
            self.run(statements.revive(label))
        for name, table in schema.TABLES.items():
            statement = statements.write(table)
            for rows in tables.batches(name, _BATCH_ROWS):
                for batch in _halved_to_fit(rows):
                    columns = statements.columns(table, batch)
                    self.run(statement, build=build, now=now and now.isoformat(), columns=columns)
                    advance(batch.num_rows)

    def remove_all_but(self, build: str) -> None:
        for table in reversed(schema.TABLES.values()):  # Relationships first.
            while count := self.run(statements.remove(table), build=build, rows=_BATCH_ROWS):
                self.removed += count
            if isinstance(table, schema.Label):
                self.run(statements.retire(table), build=build)

    def index(self) -> None:
        """Add the indexes that queries use. Filling them at the end is quicker than row by row."""
        self._declare(library.indexes())
        names = self._session.run("SHOW INDEXES YIELD name WHERE name STARTS WITH 'graphkit_'").value()
        for name in names:
            self._session.run(
                "CALL db.awaitIndex($name, $seconds)", name=name, seconds=_INDEX_SECONDS
            ).consume()

    def run(self, statement: str, **parameters: Any) -> int:
        """Run one retried transaction, and return the count that the statement returns, if any."""

        def work(tx: neo4j.ManagedTransaction) -> int:
            if tx.run(_STILL_MINE).value() != [self._token]:
                raise Neo4jFailed("Another push to this database has begun, so this one stopped.")
            return sum(tx.run(statement, parameters).value())

        return self._session.execute_write(work)

    def _declare(self, definitions: list[str]) -> None:
        def work(tx: neo4j.ManagedTransaction, definition: str) -> None:
            tx.run(definition).consume()

        for definition in definitions:
            self._session.execute_write(work, definition)


def _halved_to_fit(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    if batch.nbytes <= _BATCH_BYTES or batch.num_rows == 1:
        yield batch
    else:
        yield from _halved_to_fit(batch[: batch.num_rows // 2])
        yield from _halved_to_fit(batch[batch.num_rows // 2 :])
