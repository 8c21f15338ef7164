import json

import pytest

import graphkit
from tests.support import build, post, topic, update

JAMMED, STUCK, NOISE = (
    f"<p>It fails:</p><pre>{line}</pre>"
    for line in (
        "OSError: the widget is jammed",
        "ValueError: a sprocket got stuck",
        "KeyError: telemetry is off",
    )
)
FIX = "Oil the widget, then restart it."
TOPICS = [
    topic(
        1,
        "Widget fails",
        post("ada", JAMMED),
        post("bo", FIX, accepted_answer=True),
        post("cy", "Or shake it."),
    ),
    topic(2, "Sprocket fails", post("dee", STUCK), post("bo_old", FIX, accepted_answer=True)),
    topic(
        3,
        "Start fails",
        post("eve", NOISE),
        post("greeter", "Welcome! Read the guide.", accepted_answer=True),
    ),
    topic(4, "Lamp fails", post("ada", "Why does the lamp fail?"), post("cy", "Which model is it?")),
]


def corrected(graph, text, encoding="utf-8"):
    (graph.path / "corrections.txt").write_bytes(text.encode(encoding))
    return update(graph)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    graph = build(tmp_path_factory.mktemp("corrected"), *TOPICS)
    ids = dict(zip(graph.errors()["signature"].str[:2], graph.errors()["id"], strict=True))
    lines = f"""
        # What we know better
        topic 1 fix 3   # the marked one did not last
        TOPIC https://forum.example/t/topic-4/4 Outcome answered
        error {ids["OS"]} same {ids["Va"]}
        error {ids["Ke"]} noise
        user bo same @BO_OLD
        user greeter bot
        topic 99 fix 2
        topic 2 fix 7
        error 0123 noise
        user nobody bot
        topic 2 outcome great
        thread 2 fix 2
    """
    return corrected(graph, lines.replace("\n", "\r\n"), "utf-16")


def test_a_stated_fix_overrules_a_mark_and_a_stated_outcome_the_model(graph):
    topics = graph.topics().set_index("topic_id").sort_index()
    assert topics["corrected"].tolist() == [True, False, False, True]
    shown = topics.loc[[1, 4], ["outcome", "outcome_basis", "fix_post_number"]]
    assert shown.to_numpy().tolist() == [["solved", "corrected", 3], ["answered", "corrected", 2]]
    assert graph.solutions().query("topic_id == 1")["post_number"].tolist() == [3]


def test_merged_errors_are_one_under_either_wording_and_noise_is_gone(graph):
    assert graph.errors()[["topic_ids", "corrected"]].to_numpy().tolist() == [[[1, 2], True]]
    (jammed,) = graph.errors()["id"]
    assert graph.ask("ValueError: a sprocket got stuck").errors["id"].tolist() == [jammed]
    assert graph.where(error=graph.errors()["merged_ids"][0][0]).stats()["topics"] == 2


def test_merged_accounts_are_one_person_and_a_bot_is_not_ranked(graph):
    ranking = graph.resolvers().set_index("username")
    assert sorted(ranking.index) == ["bo", "cy"]
    assert ranking.loc["bo", ["accepted", "topics_answered", "corrected"]].tolist() == [1, 2, True]
    assert graph.where(user="bo_old").stats()["topics"] == 2


def test_each_line_that_does_not_fit_is_named(graph):
    assert [warning.partition("corrections.txt: ")[2] for warning in graph.warnings] == [
        "line 9: the graph has no topic 99",
        "line 10: topic 2 has no post 7",
        "line 11: the graph has no error 0123",
        "line 12: the graph has no user nobody",
        "line 13: expected `topic 2 outcome solved|answered|waiting|open|unanswered`",
        "line 14: a correction begins with topic, error, family or user",
    ]
    with pytest.raises(graphkit.GraphkitError, match="line 9"):
        update(graph, strict=True)


@pytest.mark.parametrize(
    "command",
    [
        ["topics"],
        ["solutions"],
        ["resolvers"],
        ["errors"],
        ["chains"],
        ["thread", 1],
        ["ask", "widget jammed"],
    ],
)
def test_every_output_marks_what_was_corrected(cli, graph, command):
    assert "correct" in cli(*command, "--graph", graph.path).stdout
    assert '"corrected"' in cli(*command, "--graph", graph.path, "--format", "json").stdout


def test_corrections_outlast_a_rebuild_and_wait_for_an_update(cli, tmp_path):
    graph = corrected(build(tmp_path, *TOPICS), "topic 1 fix none\ntopic 4 fix 2\ntopic 4 intent other")
    rebuilt = build(tmp_path, *TOPICS)
    assert rebuilt.tables.manifest.fingerprint == graph.tables.manifest.fingerprint
    topics = rebuilt.topics().set_index("topic_id")
    assert (topics["status"][1], topics["intent"][4], rebuilt.stats()["requests"]) == ("open", "other", 3)

    (graph.path / "corrections.txt").write_text("")
    assert "corrections.txt has changed" in cli("stats").stderr
    assert cli("update").exit_code == 0
    assert json.loads(cli("stats", "--format", "json").stdout)["corrected_topics"] == 0


def test_the_corrections_of_another_forum_are_not_applied(tmp_path):
    graph = corrected(build(tmp_path, *TOPICS), "forum https://other.example\ntopic 1 fix none")
    assert graph.stats()["corrected_topics"] == 0
    assert "line 1: these corrections are for https://other.example" in graph.warnings[0]
