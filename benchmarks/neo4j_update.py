"""Time a push after a day's `update`, as a share of the first push's time.

    python benchmarks/neo4j_update.py forum.jsonl.xz

The first graph is the forum as it stood before its last 30 topics; the update adds those and every reply
since. Both go to one new local server. CPU time, of client and server together, is given too, since other
work on the machine disturbs it less. Exits 1 if the database then differs from a fresh push, bookkeeping
included.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import corpus
from neo4j_push import measured, new_server

import graphkit
from graphkit.backends import neo4j
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.server import Server

_EVERYTHING = (
    "MATCH (x) RETURN properties(x), labels(x)",
    "MATCH (a)-[x]->(b) RETURN properties(x), type(x), a.id, b.id",
)


def two_days(forum: Path, folder: Path, new_topics: int) -> tuple[graphkit.Graph, graphkit.Graph]:
    topics = corpus.read(forum)
    cut, dumps = topics[-new_topics]["created_at"], (folder / "before.jsonl", folder / "since.jsonl")
    with dumps[0].open("w", encoding="utf-8") as before, dumps[1].open("w", encoding="utf-8") as since:
        for topic in topics:
            earlier = [post for post in corpus.posts(topic) if post["created_at"] < cut]
            if len(earlier) < len(corpus.posts(topic)):
                since.write(json.dumps(topic) + "\n")
                topic = corpus.with_posts(topic, earlier)
            if earlier:
                before.write(json.dumps(topic) + "\n")
    del topics
    return graphkit.build(dumps[0], folder / "graph"), graphkit.update(dumps[1], folder / "graph")


def content(server: Server) -> Counter[bytes]:
    with session(server.login(), write=False) as opened:
        return Counter(
            hashlib.sha256(repr((sorted(properties.items()), rest)).encode()).digest()
            for statement in _EVERYTHING
            for properties, *rest in opened.run(statement)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("forum", type=Path)
    parser.add_argument("--topics", type=int, default=30, help="how many the update adds")
    parser.add_argument("--no-check", action="store_true", help="do not compare with a fresh push")
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]  # Only the servers started here are written to.

    seconds, cpu = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        before, after = two_days(arguments.forum, Path(folder), arguments.topics)
        with new_server() as server:
            for name, graph in (("first", before), ("updated", after), ("unchanged", after)):
                with measured(name, server, seconds, cpu):
                    pushed = neo4j.push(graph, home=server.home)
                shares = f"{seconds[name] / seconds['first']:.2f} of the first's time"
                shares += f", {cpu[name] / cpu['first']:.2f} of its CPU time"
                print(f"  wrote {pushed.written:,}, removed {pushed.removed:,}: {shares}", flush=True)
            if arguments.no_check:
                return
            updated = content(server)
        with new_server() as server:
            neo4j.push(after, home=server.home)
            if differences := sum(((fresh := content(server)) - updated + (updated - fresh)).values()):
                sys.exit(f"{differences:,} nodes and relationships differ from a fresh push.")
    print("The database equals a fresh push.")


if __name__ == "__main__":
    main()
