import pandas as pd
import pytest

from graphkit.facts.now import forum_now
from graphkit.sample import SAMPLE
from tests.support import START, build, post, topic, write_lines


@pytest.mark.parametrize(
    ("days", "now"),
    [
        ([0, 1, 2, 3], 3),
        ([0, 1, 2, 27_000], 2),
        ([*range(50), 2_000, 2_001], 49),
        ([-19_000, 0, 1, 2, 3], 3),
        ([0, 200, 500, 1_000], 1_000),
        ([0, 1, 2, 300], 300),
        ([5], 5),
    ],
)
def test_now_is_the_newest_topic_that_is_not_absurdly_late(days, now):
    assert forum_now(pd.Series(START + pd.to_timedelta(days, "D"))) == START + pd.Timedelta(days=now)


def test_an_absurd_date_and_a_late_reply_move_no_trend_and_nobody_leaves(tmp_path, sample):
    import graphkit

    odd = [
        topic(9000, "Welcome", post("clockwork", "hi"), day=27_000),
        topic(9001, "Old", post("ada", "hi"), post("bo", "hi", created_at="2031-01-01T00:00:00Z"), day=-200),
    ]
    graph = graphkit.build([SAMPLE, write_lines(tmp_path / "odd.jsonl", odd)], tmp_path / "graph")
    assert graph.stats()["now"] == sample.stats()["now"]
    assert [warning[:31] for warning in graph.warnings] == ["topic 9000 is dated 2097-12-03,"]
    assert graph.errors()["direction"].tolist() == sample.errors()["direction"].tolist()
    left = [each.gaps().query("kind == 'resolvers_left'")["people"].tolist() for each in (graph, sample)]
    assert left[0] == left[1] != []


def test_a_forum_without_dates_has_no_now(tmp_path):
    graph = build(tmp_path, topic(1, "Jammed", post("ada", "Why does it jam?", created_at=None)))
    assert graph.stats()["now"] is None
    assert graph.queue()["days_waiting"].isna().tolist() == [True]
