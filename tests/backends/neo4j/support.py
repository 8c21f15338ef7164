import socket
from collections import Counter
from contextlib import ExitStack

from graphkit.backends import neo4j
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.contents import Contents, contents
from graphkit.model import schema


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def rows(cypher, **parameters):
    return neo4j.query(cypher, parameters).to_dict("records")


def write(cypher):
    neo4j.query(cypher, write=True)


def wipe():
    write("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS")
    write("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 10000 ROWS")


def hold(graph):
    """Make the database hold just this graph. A large forum is not pushed again if it is there already."""
    login = find_login()
    if contents(login, graph.path) is not Contents.THIS_BUILD or sum(counts().values()) != sum(
        map(graph.tables.count, schema.TABLES)
    ):
        wipe()
        neo4j.push(graph)
    return graph


def counts():
    """Everything in the database, by label and type."""
    nodes = rows("MATCH (n) RETURN labels(n) AS labels, count(*) AS count")
    edges = rows("MATCH ()-[r]->() RETURN [type(r)] AS labels, count(*) AS count")
    return {":".join(row["labels"]): row["count"] for row in nodes + edges}


def networkx_counts(graph):
    network = graph.to_networkx()
    kinds = [kind for *_, kind in (*network.nodes(data="kind"), *network.edges(data="kind"))]
    return dict(Counter(kinds))


def snapshot(where="true"):
    """Every node and relationship `x` that meets the condition, with its identity and all its properties."""
    facts = f"WHERE {where} RETURN elementId(x) AS id, properties(x) AS properties"
    found = rows(f"MATCH (x) {facts}, labels(x) AS kind") + rows(f"MATCH ()-[x]->() {facts}, type(x) AS kind")
    return {row["id"]: row for row in found}


def failure(result):
    """The one line that a failed command printed."""
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line
