"""A query without rows says why, and what to change."""

import re

import pytest

import graphkit
from graphkit.backends import neo4j
from graphkit.backends.neo4j.contents import Contents
from graphkit.reports import REPORTS
from tests.backends.neo4j.support import hold
from tests.support import build, post, shared, topic

QUERIES = neo4j.queries()


def reasons():
    found = {name: neo4j.query(name) for name in QUERIES}
    return {name: rows.attrs["why_empty"] for name, rows in found.items() if rows.empty}


@pytest.mark.parametrize("name", QUERIES)
def test_each_has_a_reason_that_names_only_what_exists(name):
    reason = QUERIES[name].comment("No rows")
    assert reason.endswith(".")
    for named in re.findall(r"`(?:graphkit )?([\w-]+)", reason):
        assert named in {*QUERIES, *REPORTS, "neo4j"}


def test_an_empty_database(empty):
    assert reasons() == dict.fromkeys(QUERIES, Contents.NOTHING.value)


def test_a_small_real_dump(server, tmp_path):
    hold(graphkit.build(shared("data/pytorch-dump/whole"), graph=tmp_path / "g"))
    found = reasons()
    assert {"solved-elsewhere", "one-person-errors"} <= found.keys()
    for name, reason in found.items():
        assert reason.startswith(f"{QUERIES[name].comment('No rows')} The graph has 8 topics, begun from 20")


def test_a_forum_without_authors_or_dates(server, tmp_path):
    posts = [post(None, text, created_at=None) for text in ("How do I load a model?", "Use load().")]
    graph = hold(build(tmp_path, topic(1, "Loading", *posts), topic(2, "Saving fails", posts[0])))
    found = reasons()
    for name in ("top-resolvers", "resolvers-in-period", "who-helps-whom", "help-pagerank"):
        assert found[name].startswith("The posts name no authors")
    assert found["questions-by-month"].endswith("The graph has 2 topics, without dates.")
    assert neo4j.query("queue")["topic_id"].tolist() == graph.queue()["topic_id"].tolist() != []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["thread-tree", "--param", "topic=999999"], "The graph has no topic 999999."),
        (["shortest-path", "--param", "to=999999"], "The graph has no topic 999999."),
        (["fixes", "--param", "family=999999"], "The graph has no family 999999. The largest:"),
        (["cluster-map", "--param", "cluster=999"], "Its ids run from 1 to"),
        (["who-helps-whom", "--param", "user=nobody at all"], "The graph has no user nobody at all."),
        (["error-fixes", "--param", "error=no such words"], "No error matches “no such words”. The most"),
        (["resolvers-in-period", "--param", "until=1999"], "Widen it with since and until. The graph has"),
        (["search", "--param", "text=zzzz"], "No title or post has any of these words."),
        (["families", "--param", "limit=0"], "--limit 0 for all rows"),
        (["MATCH (t:Topics) RETURN t"], "The database has no label Topics. Did you mean Topic?"),
        (["MATCH ()-[r:solved_by]->() RETURN r"], "type solved_by. Did you mean SOLVED_BY?"),
        (["MATCH (t:Topic) WHERE t.titel = 'x' RETURN t"], "no property titel. Did you mean title?"),
    ],
)
def test_the_terminal_says_it_beside_the_result(server, sample, cli, arguments, reason):
    hold(sample)
    result = cli("query", *arguments, "--format", "json")
    assert (result.exit_code, result.stdout) == (0, "[]\n")
    assert reason in result.stderr


def test_a_topic_without_a_fix_is_told_by_its_outcome(server, sample):
    waiting = hold(sample).topics(outcome="waiting").iloc[0]
    reason = neo4j.query("solution-chain", {"topic": waiting["url"]}).attrs["why_empty"]
    assert reason.endswith(f"`thread-tree` draws any thread. Topic {waiting['topic_id']} is waiting.")
