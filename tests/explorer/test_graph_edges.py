"""What the page's graph holds and draws is what Python's tables hold."""

import networkx as nx
import pytest

from graphkit.explorer.elements import WORDINGS
from graphkit.model import schema

EVERY_TIE = """
window.everyTie = loadGraph().then(() =>
  tiesAmong(NODE_KINDS.flatMap((kind) => nodesOfKind(kind)))
    .filter(({ relation }) => !relation.is_derived)
    .map(({ from, type, to, how }) => [from.key, type, to.key, how ?? ""].join("\\t"))
    .join("\\n"));
"""


def stored_edges(graph):
    """Every relationship but categories and tags, with its ends named as the page names them."""
    frames = {label: graph.table(label).set_index("id", drop=False) for label in schema.LABELS}
    names = {label: rows["id"].astype(str) for label, rows in frames.items()}
    names["User"], names["Link"] = frames["User"]["username"], frames["Link"]["url"]
    names["Post"] = frames["Post"]["topic_id"].astype(str) + "." + frames["Post"]["post_number"].astype(str)
    edges = set()
    for name, stored in schema.RELATIONSHIPS.items():
        if stored.target not in (schema.CATEGORY, schema.TAG):
            rows = graph.table(name)
            ends = (("source", stored.source.name), ("target", stored.target.name))
            sources, targets = (f"{label}:" + rows[end].map(names[label]).astype(str) for end, label in ends)
            edges |= {(source, name, target) for source, target in zip(sources, targets, strict=True)}
    return edges


@pytest.fixture(scope="module")
def stored(urho3d):
    return stored_edges(urho3d)


def test_every_relationship_has_words():
    assert schema.RELATIONSHIPS.keys() - WORDINGS.keys() == {"IN_CATEGORY", "TAGGED"}


def test_the_page_holds_exactly_the_stored_relationships(read, urho3d, urho3d_page, stored, tmp_path):
    before, _, after = urho3d_page.read_text(encoding="utf-8").rpartition("</script>")
    probed = tmp_path / "probed.html"  # The page, with a last line that reads every tie as its scripts do.
    probed.write_text(f"{before}{EVERY_TIE}</script>{after}", encoding="utf-8")
    lines = read(probed, "#/about", bypass_csp=True).page.evaluate("everyTie").split("\n")
    held = {tuple(line.split("\t")[:3]): line.rpartition("\t")[2] for line in lines}
    assert len(lines) == len(held) > 100_000
    assert held.keys() == stored

    solutions = urho3d.table("SOLVED_BY")
    known = {(source, how) for (source, kind, _), how in held.items() if kind == "SOLVED_BY"}
    assert known == set(zip("Topic:" + solutions["source"].astype(str), solutions["basis"], strict=True))


def test_what_is_drawn_is_stored_and_all_ties_leaves_none_out(read, urho3d_page, stored):
    reader = read(urho3d_page)
    for view in ("families", "errors", "clusters", "resolvers", "threads"):
        reader.visit(view).click("td.main a").click("a:text('Show in the graph')").page.press(".map", "Enter")
        shown = reader.settle().nodes
        among = {edge for edge in stored if edge[0] in shown and edge[2] in shown and edge[0] != edge[2]}
        assert reader.edges.keys() <= among
        assert reader.click("button:text('All ties')").edges.keys() == among


def test_a_path_is_as_short_as_networkx_finds(read, urho3d, urho3d_page, stored):
    graph, reader = nx.Graph((source, target) for source, _, target in stored), read(urho3d_page)
    topics = urho3d.table("Topic").query("in_dump")["id"].sample(10, random_state=0)
    keys = [f"Topic:{id}" for id in topics]
    for start, goal in zip(keys[:5], keys[5:], strict=True):
        reader.visit(f"graph/{start}?steps=path*{start}*{goal}")
        assert len(reader.texts(".route li")) == 1 + nx.shortest_path_length(graph, start, goal)
