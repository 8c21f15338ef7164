from hypothesis import given
from hypothesis import strategies as st

from graphkit.explorer.layout import outline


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
