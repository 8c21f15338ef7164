import pytest

from tests.helpdesk import JAMMED, OIL, failing
from tests.marked_forum import copy_of, write_corrections
from tests.support import build, post, topic, update


def of_kind(graph, kind, **filters):
    return graph.gaps(**filters).query("kind == @kind")


def test_a_fix_is_named_only_where_it_is_likely_to_help(helpdesk):
    """Not for a generic error (41), one reported after the fix (40, 46), or a fix that was tried (45)."""
    [row] = of_kind(helpdesk, "solved_elsewhere").to_dict("records")
    assert (row["topic_id"], row["fix_topic_id"], row["people"], row["fix_basis"]) == (
        42,
        10,
        ["bo"],
        "marked",
    )
    assert row["detail"] == f"“{JAMMED}” has an accepted solution in topic 10."
    assert row["fix_url"].endswith("/10/2")


def test_filters_choose_the_waiting_topic_and_its_fix_may_lie_outside(helpdesk):
    assert of_kind(helpdesk, "solved_elsewhere", tag="print")["fix_topic_id"].tolist() == [10]
    assert of_kind(helpdesk, "solved_elsewhere", match="valve").empty


def test_a_repeated_question_needs_no_error_and_says_that_its_answer_is_unconfirmed(tmp_path):
    asked = post("ada", "How can I stop the spool widget from squeaking during a long print job at night?")
    graph = build(
        tmp_path,
        topic(1, "Spool widget squeaks", asked),
        topic(2, "Spool widget squeaks at night", asked, post("bo", OIL)),
        topic(3, "Colour of the spool widget", post("cy", "Can I get the spool widget in red?")),
    )
    [row] = of_kind(graph, "solved_elsewhere").to_dict("records")
    assert row["topic_id"] == 1
    assert (
        row["detail"]
        == "Its asker's similar topic 2, “Spool widget squeaks at night”, has an unconfirmed answer."
    )


@pytest.mark.parametrize("correction", ["topic 10 outcome open", "topic 42 intent other"])
def test_a_correction_takes_a_likely_fix_away(helpdesk, tmp_path, correction):
    graph = copy_of(helpdesk, tmp_path)
    write_corrections(graph, correction)
    assert of_kind(update(graph), "solved_elsewhere").empty


def test_an_error_is_not_fixed_by_a_post_that_came_before_it(helpdesk):
    [row] = of_kind(helpdesk, "unsolved_error").to_dict("records")
    assert row["subject"].endswith("the valve controller is frozen")
    assert row["detail"] == "In 3 topics, with no fix or answer for it; last seen 2025-02-04."
    error = helpdesk.errors().set_index("id").loc[row["error_id"]]
    assert (error["accepted"], error["best_fix_topic_ids"]) == (0, [])


def test_an_errors_best_fix_answers_a_question_that_reports_it(tmp_path):
    marked = post("cy", "Install the other compiler.", accepted_answer=True)
    in_passing = topic(2, "Linking fails", post("ada", "It does not link."), failing("bo", JAMMED), marked)
    asked = topic(1, "Jam", failing("ada", JAMMED), post("cy", "Open the lid, and take the paper out."))
    graph = build(tmp_path, asked, in_passing)
    write_corrections(graph, "topic 1 outcome answered", "topic 1 fix 2")
    assert update(graph).errors()["best_fix_topic_ids"].tolist() == [[1, 2]]


def test_a_line_that_is_no_topics_main_error_is_no_gap(tmp_path):
    noise = post("bo", "<p>Mine prints this:</p><pre>KeyError: 'theme'</pre>")
    graph = build(tmp_path, *(topic(n, "Jam", failing("ada", JAMMED), noise) for n in (1, 2)))
    write_corrections(graph, "topic 1 outcome open", "topic 2 outcome open")
    assert len(graph.errors()) == 2
    assert of_kind(update(graph), "unsolved_error")["subject"].tolist() == [JAMMED]


def test_the_error_on_the_rise(sample):
    assert of_kind(sample, "rising_error")["subject"].str.contains("no kernel image").any()


def test_clusters_that_rest_on_one_person_or_on_one_who_left(sample, helpdesk):
    assert ["loader_lemur"] in of_kind(sample, "one_person")["people"].tolist()
    [row] = of_kind(helpdesk, "resolvers_left").to_dict("records")
    assert row["people"] == ["gus"]
    assert row["detail"] == "People silent for 180 days or more gave 3 of its 3 fixes and answers."
