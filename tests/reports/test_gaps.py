import pytest

from tests.support import build, post, topic


@pytest.fixture(scope="module")
def gaps(sample):
    return dict(list(sample.gaps().groupby("kind")))


def test_the_recurring_error_that_nobody_solved(gaps):
    first = gaps["unsolved_error"].iloc[0]
    assert (first["subject"], first["topics"]) == ("CUDA error: unspecified launch failure", 5)
    assert first["people"]


def test_the_error_on_the_rise(gaps):
    assert gaps["rising_error"]["subject"].str.contains("no kernel image").tolist() == [True]


def test_clusters_that_rest_on_one_person_or_on_one_who_left(gaps):
    assert ["loader_lemur"] in gaps["one_person"]["people"].tolist()
    assert gaps["resolvers_left"]["people"].tolist() == [["driver_dodo"]]


def test_an_open_topic_is_sent_only_to_a_fix_of_its_own_error(tmp_path):
    jammed, fix = "<pre>OSError: the widget is jammed</pre>", post("bo", "Oil it.", accepted_answer=True)
    graph = build(
        tmp_path,
        topic(1, "Solved", post("ada", jammed), fix),
        topic(2, "Another problem", post("cy", "Why so loud?"), fix, post("dee", jammed)),
        topic(3, "Waiting", post("eve", jammed)),
    )
    found = graph.gaps()
    assert found[["kind", "topic_id", "fix_topic_id", "people"]].to_numpy().tolist() == [
        ["solved_elsewhere", 3, 1, ["bo"]]
    ]
    assert found["fix_url"][0].endswith("/1/2")
