"""A person's page counts what they resolved, and dates it by their answer."""

import pytest

from tests.forums import MEMORY, MISSING, code
from tests.support import build, post, topic


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Bryony resolves two topics with one error, a year late, and only replies in three with another."""
    folder = tmp_path_factory.mktemp("people")
    late = post(
        "Bryony", "Halve the batch size.", accepted_answer=True, created_at="2025-02-01T00:00:00.000Z"
    )
    solved = [topic(n, "Out of memory", post("ansel", code(MEMORY.format(n))), late) for n in (1, 2)]
    replied = [
        topic(
            n,
            "Cannot import quillnet",
            post("dana", code(MISSING)),
            post("Bryony", "Which version do you have?"),
            post("Bryony" if n == 3 else "cyrus", "Install it.", accepted_answer=True),
        )
        for n in (3, 4, 5)
    ]
    today = [topic(n, f"Meeting {n}", post("cyrus", "We meet today."), day=400) for n in range(6, 20)]
    return build(folder, *solved, *replied, *today).export(folder)


def test_errors_are_counted_and_ordered_by_what_they_resolved(read, page):
    errors = read(page, "#/resolvers/Bryony").card("By error in the topic")
    assert errors.locator(".tally b").all_text_contents() == ["2", "1"]
    assert "out of memory" in errors.locator("a").first.text_content()


def test_it_says_who_helped_them(read, page):
    helpers = read(page, "#/resolvers/dana").card("Who resolved their requests")
    assert helpers.locator(".tally").all_text_contents() == ["cyrus2", "Bryony1"]


def test_the_chart_is_dated_by_the_answer_and_marks_an_unfinished_period(read, page):
    reader = read(page, "#/resolvers/Bryony")
    last = reader.page.get_attribute(".bars > .unfinished", "aria-label")
    assert last.startswith("Feb 2025, so far: 2 requests, 2 accepted")
    assert "The last month, shaded, is unfinished" in reader.text


def test_a_name_is_found_in_any_letter_case(read, page):
    assert read(page, "#/resolvers/bRYONY").title == "Bryony"


def test_a_resolver_who_has_gone_silent_is_marked(read, tmp_path):
    old = topic(1, "Fans stop", post("ansel", "Why?"), post("bryony", "Reseat it.", accepted_answer=True))
    fix = post("cyrus", "Update it.", accepted_answer=True)
    new = [topic(n, "Driver fails", post("ansel", "Why?"), fix, day=400 + n) for n in range(2, 12)]
    reader = read(build(tmp_path, old, *new).export(tmp_path), "#/resolvers")
    assert reader.texts(".ranked") == ["1cyrus", "2bryony Inactive"]
