"""The transactions of one push. While it is unfinished, and only then, there is one `GraphkitPush` node."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import neo4j

from graphkit.exceptions import Neo4jFailed

# A transaction holds this much at most, which bounds the memory of both client and server.
BATCH_ROWS = 10_000
BATCH_BYTES = 4 << 20
_INDEX_SECONDS = 3_600

_BEGIN = "MERGE (p:GraphkitPush {id: 1}) SET p.token = $token, p.started_at = datetime()"
_ONE_MARKER = "CREATE CONSTRAINT graphkit_push_key IF NOT EXISTS FOR (p:GraphkitPush) REQUIRE p.id IS UNIQUE"
# Writing to the marker locks it, so that no other push can begin in the middle of this transaction.
_STILL_MINE = "MATCH (p:GraphkitPush) SET p.seen_at = datetime() RETURN p.token"
_END = "MATCH (p:GraphkitPush {token: $token}) DELETE p"


class Transactions:
    """Each is retried if it fails. When a later push begins, this one stops at its next write."""

    def __init__(self, opened: neo4j.Session) -> None:
        self._session = opened
        self._token = secrets.token_hex(8)

    def begin(self) -> None:
        self.declare([_ONE_MARKER])
        self._session.execute_write(lambda tx: tx.run(_BEGIN, token=self._token).consume())

    def end(self) -> None:
        self._session.execute_write(lambda tx: tx.run(_END, token=self._token).consume())

    def read(self, statement: str, **parameters: Any) -> Any:
        """The one value that a statement returns."""
        return self._session.execute_read(lambda tx: tx.run(statement, parameters).single(strict=True)[0])

    def read_by_name(
        self, statement: str, convert: Callable[[Any], Any], **parameters: Any
    ) -> dict[str, Any]:
        """The converted second value of each row that a statement returns, by its first."""
        return self._session.execute_read(
            lambda tx: {name: convert(value) for name, value in tx.run(statement, parameters)}
        )

    def write(self, *statements: str, **parameters: Any) -> int:
        """Run these as one transaction, and return the sum of the counts that they return, if any."""

        def work(tx: neo4j.ManagedTransaction) -> int:
            if tx.run(_STILL_MINE).value() != [self._token]:
                raise Neo4jFailed("Another push to this database has begun, so this one stopped.")
            return sum(sum(tx.run(statement, parameters).value()) for statement in statements)

        return self._session.execute_write(work)

    def write_each(self, statement: str, items: Sequence[Any], **parameters: Any) -> int:
        """Run a statement for every batch of `$items`."""
        batches = (items[start : start + BATCH_ROWS] for start in range(0, len(items), BATCH_ROWS))
        return sum(self.write(statement, items=batch, **parameters) for batch in batches)

    def write_all(self, statement: str, **parameters: Any) -> int:
        """Repeat a statement that deals with up to `$rows` things and counts them, until none is left."""
        total = 0
        while (count := self.write(statement, rows=BATCH_ROWS, **parameters)) == BATCH_ROWS:
            total += count
        return total + count

    def declare(self, definitions: Iterable[str]) -> None:
        """Add the constraints or indexes that are missing."""

        def work(tx: neo4j.ManagedTransaction, definition: str) -> None:
            tx.run(definition).consume()

        present = self._indexes()  # A constraint has an index of its own name.
        for definition in definitions:
            if present.keys().isdisjoint(definition.split()):
                self._session.execute_write(work, definition)

    def await_indexes(self) -> None:
        for name in (name for name, state in self._indexes().items() if state != "ONLINE"):
            self._session.run(
                "CALL db.awaitIndex($name, $seconds)", name=name, seconds=_INDEX_SECONDS
            ).consume()

    def _indexes(self) -> dict[str, str]:
        return self.read_by_name("SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'graphkit_'", str)
