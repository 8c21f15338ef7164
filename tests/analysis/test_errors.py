"""Errors as a built graph shows them: main errors, generic ones, companions and dates."""

import pandas as pd
import pytest

import graphkit
from tests.support import SITE, build, post, shared, topic

WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "ivory"]


def pasted(*lines):
    return "<pre><code>" + "\n".join(lines) + "</code></pre>"


def graph_of(folder, *logs):
    """A forum with one question a log, under titles that share no word."""
    questions = (topic(n, WORDS[n % 9], post("ada", pasted(*log))) for n, log in enumerate(logs, 1))
    return build(folder, *questions)


def case(name, folder):
    return graphkit.build(shared(f"cases/{name}/topics.jsonl"), graph=folder / "case.graph", base_url=SITE)


def test_tensorflow_wrappers_join_nothing(tmp_path):
    graph = case("tensorflow-wrappers", tmp_path)
    lines = graph.topics().sort_values("topic_id")["error_line"]
    causes = ["Incompatible shapes", "must feed a value", "No gradients", "unknown TensorShape"]
    assert all(cause in line for cause, line in zip(causes, lines, strict=True))
    assert graph.errors()["topics"].tolist() == [1, 1, 1, 1]
    assert graph.families().empty


def test_a_long_log_prefix_is_dropped(tmp_path):
    assert case("log-prefix", tmp_path).errors()["signature"].tolist() == ["VM failed to pause"]


def test_unquoted_names_are_masked(tmp_path):
    assert case("unquoted-names", tmp_path).errors()["topics"].tolist() == [3]


def test_a_bare_quote_is_a_pasted_log_and_a_quoted_post_is_not(tmp_path):
    quote = '<aside class="quote"{}><blockquote><p>OSError: the {} is dry</p></blockquote></aside><p>Why?</p>'
    source = ' data-username="bo" data-post="1" data-topic="9"'
    graph = build(
        tmp_path,
        topic(1, "One", post("ada", quote.format("", "well")), post("cy", quote.format("", "nib"))),
        topic(2, "Two", post("ada", quote.format(source, "pad"))),
    )
    assert sorted(graph.errors()["signature"]) == ["OSError: the nib is dry", "OSError: the well is dry"]


def test_a_generic_error_never_leads_the_list(tmp_path):
    errors = graph_of(tmp_path, *[["Segmentation fault"]] * 3, ["OSError: the well is dry"]).errors()
    assert errors[["topics", "generic"]].to_numpy().tolist() == [[1, False], [3, True]]


@pytest.mark.parametrize(("causes", "generic"), [(WORDS[:5], True), (["amber"] * 2 + [""] * 3, False)])
def test_an_error_is_generic_if_it_comes_with_many_causes(tmp_path, causes, generic):
    vague = "PlotError: the sheet is not finished"
    logs = [[vague, *[f"OSError: the {word} pen is not loaded"] * bool(word)] for word in causes]
    graph = graph_of(tmp_path, *logs)
    assert graph.errors().set_index("signature")["generic"][vague] == generic
    if generic:
        assert graph.topics()["error_line"].str.startswith("OSError").all()


def test_a_bystander_is_generic_though_it_names_something(tmp_path):
    bystander = "[ERROR] 10:00:00 Cannot find plugin 'sketch'"
    errors = graph_of(
        tmp_path, *([bystander, f"OSError: the {word} pen is not loaded"] for word in WORDS)
    ).errors()
    assert errors[errors["generic"]]["signature"].tolist() == ["Cannot find plugin 'sketch'"]


def test_lines_that_always_come_together_are_one_error(tmp_path):
    log = ["OSError: the well is not full", "[ERROR] 10:00:00 Cannot dip the pen today"]
    [error] = graph_of(tmp_path, log, log, log).errors().to_dict("records")
    assert (error["signature"], error["topics"], error["reports"]) == (log[0], 3, 3)
    assert list(error["merged_signatures"]) == ["Cannot dip the pen today"]
    assert len(graph_of(tmp_path / "apart", log, log, log, log[:1], log[1:]).errors()) == 2


def test_first_and_last_seen_are_dates_of_reports(tmp_path):
    error = pasted("OSError: the well is dry")
    replies = (post("bo", error, created_at=f"{year}-03-01T00:00:00.000Z") for year in (2025, 2026))
    [found] = build(tmp_path, topic(1, "Pens", post("ada", "Which?"), *replies)).errors().to_dict("records")
    assert [pd.Timestamp(found[name]).year for name in ("first_seen", "last_seen")] == [2025, 2026]


@pytest.mark.parametrize(
    ("line", "tied"), [("Segmentation fault", False), ("OSError: the well is dry", True)]
)
def test_a_generic_error_is_no_reason_for_a_tie(tmp_path, line, tied):
    graph = graph_of(tmp_path, [line], [line], ["Nothing"], ["Quiet"])
    assert ("error" in set(graph.tables.frame("SIMILAR_TO")["reason"])) == tied


def test_a_message_that_a_library_passes_on_is_one_error(tmp_path):
    lines = [
        f"DataError: {labels}the hue is too long here" for labels in ("(inkdb.DataError) ", "FATAL: ", "")
    ]
    [error] = graph_of(tmp_path, *([line] for line in lines)).errors().to_dict("records")
    assert (error["signature"], error["topics"], len(error["merged_ids"])) == (lines[2], 3, 2)
