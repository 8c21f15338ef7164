"""The whole build, on the sample and on generated forums that lack any optional field."""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

import graphkit
from graphkit.model import schema
from tests.support import build, shared

BODIES = [
    "",
    "<p>Thanks, that worked!</p>",
    "<p>Try a smaller batch. 显存不足</p><pre>OSError: the widget is jammed</pre>",
    '<p><a class="mention">@Ada</a> see <a href="/t/2">this</a> or <a href="https://docs.example">that</a></p>',
    '<aside class="quote" data-post="1" data-topic="9"></aside>',
    '<aside class="quote" data-username="ada"></aside>',
]
TIMES = st.sampled_from(["2020-01-01T00:00:00Z", "2024-05-05T10:00:00Z"])
POST = st.fixed_dictionaries(
    {"cooked": st.sampled_from(BODIES), "post_type": st.just(1)},  # Else an empty reply is a notice.
    optional={
        "username": st.sampled_from(["ada", "Bo", "system"]),
        "created_at": TIMES,
        "reply_to_post_number": st.integers(0, 6),
        "accepted_answer": st.booleans(),
        "hidden": st.booleans(),
    },
)
TOPIC = st.fixed_dictionaries(
    {"posts": st.dictionaries(st.integers(1, 6), POST, min_size=1, max_size=5)},
    optional={"title": st.sampled_from(["", "Jammed widget"]), "created_at": TIMES, "tags": st.just(["a"])},
)


def assert_sound(graph):
    """Keys are unique, every relationship has both its ends, and each topic is one tree."""
    network = graph.to_networkx()
    kinds = Counter(kind for _, kind in network.nodes(data="kind")) + Counter(
        key for *_, key in network.edges
    )
    assert kinds == +Counter(graph.tables.manifest.counts)
    replies = nx.DiGraph((parent, reply) for reply, parent, kind in network.edges if kind == "REPLY_TO")
    replies.add_nodes_from(node for node, kind in network.nodes(data="kind") if kind == "Post")
    assert nx.is_branching(replies)
    assert nx.number_weakly_connected_components(replies) == graph.stats()["topics"]
    assert max(graph.chains()["length"], default=1) == len(nx.dag_longest_path(replies))


def test_the_sample_has_every_label_and_relationship(sample):
    assert_sound(sample)
    assert all(sample.tables.manifest.counts[name] for name in schema.TABLES)
    network = sample.to_networkx()
    assert network.nodes["Topic:109"]["title"] == "Device-side assert triggered in cross entropy"
    assert {edge["basis"] for *_, edge in network.out_edges("Topic:109", data=True) if "basis" in edge} == {
        "accepted"
    }


@settings(max_examples=25)
@given(st.lists(TOPIC, min_size=1, max_size=4))
def test_any_forum_builds_and_answers_every_report(given_topics):
    topics = []
    for topic_id, facts in enumerate(given_topics, 1):
        posts = [post | {"id": topic_id * 10 + n, "post_number": n} for n, post in facts["posts"].items()]
        topics.append(
            {k: v for k, v in facts.items() if k != "posts"}
            | {"id": topic_id, "post_stream": {"posts": posts}}
        )
    with tempfile.TemporaryDirectory() as folder:
        graph = build(Path(folder), *topics, base_url=None)
        assert_sound(graph)
        with_replies = {t["id"] for t in topics if len(t["post_stream"]["posts"]) > 1}
        assert with_replies <= set(graph.solutions(0)["topic_id"])
        assert len(graph.thread(1)) == len(topics[0]["post_stream"]["posts"])
        assert len(graph.resolvers(since="2021")) <= 2
        assert graph.errors()["topics"].tolist() == graph.errors()["topic_ids"].map(len).tolist()
        assert graph.clusters(all=True)["topics"].sum() == len(graph.table("IN_CLUSTER"))
        assert graph.gaps()["detail"].notna().all()
        assert len(graph.ask("OSError: the widget is jammed").errors) == len(graph.errors())
        assert graph.export(Path(folder, "exports")).stat().st_size > 0


def test_an_unguarded_script_with_spawned_workers_builds_the_same_graph_as_one_worker(tmp_path, urho3d):
    dump = shared("data/urho3d.jsonl.xz")
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import multiprocessing, sys, graphkit\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print('once')\n"
        "graphkit.build(sys.argv[1], sys.argv[2], workers=3)\n"
    )
    done = subprocess.run([sys.executable, script, dump, tmp_path / "three"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("once\n", "")
    graphs = [urho3d, graphkit.load(tmp_path / "three"), graphkit.build(dump, tmp_path / "one", workers=1)]
    assert len({graph.tables.manifest.fingerprint for graph in graphs}) == 1
