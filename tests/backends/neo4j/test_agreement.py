"""Cypher and the embedded graph give the same answers."""

import pandas as pd
import pytest

from graphkit.backends import neo4j
from graphkit.cli.output import records
from graphkit.model.schema import OUTCOMES
from tests.backends.neo4j.support import counts, networkx_counts, rows, wipe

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


def assert_same_people(cypher, embedded):
    """A score that ends in a half may be rounded either way, and so change places with its neighbour."""
    assert cypher["score"].is_monotonic_decreasing
    cypher, embedded = (rows.sort_values("username") for rows in (cypher, embedded))
    assert cypher["score"].tolist() == pytest.approx(embedded["score"].tolist(), abs=0.011)
    assert_same(cypher.drop(columns="score"), embedded)


def test_counts(graph):
    assert counts() == networkx_counts(graph)


def test_resolvers(graph):
    assert_same(neo4j.query("top-resolvers", ALL), graph.resolvers())


def test_resolvers_for_an_error(graph):
    error = graph.errors()["id"][0]
    found = neo4j.query("resolvers-for-error", {"error": error, **ALL}).drop(columns="error")
    assert_same_people(found, graph.resolvers(error=error))


def test_resolvers_in_a_period(graph):
    days = graph.table("ANSWERED")["answered_at"].sort_values().dt.strftime("%Y-%m-%d").tolist()
    period = {"since": days[len(days) // 3], "until": days[len(days) // 2]}
    found = neo4j.query("resolvers-in-period", period | ALL)
    assert_same_people(found, graph.resolvers(**period))


def test_chains(graph):
    assert_same(neo4j.query("longest-chains", ALL), graph.chains())


def test_clusters(graph):
    assert_same(neo4j.query("clusters", ALL), graph.clusters())


def test_errors(graph):
    assert_same(neo4j.query("top-errors", ALL), graph.errors())


def test_families(graph):
    assert_same(neo4j.query("families", ALL), graph.families())


def test_fixes(graph):
    fixes = graph.fixes()
    assert_same(neo4j.query("fixes", ALL), fixes)
    family = int(fixes["family_id"][0])
    assert_same(neo4j.query("fixes", {"family": family, **ALL}), fixes[fixes["family_id"] == family])


def test_the_default_period_ends_at_the_forums_now(graph):
    last = graph.tables.now
    period = {"since": (last - pd.DateOffset(years=1)).date(), "until": last.date()}
    assert_same_people(neo4j.query("resolvers-in-period", ALL), graph.resolvers(**period))


def test_months_add_up_to_the_forums_outcomes(graph):
    sums, stats = neo4j.query("questions-by-month", ALL).drop(columns="month").sum(), graph.stats()
    assert (sums["topics"], sums["requests"]) == (stats["topics"], stats["requests"])
    sums["solved"], sums["answered"] = sums["accepted"] + sums["inferred"], sums["unconfirmed"]
    assert {name: sums[name] for name in OUTCOMES} == {name: stats[f"outcome_{name}"] for name in OUTCOMES}


def test_solved_elsewhere_names_the_topics_that_gaps_does(graph):
    found = neo4j.query("solved-elsewhere", ALL)
    expected = graph.gaps().query("kind == 'solved_elsewhere'")[["topic_id", "fix_url"]].to_numpy().tolist()
    assert sorted(found[["topic_id", "solution_url"]].to_numpy().tolist()) == sorted(expected) != []


def test_an_errors_fixes_begin_with_its_best(graph):
    error = graph.errors().iloc[0]
    found = neo4j.query("error-fixes", {"error": error["id"], **ALL})
    topics = list(dict.fromkeys(path[0]["id"] for path in found["solution"]))
    assert topics[:3] == error["best_fix_topic_ids"] != []


def test_an_answered_topic_has_a_chain_that_is_called_unconfirmed(graph):
    topic = graph.topics(outcome="answered").iloc[0]
    (found,) = rows("solution-chain", topic=int(topic["topic_id"]))
    assert (found["basis"], found["roles"][0]) == ("unconfirmed", "question")
    assert found["chain"][2]["post_number"] == topic["fix_post_number"]
