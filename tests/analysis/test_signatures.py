"""The errors of a whole forum: display, bare messages, titles, and pasted questions."""

import msgspec
import pandas as pd
import pytest

from graphkit.analysis.errors.lines import Found, error_lines
from graphkit.analysis.errors.signatures import collect_errors, error_matcher
from graphkit.text.errors.patterns import Pattern

PASTED = "ValueError: palette has 12 colours but no background layer"
SIGNATURE = "ValueError: palette has * colours but no background layer"


def collect(*questions, patterns=(), reverse=False):
    """The errors and reports of questions (title, text, code), whose posts are numbered from 1."""
    rows = [(post, *parts, *[""] * (3 - len(parts))) for post, parts in enumerate(questions, 1)]
    lines = error_lines([(post, title or "", *body, None) for post, title, *body in rows], patterns)
    found = [line for some in lines for line in msgspec.msgpack.decode(some, type=list[Found])]
    step = -1 if reverse else 1
    texts = [(post, "\n".join([title or "", *body])) for post, title, *body in rows[::step]]
    return collect_errors(found[::step], texts, patterns)


def reporters(*questions, **options):
    errors, reports = collect(*questions, **options)
    return reports.merge(errors, on="id").groupby("signature")["post_id"].agg(list).to_dict()


def test_a_forum_without_errors():
    for errors, reports in (collect(), collect((None, "All is well"))):
        assert errors.empty and list(errors) == ["id", "signature", "example"]
        assert reports.empty and list(reports) == ["post_id", "id", "line", "score"]


def test_display_and_example_do_not_depend_on_row_order():
    questions = [
        ("One", "error: palette has 1 colours but no background layer"),
        (PASTED, f"[rank0]: {PASTED}"),
        ("Three", PASTED.replace("ValueError", "OSError")),
        ("Four", PASTED),
    ]
    errors, reports = collect(*questions)
    assert errors[["signature", "example"]].to_numpy().tolist() == [[SIGNATURE, PASTED]]
    assert reports["post_id"].tolist() == [1, 2, 3, 4]
    assert reports["line"][1] == f"[rank0]: {PASTED}"
    for ours, theirs in zip((errors, reports), collect(*questions, reverse=True), strict=True):
        pd.testing.assert_frame_equal(ours, theirs)


@pytest.mark.parametrize(
    "question",
    [
        ("Palette has 3 colours but no background layer?",),
        ("Help", "It says “palette has 3 colours but no background layer” at once."),
        ("Help", "", "!!! palette has 3 colours but no background layer"),
        (f"{PASTED} on Windows",),
        ("Help", "ERROR: Drawing failed: palette has 3 colours but no background layer"),
        ("ValueError: palette has 3 colours but no background",),
    ],
)
def test_a_known_message_is_found_bare_cut_short_or_run_on(question):
    assert reporters(("First", PASTED), question) == {SIGNATURE: [1, 2]}
    assert len(error_matcher(collect(("First", PASTED))[0])("\n".join(question))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "My palette has many colours but no background layer",
        "A background layer, but no colours: the palette has 3",
        'raise ValueError("palette has 3 colours but no background layer")',
    ],
)
def test_the_same_words_otherwise_used_are_no_report(text):
    assert reporters(("First", PASTED), ("Second", text)) == {SIGNATURE: [1]}
    assert error_matcher(collect(("First", PASTED))[0])(text) == []


def test_a_short_message_is_not_looked_for():
    assert reporters(("First", "OSError: no ink left"), ("No ink left",)) == {"OSError: no ink left": [1]}


@pytest.mark.parametrize("name", ["quill.pen", "quill_pen", "qui"])
def test_a_title_with_another_name_stays_apart(name):
    error = "ModuleNotFoundError: No module named '{}'"
    assert len(reporters(("First", error.format("quill")), (error.format(name),))) == 2


def test_a_title_that_could_be_either_of_two_errors_stays_apart():
    start = "OSError: the ink well cannot open because it is"
    assert len(reporters(("One", f"{start} locked"), ("Two", f"{start} dry"), (start,))) == 3


def test_an_ignored_line_is_not_found_bare():
    patterns = [Pattern("^Note", ignore=True)]
    questions = ("First", PASTED), ("Note: palette has 3 colours but no background layer",)
    assert reporters(*questions, patterns=patterns) == {SIGNATURE: [1]}


def test_a_question_matches_only_known_errors_in_its_own_order():
    patterns = [Pattern(r"fault (P\d+)", r"Plotter fault \1")]
    errors, _ = collect(("One", f"{PASTED}\nfault P1\nKeyError: 'teal'"), patterns=patterns)
    matched = error_matcher(errors, patterns)("KeyError: 'teal'\nKeyError: 'pink'\nfault P2\nfault P1")
    assert errors.set_index("id")["signature"][matched].tolist() == ["KeyError: 'teal'", "Plotter fault P1"]
