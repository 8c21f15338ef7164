"""`Graph.to_pyvis`, as an object and in Chromium."""

import pytest
from playwright.sync_api import expect
from pyvis.network import Network

from graphkit.exceptions import BadOption, NotFound
from tests.forums import MARKUP, MARKUP_NAME

PLACE = "(id) => network.canvasToDOM(network.getPosition(id))"


def keys(network, kind=""):
    return {key for key in network.get_nodes() if key.startswith(kind)}


def test_a_topic_comes_with_its_posts_people_errors_and_links(small):
    network = small.to_pyvis(topic=3)
    assert isinstance(network, Network)
    assert keys(network, "Post") == {"Post:300001", "Post:300002"}
    assert {node["label"] for node in network.nodes if node["kind"] == "User"} == {"bryony", "ansel_ward"}
    assert {node["kind"] for node in network.nodes} >= {"Error", "Link"}
    assert keys(small.to_pyvis(topic=3, depth=0)) == {"Topic:3"}
    assert keys(small.to_pyvis(topic=3, depth=2)) > keys(network)


def test_a_view_that_fits_is_drawn_whole(small):
    view = small.where(outcome="solved")
    network = view.to_pyvis()
    assert keys(network) == set(view.to_networkx())
    assert keys(network) == keys(small.to_pyvis(outcome="solved"))
    assert keys(network, "Topic") == {"Topic:1", "Topic:2"}
    assert not network.note


def test_the_edges_of_every_focus_are_the_stored_ones(urho3d):
    stored = urho3d.to_networkx(text=False)
    largest = {
        label: urho3d.table(label).nlargest(1, "topics")["id"].item()
        for label in ("Error", "Family", "Cluster")
    }
    best = urho3d.table("User").nsmallest(1, "rank").iloc[0]
    subjects = [({label.lower(): id}, f"{label}:{id}") for label, id in largest.items()]
    subjects += [({"topic": 1780}, "Topic:1780"), ({"user": best["username"]}, f"User:{best['id']}")]
    for focus, key in subjects:
        network = urho3d.to_pyvis(**focus, limit=80)
        assert network.get_nodes()[0] == key
        assert 5 < network.num_nodes() <= 80
        drawn = [(edge["from"], edge["to"], edge["kind"]) for edge in network.edges]
        assert sorted(drawn) == sorted(stored.subgraph(network.get_nodes()).edges(keys=True))
        assert len({(node["x"], node["y"]) for node in network.nodes}) == network.num_nodes()
    assert "Cut at 80 nodes" in network.note
    assert {node["kind"] for node in network.nodes} >= {"User", "Topic", "Post"}


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"topic": 99}, NotFound, "no topic 99"),
        ({"family": 99}, NotFound, "no family 99"),
        ({"since": 2030}, NotFound, "No topic passes"),
        ({"depth": -1}, BadOption, "from 0 up"),
        ({"limit": 10**6}, BadOption, "from 1 to 2,000"),
        ({"colour": "red"}, BadOption, "no option `colour`"),
    ],
)
def test_bad_options_are_named(small, options, error, words):
    with pytest.raises(error, match=words):
        small.to_pyvis(**options)


def test_a_restyled_network_is_saved_as_one_file_that_works_offline(read, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = sample.to_pyvis(error="out of memory")
    subject = network.get_nodes()[0]
    network.get_node(subject)["color"] = "#00ff00"
    network.add_node("mine", "Naïve 🙂", x=900, y=0)
    network.show_buttons(["physics"])
    network.show("net.html")
    assert [file.name for file in tmp_path.iterdir()] == ["net.html"]
    page = read(tmp_path / "net.html", offline=True).page
    assert page.evaluate("nodes.length") == network.num_nodes() > 10
    assert page.evaluate("nodes.get('mine').label") == "Naïve 🙂"
    pixel = (
        "({ x, y }) => [...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data]"
    )
    assert page.evaluate(pixel, page.evaluate(PLACE, subject)) == [0, 255, 0, 255]
    expect(page.locator("#config")).to_contain_text("physics")


def test_forum_text_stays_text(read, hostile, tmp_path):
    network = hostile.to_pyvis(topic=1)
    network.heading = MARKUP
    network.save_graph(tmp_path / "net.html")
    page = read(tmp_path / "net.html").page
    assert page.text_content("h1") == MARKUP
    person = next(node["id"] for node in network.nodes if MARKUP_NAME in node["title"])
    for key, words in (("Topic:1", "</script><img src=x"), (person, MARKUP_NAME)):
        page.hover("#mynetwork", position=page.evaluate(PLACE, key))
        expect(page.locator(".vis-tooltip")).to_contain_text(words)
        assert page.locator("img, a").count() == 0


def test_a_notebook_shows_it_inline(read, hostile, tmp_path):
    notebook, network = tmp_path / "notebook.html", hostile.to_pyvis()
    notebook.write_text(f"<meta charset=utf-8>{network._repr_html_()}", "utf-8")
    canvas = read(notebook).page.frame_locator("iframe").locator("canvas")
    expect(canvas).to_be_visible()
    assert canvas.evaluate("() => edges.length") == network.num_edges() > 0
