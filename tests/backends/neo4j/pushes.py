"""For comparing what pushes leave in the database."""

from collections import Counter

from graphkit.backends import neo4j
from graphkit.backends.neo4j import statements
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.driver import session
from graphkit.model import schema, store
from tests.backends.neo4j.support import wipe

_NODES = "MATCH (x) RETURN labels(x), properties(x)"
_RELATIONSHIPS = "MATCH (a)-[x]->(b) RETURN [type(x)], properties(x), a.id, b.id"


def content():
    """Everything in the database, bookkeeping included, without the ids that the server gives."""
    with session(find_login(), write=False) as opened:
        found = opened.run(_NODES).values() + opened.run(_RELATIONSHIPS).values()
    return Counter(repr((sorted(kinds), sorted(values.items()), ends)) for kinds, values, *ends in found)


def fresh(graph):
    """Empty the database, push the graph, and return the content."""
    wipe()
    neo4j.push(graph)
    return content()


def push_as_released(graph, version):
    """Leave what 0.1.0 (format 1) or 0.2.0 (format 2) left: their columns, marked with a fingerprint."""
    with session(find_login(), write=True) as opened:
        for name, earlier in store.format_columns(version).items():
            table = schema.TABLES[name]
            for batch in graph.tables.batches(name, 10_000):
                columns = statements.columns(table, batch, batch[0].to_numpy(zero_copy_only=False))
                columns |= {key: [None] * len(batch) for key in columns if key not in earlier.names}
                columns["graphkit_build"] = ["0123456789abcdef"] * len(batch)
                opened.run(statements.write(table), columns=columns, stamp={}).consume()
        if version == 2:
            opened.run("MATCH (t:Topic) SET t.graphkit_now = datetime('2024-06-01T00:00Z')").consume()
