"""The graph in Neo4j: run a local server, push a graph to it or to any other, and query it with Cypher."""

from graphkit.backends.neo4j.library import queries, write_browser_files
from graphkit.backends.neo4j.loading import push
from graphkit.backends.neo4j.querying import query, query_network
from graphkit.backends.neo4j.server import down, status, up

__all__ = ["down", "push", "queries", "query", "query_network", "status", "up", "write_browser_files"]
