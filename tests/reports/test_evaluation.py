import json
import zipfile

import pandas as pd
import pytest

from graphkit.analysis.accuracy.past import past
from graphkit.analysis.accuracy.replay import replay
from graphkit.analysis.accuracy.trial import Trial
from graphkit.graph import Graph
from tests.marked_forum import SUBJECTS, link, repeated, solved, topics, write_corrections
from tests.support import ROOT, build, post, topic, update

REVIEWS = (
    "topic 1 review problem solved fix 3 through 4",
    "topic 2 review problem solved fix 2 3 through 4",
    "topic 3 review problem open through 4",
    "topic 4 review other through 4",
    "topic 5 review problem unanswered through 1",
)


def counts(scores):
    return {row.measure: (row.right, row.cases) for row in scores.itertuples()}


def files(graph):
    return {
        file: (file.stat().st_mtime_ns, file.is_file() and file.read_bytes())
        for file in graph.path.rglob("*")
    }


def test_every_check_counts_its_known_cases_and_leaves_the_folder_alone(marked_forum):
    before = files(marked_forum)
    scores = marked_forum.evaluate()
    assert counts(scores) == {
        "resolved": (7, 7),
        "same_post": (6, 7),  # The mark of topic 4 is on a request for details.
        "titled_resolved": (0, 1),  # Only its title says so.
        "topic_first": (2, 3),
        "topic_shown": (2, 3),
        "solver_first": (3, 4),
        "solver_shown": (4, 4),
        "parent": (4, 4),
    }
    same_post = scores.set_index("measure").loc["same_post", ["share", "low", "high", "baseline"]]
    assert same_post.tolist() == [0.8571, 0.4869, 0.9743, 0.5714]
    assert "graphkit review" in scores.attrs["notes"][0]
    assert files(marked_forum) == before


def test_filters_choose_the_cases_but_the_whole_past_is_searched(marked_forum):
    scores = marked_forum.evaluate(["marks", "links"], since="2024-01-07", until="2024-01-08")
    assert counts(scores) == dict.fromkeys(("resolved", "same_post", "topic_first", "topic_shown"), (2, 2))


def test_the_blind_reading_is_that_of_a_forum_that_never_had_marks_or_corrections(tmp_path):
    def forum(**given):
        return [solved(n, SUBJECTS[n % 4], **given) for n in range(1, 61)]

    bare = build(tmp_path / "bare", *forum(mark=None)).topics()
    marked = build(tmp_path / "marked", *forum(mark=2, title="Solved: [solved] The {} crashes on start"))
    write_corrections(marked, "topic 1 outcome open", "topic 2 fix 4", "user bo bot")
    trial = Trial(update(marked).tables)
    bare = bare.set_index("topic_id").sort_index()
    assert trial.verdicts["fix"].tolist() == bare["fix_post_number"].tolist() == [3] * 60
    assert trial.endings.topics["confidence"].tolist() == bare["outcome_confidence"].tolist()


def test_no_hidden_link_or_mark_reaches_the_suggestions(marked_forum, tmp_path):
    def suggested(graph):
        windows = replay(Trial(graph.tables), pd.Index([8]))
        return [(window.topic_ids, window.usernames) for window in windows]

    other = repeated(8, "piano", 4)
    question, reply = other["post_stream"]["posts"]
    question["cooked"] += f"<p>{link(4, 'The compass crashes: compass, compass')}</p>"
    reply["accepted_answer"] = False
    later = [repeated(number, "piano", 4) for number in range(10, 16)]
    changed = build(tmp_path, *topics()[:7], other, *later)
    assert suggested(changed) == suggested(marked_forum)
    assert suggested(marked_forum)[0][0][0][0] == 3


def test_the_past_answers_as_a_build_of_that_time_would(marked_forum, tmp_path):
    *earlier, begun = topics()[:8]
    begun = topic(8, begun["title"], begun["post_stream"]["posts"][0])
    built = build(tmp_path, *earlier, begun)
    replayed = Graph(past(Trial(marked_forum.tables), pd.Timestamp("2024-01-09 00:30Z")).tables)
    ours, theirs = (each.ask("The kettle or piano driver crashes on start") for each in (replayed, built))
    columns = ["topic_id", "outcome", "fix_post_number", "score"]
    assert len(theirs.topics) > 3
    pd.testing.assert_frame_equal(ours.topics[columns], theirs.topics[columns])
    pd.testing.assert_frame_equal(ours.experts, theirs.experts)


