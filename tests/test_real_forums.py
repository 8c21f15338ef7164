"""Facts of the real forums in ../shared, counted apart from graphkit."""

import json
import lzma
from collections import Counter

import graphkit
from tests.support import shared


def test_counts_and_accepted_answers_of_urho3d(urho3d):
    solved, every = Counter(), []
    with lzma.open(shared("data/urho3d.jsonl.xz")) as lines:
        for line in lines:
            posts = [p for p in json.loads(line)["post_stream"]["posts"] if p["post_type"] in (1, 2)]
            every += posts
            others = (p for p in posts if (p["user_id"] or 0) > 0 and p["user_id"] != posts[0]["user_id"])
            solved.update({p["username"] for p in others if p["accepted_answer"]})
    stats = urho3d.stats()
    assert [stats[key] for key in ("topics", "posts", "users", "accepted_solutions")] == [
        4_486,
        len(every),
        922,
        534,
    ]
    assert +Counter(dict(urho3d.resolvers()[["username", "accepted"]].to_numpy())) == solved


def test_a_thread_of_the_pytorch_dump(tmp_path):
    graph = graphkit.build(shared("data/pytorch-dump/whole"), tmp_path / "graph")
    assert graph.base_url == "https://discuss.pytorch.org"
    assert graph.chains(89547)["post_numbers"].tolist() == [[1, 2, 3, 4]]
    network = graph.to_networkx()
    pointed_to = {kind: network.nodes[node] for _, node, kind in network.out_edges("Post:213272", keys=True)}
    assert pointed_to["MENTIONS"]["username"] == "LeviViana"
    assert (pointed_to["REFERENCES"]["id"], pointed_to["REFERENCES"]["in_dump"]) == (58580, False)
    assert "LINKS_TO" not in pointed_to


def test_a_forum_without_authors_or_dates(tmp_path):
    graph = graphkit.build(shared("data/pytorch-qa.jsonl.xz"), tmp_path / "graph")
    signatures = graph.errors()["signature"]
    assert signatures[signatures.str.contains("CUDA.*out of memory")].tolist() == ["CUDA out of memory"]
    assert graph.resolvers().attrs["basis"] == "The posts name no authors, so nobody can be ranked."
    assert graph.stats()["accepted_solutions"] == 263
