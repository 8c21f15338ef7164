"""Time `graphkit neo4j push` on a new local server, push again, and run every shipped query.

    python benchmarks/neo4j_push.py forum.graph

The baseline, on a second new server, is the usual hand-written loader: 10,000 maps at a time through UNWIND
and MERGE, with a constraint on each id and the same indexes. It removes nothing and guards nothing.
Exits 1 if the database's counts differ from the graph's.
"""

from __future__ import annotations

import argparse
import os
import resource
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

import graphkit
from graphkit.backends import neo4j
from graphkit.backends.neo4j import library
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.server import Server
from graphkit.model import schema


@contextmanager
def new_server() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
        bolt, http = one.getsockname()[1], two.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        try:
            yield neo4j.up(home, bolt_port=bolt, http_port=http)
        finally:
            neo4j.down(home)


@contextmanager
def measured(name: str, server: Server, seconds: dict[str, float], cpu: dict[str, float]) -> Iterator[None]:
    java = psutil.Process(server.pid)
    start, client, used = time.perf_counter(), time.process_time(), sum(java.cpu_times()[:2])
    yield
    seconds[name] = time.perf_counter() - start
    client, used = time.process_time() - client, sum(java.cpu_times()[:2]) - used
    cpu[name] = client + used
    print(f"{name:12} {seconds[name]:6.1f} s   CPU: client {client:.0f} s, server {used:.0f} s", flush=True)


def load_plainly(graph: graphkit.Graph, server: Server) -> None:
    with session(server.login(), write=True) as opened:
        for name, table in schema.TABLES.items():
            if isinstance(table, schema.Label):
                opened.run(f"CREATE CONSTRAINT FOR (n:{name}) REQUIRE n.id IS UNIQUE").consume()
                merge = f"MERGE (x:{name} {{id: row.id}}) SET x = row"
            else:
                properties = ", ".join(f".{column.name}" for column in table.properties)
                merge = f"""MATCH (a:{table.source.name} {{id: row.source}})
                    MATCH (b:{table.target.name} {{id: row.target}})
                    MERGE (a)-[x:{name}]->(b) SET x = row {{{properties}}}"""
            for batch in graph.tables.batches(name, 10_000):
                opened.run(f"UNWIND $rows AS row {merge}", rows=batch.to_pylist()).consume()
        for index in library.indexes():
            opened.run(index).consume()
        opened.run("CALL db.awaitIndexes(3600)").consume()


def time_queries(server: Server) -> None:
    for name in neo4j.queries():
        start = time.perf_counter()
        rows = len(neo4j.query(name, home=server.home))
        print(f"  {name:22} {time.perf_counter() - start:5.1f} s  {rows} rows", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph", type=Path)
    parser.add_argument("--no-baseline", action="store_true")
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]  # Only the servers started here are written to.

    graph, seconds = graphkit.load(arguments.graph), {}
    with new_server() as server:
        for name in ("push", "push again"):
            with measured(name, server, seconds, {}):
                pushed = neo4j.push(graph, home=server.home)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        print(f"{pushed.nodes:,} nodes, {pushed.relationships:,} relationships")
        resident = psutil.Process(server.pid).memory_info().rss >> 20
        print(f"memory: client {peak} MB at most, server {resident} MB")
        time_queries(server)
        stored = neo4j.query("overview", home=server.home).set_index("name")["count"].to_dict()
    if stored != {name: count for name, count in graph.tables.manifest.counts.items() if count}:
        sys.exit(f"The database holds {stored}, which is not the graph.")
    if not arguments.no_baseline:
        with new_server() as server, measured("baseline", server, seconds, {}):
            load_plainly(graph, server)
        print(f"push takes {seconds['push'] / seconds['baseline']:.2f} times as long as the baseline")


if __name__ == "__main__":
    main()