def test_only_reviews_are_scored_and_against_the_uncorrected_answer(marked_copy):
    write_corrections(marked_copy, *REVIEWS, "topic 6 outcome open", "topic 1 outcome waiting")
    before = marked_copy.evaluate("reviews")
    assert {name: each for name, each in counts(before).items() if name != "intent"} == {
        "outcome": (3, 5),
        "resolved_or_not": (3, 5),
        "fix_post": (2, 2),
        "resolved_precision": (2, 4),
        "resolved_recall": (2, 2),
        "needs_help_precision": (1, 1),
        "needs_help_recall": (1, 2),
    }
    assert counts(before)["intent"] == (4, 5)
    pd.testing.assert_frame_equal(update(marked_copy).evaluate("reviews"), before)


def test_a_review_counts_only_for_what_still_stands(marked_copy):
    write_corrections(
        marked_copy,
        "topic 1 review problem open through 2",
        "topic 2 review sure",
        "topic 77 " + REVIEWS[0][8:],
    )
    scores = marked_copy.evaluate("reviews")
    assert counts(scores) == {"intent": (1, 1)}
    assert "line 2: expected `topic 2 review INTENT" in scores.attrs["notes"][0]
    assert "has gone on since: 1." in scores.attrs["notes"][1]


def test_the_reviews_of_another_forum_are_not_scored(marked_copy):
    write_corrections(marked_copy, "forum https://other.example", *REVIEWS)
    scores = marked_copy.evaluate("reviews")
    assert scores.empty
    assert "these corrections are for https://other.example" in scores.attrs["notes"][1]


def test_the_command_prints_each_format(cli, marked_copy):
    table = cli("evaluate", "--check", "marks").stdout.splitlines()
    assert " ".join(table[3].split()) == "and its fix is the marked post 7 86% 49% to 97% 57%"
    assert max(map(len, table)) <= 80
    rows = json.loads(cli("evaluate", "--check", "replies,marks", "--format", "json").stdout)
    assert [row["check"] for row in rows] == ["marks"] * 3 + ["replies"]
    lines = cli("evaluate", "--check", "replies", "--format", "csv").stdout.splitlines()
    assert lines[0] == "check,measure,description,cases,right,share,low,high,baseline,baseline_rule"
    assert lines[1].endswith(",4,4,1.0,0.5101,1.0,1.0,the post just before")


@pytest.mark.parametrize("fields", [{}, {"created_at": None, "username": None, "user_id": None}])
def test_a_forum_with_nothing_to_hide_is_told_what_to_do(cli, tmp_path, fields):
    alone = topic(1, "Hello", post("ada", "Is anyone here?") | fields, post("bo", "Yes.") | fields)
    build(tmp_path, alone)
    result = cli("evaluate", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert len(result.stderr.splitlines()) == 5
    assert all(
        advice in result.stderr for advice in ("no post says".capitalize(), "graphkit review", "--base-url")
    )


def test_wrong_usage_and_empty_views_are_explained(cli, marked_copy):
    unknown = cli("evaluate", "--check", "likes")
    assert (unknown.exit_code, "Choose from: marks, reviews" in unknown.stderr) == (2, True)
    assert cli("evaluate", "--since", "2030").stderr.startswith("No topic passes --since 2030.")
    assert "biases" in cli("evaluate", "--check", "marks", "--outcome", "solved").stderr


@pytest.mark.parametrize("command", [["evaluate"], ["review", "--write", "sample.csv"]])
def test_a_folder_of_format_1_is_told_to_update(cli, tmp_path, command):
    zipfile.ZipFile(ROOT / "tests/model/formats/1.zip").extractall(tmp_path)
    result = cli(*command, "--graph", next(tmp_path.rglob("manifest.json")).parent)
    assert (result.exit_code, "`graphkit update --graph" in result.stderr) == (1, True)
