from itertools import chain, count

import networkx as nx
import pandas as pd
import pytest

from graphkit.analysis.clusters.communities import communities
from graphkit.analysis.clusters.labels import cluster_labels
from tests.support import build, post, topic


def labels_of(*groups, question=""):
    places = count()
    clusters = [[next(places) for _ in titles] for titles in groups]
    return cluster_labels(clusters, [*chain(*groups)], lambda rows: [question] * len(rows))


def test_planted_communities_are_those_that_networkx_finds():
    network = nx.planted_partition_graph(8, 12, 0.7, 0.01, seed=0)
    ties = pd.DataFrame(network.edges, columns=["source", "target"]).assign(weight=1.0, reason="words")
    found = communities(ties, len(network)).groupby("target")["source"].agg(frozenset)
    assert set(found) == set(map(frozenset, nx.community.louvain_communities(network, seed=0)))


def test_words_errors_and_links_each_tie_topics(tmp_path):
    graph = build(
        tmp_path,
        topic(1, "Shadow acne", post("a", "Shadows have stripes")),
        topic(2, "Striped shadow", post("b", "Acne everywhere")),
        topic(3, "Alpha", post("c", "<pre>OSError: the widget is jammed</pre>")),
        topic(4, "Beta", post("d", "<pre>OSError: the widget is jammed</pre>")),
        topic(5, "Gamma", post("e", "Delta")),
        topic(6, "Epsilon", post("f", "Zeta"), post("g", '<a href="/t/5">here</a>')),
        topic(7, "Loner", post("h", "Unlike anything")),
    )
    similar = graph.table("SIMILAR_TO")[["source", "target", "reason"]]
    assert similar.to_numpy().tolist() == [[2, 1, "words"], [4, 3, "error"], [6, 5, "link"]]
    clusters = graph.clusters(all=True)
    assert clusters["topic_ids"].tolist() == [[1, 2], [3, 4], [5, 6]]
    assert clusters["cited_fix_topic_id"].fillna(0).tolist() == [0, 0, 5]
    assert graph.clusters()["main_errors"].tolist() == [["OSError: the widget is jammed"]]


def test_the_frames_of_a_traceback_tie_nothing(tmp_path):
    frames = 'Traceback (most recent call last):\n  File "engine.py", line 9, in run\n    step(batch)\n'
    graph = build(
        tmp_path,
        topic(1, "Alpha", post("a", f"<pre>{frames}Overflow: teal</pre>")),
        topic(2, "Beta", post("b", f"<p>{frames}OSError: jammed</p>")),
    )
    assert graph.table("SIMILAR_TO").empty
    assert graph.ask("jammed").topics["topic_id"].tolist() == [2]


def test_the_samples_commonest_error_has_a_cluster_of_its_own(sample):
    error = sample.errors().iloc[0]
    cluster = sample.clusters().set_index("id").loc[error["cluster_id"]]
    assert (error["signature"], cluster["main_errors"][0]) == ("CUDA out of memory",) * 2
    assert cluster["label"].startswith("Out of memory")
    assert len(set(error["topic_ids"]) & set(cluster["topic_ids"])) >= 0.8 * error["topics"]
    assert cluster["top_resolvers"][0] == "vram_vole"
    assert cluster["solved_share"] == pytest.approx(
        (cluster["accepted"] + cluster["inferred"]) / cluster["topics"], abs=1e-3
    )


def test_a_real_forum_has_no_giant_cluster_and_few_strays(urho3d):
    sizes, topics = urho3d.clusters(all=True)["topics"], urho3d.stats()["topics"]
    assert sizes.max() < 0.06 * topics
    assert sizes.sum() > 0.99 * topics


def test_labels_hold_no_noise_and_differ():
    noisy = [
        "RuntimeError 0x7ffe12 in 1.2.3: shadow maps [SOLVED]",
        "Help! RuntimeError 0x7ffe12 with shadow maps",
    ]
    assert labels_of(noisy, noisy, ["Sound"], [""]) == [
        "Shadow maps",
        "Shadow maps (2)",
        "Sound",
        "Untitled topics",
    ]


OTHERS = [f"Audio crackles {n}" for n in range(60)]


def test_a_label_fits_most_titles_and_not_only_the_most_peculiar():
    titles = ["Breach warning light"] * 2 + ["Rotate the terrain", "Flat terrain", "Terrain holes"] * 6
    assert labels_of(titles, [*OTHERS, "Terrain sounds"])[0] == "Terrain"


def test_a_label_adds_phrases_until_most_titles_hold_one():
    titles = ["Joystick drifts", "Joystick mapping"] * 2 + ["Gamepad lost", "Second gamepad", "Odd one"]
    assert labels_of(titles, OTHERS)[0] == "Joystick · Gamepad"


def test_a_label_that_fits_too_few_says_so():
    titles = ["Joystick drifts", "Joystick mapping", "Fog", "Rivers", "Cloth", "Lava"]
    assert labels_of(titles, OTHERS)[0] == "Mixed: Joystick"
    assert labels_of(titles, OTHERS, question="My joysticks do not move it.")[0] == "Joystick"


def test_one_error_does_not_make_an_error_cluster(tmp_path):
    def how_to(number):
        return topic(
            number, "How do I paint terrain layers?", post("a", "What is the best way to paint them?")
        )

    def broken(number, title, text):
        return topic(number, title, post("b", f"<p>{text}</p><pre>OSError: the {title} is jammed</pre>"))

    graph = build(
        tmp_path,
        *map(how_to, range(1, 5)),
        broken(5, "terrain paint layers", "It fails when I paint terrain layers."),
        *(broken(number, "audio mixer", "It crashes at once.") for number in (6, 7)),
    )
    every = graph.clusters(all=True)
    assert every[["error_topics", "about_errors"]].to_numpy().tolist() == [[1, False], [2, True]]
    assert graph.clusters()["topic_ids"].tolist() == [[6, 7]]
    assert graph.clusters().attrs["basis"].startswith("1 of 2 clusters")
