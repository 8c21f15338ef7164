import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit import GraphkitError
from graphkit.analysis.people.centrality import betweenness
from tests.support import build, post, topic
from tests.threads import ADVICE, REQUEST, asker, thread


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    def fix(name):
        return post(name, "Use a smaller batch.", accepted_answer=True)

    chat, bot = (
        post("chatty", "Interesting."),
        post("system", "Read the guide.", user_id=-1, accepted_answer=True),
    )
    error = "<pre>MemoryError: the pool is exhausted</pre>"
    return build(
        tmp_path_factory.mktemp("resolvers"),
        *(
            topic(i, "Memory", post(f"asker{i % 6}", error), chat, fix("pro"), tags=["gpu"])
            for i in range(1, 9)
        ),
        topic(40, "Once", post("asker0", "Why?"), fix("lucky"), category_id=2, category_name="Data loading"),
        topic(41, "Own", post("loner", "Why?"), chat, fix("loner")),
        topic(
            42,
            "Unmarked",
            post("pro", "Why?"),
            post("quiet", "Try a reboot."),
            post("pro", "That worked!"),
            chat,
        ),
        topic(43, "Bot", post("asker1", "Why?"), bot, post("pro", "Or wait.")),
    )


def test_people_are_ranked_by_problems_solved_for_others(forum):
    ranking = forum.resolvers().set_index("username")
    assert ranking.index.tolist() == ["pro", "lucky", "quiet"]  # Neither chatting nor helping oneself counts.
    counts = ["accepted", "inferred", "self_solved", "topics_answered", "people_helped"]
    assert ranking[counts].to_numpy().tolist() == [[8, 0, 0, 9, 6], [1, 0, 0, 1, 1], [0, 1, 0, 1, 1]]
    assert ranking["median_hours_to_answer"]["pro"] == 2
    assert ranking["solve_rate"]["pro"] > ranking["solve_rate"]["lucky"]


def test_an_unconfirmed_answer_is_shown_apart_and_counts_in_part(tmp_path):
    graph = build(
        tmp_path,
        thread(1, ADVICE, asker("Thanks, that worked!")),
        thread(2, ADVICE | {"username": "cy", "user_id": 3}),
        thread(3, REQUEST | {"username": "dee", "user_id": 4}),
    )
    ranking = graph.resolvers().set_index("username")
    assert ranking[["inferred", "unconfirmed"]].T.to_dict("list") == {"bo": [1, 0], "cy": [0, 1]}
    assert 0 < ranking["score"]["cy"] <= 0.5 < ranking["score"]["bo"] < 1


def test_the_stored_users_have_the_same_figures(forum):
    ranking = forum.resolvers()
    assert forum.table("User").dropna(subset="rank").sort_values("rank")[ranking.columns].to_csv(
        index=False
    ) == (ranking.to_csv(index=False))


@pytest.mark.parametrize(
    ("filters", "first", "accepted"),
    [
        ({"tag": "GPU"}, "pro", 8),
        ({"category": "data-loading"}, "lucky", 1),
        ({"category": 2}, "lucky", 1),
        ({"error": "pool is exhausted"}, "pro", 8),
        ({"cluster": 1}, "pro", 8),
        ({"since": "2024-02"}, "lucky", 1),
        ({"since": "2024-01-03", "until": "2024-01-05"}, "pro", 3),
    ],
)
def test_filters(forum, filters, first, accepted):
    assert forum.resolvers(**filters)[["username", "accepted"]].iloc[0].tolist() == [first, accepted]


@pytest.mark.parametrize(
    "filters", [{"tag": "x"}, {"category": 9}, {"error": "x-y"}, {"cluster": 9}, {"since": "1/2/24"}]
)
def test_a_filter_that_names_nothing_is_an_error(forum, filters):
    with pytest.raises(GraphkitError):
        forum.resolvers(**filters)


def test_a_ranking_says_what_it_rests_on(forum):
    assert "inferred from the threads" in forum.resolvers(since="2024-02-12").attrs["basis"]
    assert "Nobody resolved" in forum.resolvers(since="2024-02-13").attrs["basis"]


@given(st.integers(1, 40), st.floats(0, 0.3), st.integers(0, 99))
def test_betweenness_equals_that_of_networkx(size, density, seed):
    network = nx.gnp_random_graph(size, density, seed, directed=True)
    nx.set_edge_attributes(network, {edge: 1 + sum(edge) % 3 for edge in network.edges}, "weight")
    matrix = nx.to_scipy_sparse_array(network)
    assert betweenness(matrix) == pytest.approx([*nx.betweenness_centrality(network).values()])


def test_sampled_betweenness_is_near_the_exact_one():
    matrix = nx.to_scipy_sparse_array(nx.barabasi_albert_graph(600, 2, seed=0))
    sampled, exact = betweenness(matrix), betweenness(matrix, pivots=600)
    assert np.corrcoef(sampled, exact)[0, 1] > 0.98
    assert sampled.sum() == pytest.approx(exact.sum(), rel=0.05)
