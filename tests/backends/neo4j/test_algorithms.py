"""The Graph Data Science queries on a real forum, against NetworkX and graphkit's own algorithms."""

from itertools import combinations

import networkx as nx
import pandas as pd
import pytest

from graphkit.analysis.clusters.communities import communities
from graphkit.backends import neo4j
from tests.backends.neo4j.support import hold, rows

ALL = 1_000_000


@pytest.fixture(scope="module")
def graph(server, urho3d):
    return hold(urho3d)


@pytest.fixture(scope="module")
def ties(graph):
    """The similar pairs among the topics that report an error."""
    topics = graph.errors()["topic_ids"].explode()
    return graph.table("SIMILAR_TO").loc[lambda t: t["source"].isin(topics) & t["target"].isin(topics)]


@pytest.fixture(scope="module")
def found(graph):
    return rows("error-communities", limit=ALL)


def shared_pairs(groups, others):
    """Of the pairs that either partition puts together, the share that both do (Jaccard)."""
    one, other = ({pair for g in some for pair in combinations(sorted(g), 2)} for some in (groups, others))
    return len(one & other) / len(one | other)


def test_pagerank_is_that_of_networkx(graph):
    names = graph.table("User").set_index("id")["username"]
    network = nx.from_pandas_edgelist(graph.table("HELPED"), "target", "source", "topics", nx.DiGraph)
    expected = {names[user]: rank for user, rank in nx.pagerank(network, weight="topics", tol=1e-12).items()}
    scores = {row["username"]: row["pagerank"] for row in rows("help-pagerank", limit=ALL)}
    assert scores == pytest.approx(expected, abs=1e-7)


def test_communities_are_as_good_as_those_of_networkx_and_graphkit_and_much_like_them(ties, found):
    network = nx.from_pandas_edgelist(ties, edge_attr="weight")
    rows_of, ids = pd.factorize(pd.concat([ties["source"], ties["target"]]))
    own = communities(ties.assign(source=rows_of[: len(ties)], target=rows_of[len(ties) :]), len(ids))
    groups = [row["topic_ids"] for row in found]
    assert all(nx.is_connected(network.subgraph(group)) for group in groups)
    for others in (
        nx.community.louvain_communities(network, seed=0),
        [set(ids[members]) for _, members in own.groupby("target")["source"]],
    ):
        assert nx.community.modularity(network, groups) > 0.98 * nx.community.modularity(network, others)
        assert shared_pairs(groups, others) > 0.5


def test_a_community_is_described_by_its_own_topics(graph, found):
    errors = graph.errors().set_index("signature")["topic_ids"]
    clusters = graph.clusters(all=True).set_index("label")["topic_ids"]
    for row in found:
        members = set(row["topic_ids"])
        assert row["with_error"] == len(members & set(errors[row["error"]]))
        assert row["in_cluster"] == max(len(members & set(topics)) for topics in clusters)


def test_they_repeat_and_leave_no_projection_behind(found):
    assert rows("error-communities", limit=ALL) == found
    assert len(rows("help-pagerank", limit=1)) == len(rows("error-communities", limit=1)) == 1
    assert rows("CALL gds.graph.list() YIELD graphName") == []


def test_only_the_queries_marked_so_need_a_plug_in():
    for query in neo4j.queries().values():
        assert ("gds." in query.text) == query.answers.endswith("(GDS)") == ("up --gds" in query.text)
        assert "apoc." not in query.text
