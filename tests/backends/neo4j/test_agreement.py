"""Cypher and the embedded graph give the same answers."""

import pytest

from graphkit.backends import neo4j
from graphkit.cli.output import records
from tests.backends.neo4j.support import counts, networkx_counts, wipe

ALL = {"limit": 1_000_000}


@pytest.fixture(scope="module", params=["sample", "urho3d"])
def graph(request, server):
    graph = request.getfixturevalue(request.param)
    wipe()
    neo4j.push(graph)
    return graph


def assert_same(cypher, embedded):
    assert len(cypher)
    assert records(cypher) == records(embedded[cypher.columns])


def test_counts(graph):
    assert counts() == networkx_counts(graph)


def test_resolvers(graph):
    assert_same(neo4j.query("top-resolvers", ALL), graph.resolvers())


def test_resolvers_for_an_error(graph):
    error = graph.errors()["id"][0]
    found = neo4j.query("resolvers-for-error", {"error": error, **ALL}).drop(columns="error")
    assert_same(found, graph.resolvers(error=error).query("topics_answered > 0"))


def test_resolvers_in_a_period(graph):
    days = graph.table("ANSWERED")["answered_at"].sort_values().dt.strftime("%Y-%m-%d").tolist()
    period = {"since": days[len(days) // 3], "until": days[len(days) // 2]}
    found = neo4j.query("resolvers-in-period", period | ALL)
    assert_same(found, graph.resolvers(**period).query("topics_answered > 0"))


def test_chains(graph):
    assert_same(neo4j.query("longest-chains", ALL), graph.chains())


def test_clusters(graph):
    assert_same(neo4j.query("clusters", ALL), graph.clusters())


def test_errors(graph):
    assert_same(neo4j.query("top-errors", ALL), graph.errors())
