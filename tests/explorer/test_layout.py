from itertools import combinations

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from graphkit.explorer.layout import Size, outline, scatter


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


@given(st.lists(st.builds(Size, st.integers(10, 150), st.integers(10, 90)), min_size=1, max_size=15))
def test_scattered_boxes_stay_in_the_frame_and_apart(sizes):
    ties = nx.path_graph(len(sizes))
    centres = scatter(
        ties, dict(enumerate(sizes)), Size(400, 300), satellites=dict.fromkeys(range(3, len(sizes), 2), 0)
    )
    assert 0 in centres
    for key, (x, y) in centres.items():
        assert sizes[key].width / 2 <= x <= 400 - sizes[key].width / 2
        assert sizes[key].height / 2 <= y <= 300 - sizes[key].height / 2
    for a, b in combinations(centres, 2):
        assert any(abs(centres[a][i] - centres[b][i]) >= (sizes[a][i] + sizes[b][i]) / 2 for i in (0, 1))
