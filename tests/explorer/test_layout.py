import math
from itertools import pairwise

from hypothesis import example, given
from hypothesis import strategies as st

from graphkit.explorer.layout import spread
from graphkit.explorer.threads import outline


@given(st.lists(st.integers(0, 1000), max_size=40))
def test_no_edge_of_an_outline_passes_through_a_node(choices):
    parents = [-1] + [choice % node for node, choice in enumerate(choices, 1)]
    rows = list(outline(parents))
    order = [node for node, _ in rows]
    assert sorted(order) == list(range(len(parents)))
    for row, node in enumerate(order[1:], 1):
        above = order.index(parents[node])
        assert above < row
        assert all(lane > rows[above][1] for _, lane in rows[above + 1 : row])


def test_a_very_deep_chain_stays_in_one_lane():
    assert {lane for _, lane in outline(range(-1, 5000))} == {0}


@given(st.integers(1, 40), st.lists(st.tuples(st.integers(0, 39), st.integers(0, 39))))
@example(80, [(0, leaf) for leaf in range(80)])
def test_every_node_gets_a_place_of_its_own(count, pairs):
    keys = [str(number) for number in range(count)]
    ties = [(keys[a % count], keys[b % count]) for a, b in pairs]
    assert len(set(spread(keys, ties, []).values())) == count


def test_the_ends_of_a_chain_stand_further_apart_than_any_neighbours():
    keys = list("aebfcgdh")
    ties = list(pairwise(sorted(keys)))
    places = spread(keys, ties, [])
    assert math.dist(places["a"], places["h"]) > max(math.dist(places[a], places[b]) for a, b in ties)
