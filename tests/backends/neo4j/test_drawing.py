"""`query --html`."""

import networkx as nx
import pytest
from playwright.sync_api import expect, sync_playwright

from graphkit.backends import neo4j
from graphkit.explorer import query_page
from tests.backends.neo4j.support import failure, hold, write
from tests.explorer.browser import Reader
from tests.forums import MARKUP_NAME
from tests.support import chromium

PLACE = "key => network.canvasToDOM(network.getPosition(key))"
DRAWINGS = [name for name, query in neo4j.queries().items() if query.draws]


def drawn(cypher, **parameters):
    return query_page.to_pyvis(neo4j.query_network(cypher, parameters))


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_shipped_drawing_is_small_enough_to_read(pushed, cli, tmp_path, name):
    network = neo4j.query_network(name)
    assert 2 <= len(network) <= 25
    assert f"Drew {len(network)} nodes" in cli("query", name, "--html", "new/page.html").stderr
    assert (tmp_path / "new" / "page.html").is_file()


@pytest.mark.parametrize(
    ("basis", "words"),
    [("marked", "fix, accepted"), ("confirmed", "fix, confirmed"), ("unconfirmed", "answer, unconfirmed")],
)
def test_captions_show_the_question_the_order_and_the_fix(pushed, basis, words):
    topic = pushed.table("Topic").query("outcome_basis == @basis").iloc[0]
    labels = [node["label"] for node in drawn("thread-tree", topic=topic["id"]).nodes]
    assert f"#1 question\n{topic['asker']}" in labels
    assert next(label for label in labels if words in label).startswith(f"#{topic['fix_post_number']} ")
    assert sum(label.startswith(topic["title"][:10]) for label in labels) == 1


def test_nodes_are_found_however_they_are_returned(pushed):
    match = "MATCH p = (u:User {rank: 1})-[r:HELPED]->(v) "
    whole = neo4j.query_network(match + "RETURN p")
    for returned in ("r", "u, r, v", "{deep: [collect(r)]}", "p, r, relationships(p)"):
        assert nx.utils.graphs_equal(neo4j.query_network(f"{match} RETURN {returned}"), whole)
    assert whole.number_of_edges() == pushed.resolvers()["people_helped"][0]


def test_every_label_and_relationship_can_be_drawn(pushed):
    network = drawn("MATCH ()-[r]->() WITH type(r) AS kind, collect(r)[..3] AS some RETURN some")
    stored = neo4j.query("overview").query("kind == 'relationship'")["name"]
    assert {edge["kind"] for edge in network.edges} == set(stored)
    assert all(each["title"] for each in (*network.nodes, *network.edges))


def test_a_large_result_is_cut_and_says_so(pushed, monkeypatch):
    monkeypatch.setattr(query_page, "MOST_NODES", 30)
    network = drawn("MATCH p = (:Post)-[:IN_TOPIC]->() RETURN p")
    assert (len(network.nodes), network.note[:13]) == (30, "Cut at 30 of ")


def test_what_cannot_be_drawn_or_written_is_named(pushed, cli, tmp_path):
    assert "no nodes or paths to draw" in cli("query", "families", "--html", "page.html").stderr
    assert not (tmp_path / "page.html").exists()
    assert "Cannot write" in cli("query", "thread-tree", "--html", tmp_path).stderr
    assert "Neo4j reports" in failure(cli("query", "RETURN (", "--html", "page.html"))


def test_the_page_works_offline_and_text_stays_text(server, hostile, cli, tmp_path):
    hold(hostile)
    write("""MATCH (t:Topic {id: 1}) SET t:Mine, t.topics = 'many'
        CREATE (t)<-[:ANSWERED {unconfirmed: 'yes'}]-(n:Note {kind: 1, url: 'javascript:alert(1)'}),
               (n)-[:ON]->(n), (n)-[:GIVES]->()""")
    cypher = "MATCH p = (:Topic {id: 1})-[:ANSWERED|IN_TOPIC|ON|GIVES*..2]-() RETURN p"
    assert cli("query", cypher, "--html", "page.html").exit_code == 0
    nodes = neo4j.query_network(cypher).nodes
    topic = next(key for key, node in nodes.items() if node["kind"] == "Mine:Topic")
    person = next(key for key, node in nodes.items() if node["caption"] == MARKUP_NAME)
    with sync_playwright() as playwright:
        reader = Reader(playwright.chromium.launch(executable_path=chromium()).new_page())
        page, address = reader.page, (tmp_path / "page.html").as_uri()
        page.goto(address)
        assert page.evaluate("nodes.length") == len(nodes)
        for key, words in ((topic, "</script><img src=x"), (person, MARKUP_NAME)):
            page.hover("#mynetwork", position=page.evaluate(PLACE, key))
            expect(page.locator(".vis-tooltip")).to_contain_text(words)
        assert page.locator("img, a").count() == 0
        assert all(url.startswith("https://") for url in page.evaluate("nodes.map(n => n.url)") if url)
        page.evaluate("() => { window.open = url => { window.opened = url } }")
        page.dblclick("#mynetwork", position=page.evaluate(PLACE, topic))
        assert page.evaluate("window.opened") == nodes[topic]["url"]
        assert (set(reader.requests), reader.complaints) == ({address}, [])
