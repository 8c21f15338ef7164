"""What the page says of outcomes, roles, families, corrections and views."""

import re

import pytest
from playwright.sync_api import expect

from graphkit.model.corrections import FILE_NAME
from tests.forums import MEMORY, MISSING, code, small_topics
from tests.model.test_formats import released
from tests.support import build, post, topic, update

PREVIEW = (
    '<aside class="onebox" data-onebox-src="https://docs.example/fans"><article>'
    '<h3><a href="https://docs.example/fans">Fan curves</a></h3><p>How to set them.</p></article></aside>'
)
MIXED = (
    '<p>Open <a href="https://docs.example/bios">the guide</a> and run</p>'
    "<pre><code>fanctl --reset</code></pre>"
    "<p>and then</p><pre><code>reboot</code></pre>"
)


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    """A page with an answered topic, an announcement, and a solved one."""
    folder = tmp_path_factory.mktemp("endings")
    graph = build(
        folder,
        topic(
            1,
            "How do I reset the fan controller?",
            post("ansel", "How can I reset the fan controller to its default settings?"),
            post("bryony", "You can use the reset option in the settings. That will restore the defaults."),
        ),
        topic(
            2,
            "Version 2.0 is released",
            post(
                "bryony", "We are pleased to announce the release of version 2.0. Thanks to all contributors!"
            ),
            post("cyrus", "Congratulations on the release, great work!"),
        ),
        topic(
            3,
            "Fans stop",
            post("dana", "Why do my fans stop?"),
            post("cyrus", PREVIEW),
            post("bryony", MIXED, accepted_answer=True),
            post("dana", "", cooked=""),
        ),
    )
    return graph.export(folder)


def test_an_announcement_counts_in_no_rate(read, endings):
    reader = read(endings)
    assert reader.texts(".figures .value")[:4] == ["3", "2", "50%", "100%"]
    assert reader.visit("threads/2").texts(".verdict .chip") == ["Not a request"]


def test_an_answered_topic_says_how_that_is_known_and_is_never_called_unsolved(read, endings):
    reader = read(endings, "#/threads/1")
    assert reader.texts(".verdict .chip") == ["Answered, unconfirmed"]
    assert re.search(r"#2 reads as an answer.*\d+% sure", reader.texts(".verdict")[0])
    assert reader.texts(".post .chip") == ["Question", "Answer, unconfirmed"]
    for stop in reader.tour():
        assert not re.search("unsolved|never solved|solved in none", stop.text, re.IGNORECASE)


def test_someone_who_only_replied_is_no_resolver(read, endings):
    reader = read(endings, "#/resolvers")
    assert reader.texts("td.main a") == ["bryony"]
    assert "Not ranked" in reader.visit("resolvers/cyrus").text


def test_a_post_appears_as_written(read, endings):
    reader = read(endings, "#/threads/3")
    assert reader.texts(".post.accepted .written :is(p, pre)") == [
        "Open the guide and run",
        "fanctl --reset",
        "and then",
        "reboot",
    ]
    assert reader.page.get_attribute(".written a:text-is('the guide')", "href") == "https://docs.example/bios"
    assert (
        reader.page.get_attribute(".preview a:text-is('Fan curves')", "href") == "https://docs.example/fans"
    )


def test_no_post_is_blank(read, endings):
    assert "The dump holds no text for this post." in read(endings, "#/threads/3").text


def test_code_is_copied_by_its_button(read, endings):
    page = read(endings, "#/threads/3", permissions=["clipboard-read", "clipboard-write"]).page
    page.locator(".copy").first.click()
    expect(page.locator(".copy").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "fanctl --reset"


def test_a_fix_counts_each_way_of_knowing_apart(read, sample, sample_page):
    fix = sample.fixes().iloc[0]
    shown = read(sample_page, f"#/families/{fix['family_id']}").page.locator(".remedy").first
    counts = {"Accepted": fix["accepted"], "Confirmed": fix["inferred"], "Unconfirmed": fix["unconfirmed"]}
    chips = [re.match(r"(\w+) in (\d+)", chip) for chip in shown.locator(".chip").all_text_contents()]
    assert {chip[1]: int(chip[2]) for chip in chips} == {name: n for name, n in counts.items() if n} != {}
    assert shown.locator("a[href^='#/threads']").count() == fix["offered"]


def test_an_error_gets_no_fix_that_was_given_before_it_came_up(read, tmp_path):
    def solved(number):
        fix = post("bryony", "Halve the batch size.", accepted_answer=True)
        asked = post("ansel", code(MEMORY.format(number)))
        return topic(number, "Training runs out of memory", asked, fix, post("cyrus", code(MISSING)))

    reader = read(build(tmp_path, solved(1), solved(2)).export(tmp_path), "#/errors")
    assert "Halve the batch size." in reader.click("td a:text('out of memory')").text
    later = reader.visit("errors").click("td a:text('quillnet')").text
    assert "Halve the batch size." not in later
    assert "These figures leave out the fix of 2 topics" in later
    assert reader.page.locator(".bars i.accepted").count() == 0 < reader.page.locator(".bars i.rest").count()


def test_what_a_correction_states_is_marked(read, tmp_path):
    graph = build(tmp_path, *small_topics())
    (graph.path / FILE_NAME).write_text("topic 3 fix 2\n")
    assert "has changed" in read(graph.export(tmp_path)).texts(".notices")[0]
    assert str(tmp_path) not in graph.export(tmp_path).read_text(encoding="utf-8")

    reader = read(update(graph).export(tmp_path), "#/threads/3")
    assert reader.texts(".notices") == []
    assert reader.texts(".verdict .chip") == ["Solved", "Corrected"]
    assert reader.texts(".post.inferred .chip") == ["The fix, by a correction"]
    assert len(reader.visit("threads").texts(".chip.corrected")) == 1
    assert reader.visit("resolvers").texts(".ranked:has(.corrected) a") == ["ansel_ward"]


def test_a_view_says_what_it_is_a_view_of(read, small, tmp_path):
    reader = read(small.export(tmp_path, outcome="solved"))
    assert (
        "A view of 2 of the forum's 5 topics: those that pass --outcome solved."
        in reader.texts(".notices")[0]
    )
    assert reader.texts(".figures .value")[:3] == ["2", "2", "100%"]


@pytest.mark.parametrize("filters", [{"intent": "other"}, {"outcome": "unanswered"}], ids=str)
def test_a_view_without_a_fix_has_every_page(read, sample, tmp_path, filters):
    for stop in read(sample.export(tmp_path, **filters)).tour():
        assert not re.search(r"NaN%|\bnull\b|undefined[,%]|\[object", stop.text)


def test_a_view_of_one_family_opens_on_it(read, sample, tmp_path):
    family = sample.families().iloc[0]
    reader = read(sample.export(tmp_path, family=int(family["id"])))
    assert reader.title == family["label"]
    assert family["reason"] in reader.text
    assert reader.texts(".figures .value")[0] == str(family["topics"])
    assert reader.click("nav a:text-is('Overview')").title == "Overview"


def test_a_folder_of_format_1_gives_a_page_with_its_caveat(read, tmp_path):
    reader = read(released(1, tmp_path / "old").export(tmp_path))
    assert "An older graphkit built this graph" in reader.texts(".notices")[0]
    for stop in reader.tour():
        assert not any(word in stop.text for word in ("NaN%", "null", "undefined,", "[object"))


def test_a_thread_shows_the_system_and_versions_of_its_question(read, tmp_path):
    questions = ["It hangs with CUDA 11.8 on Ubuntu.", "It hangs on Windows 11.", "It hangs."]
    graph = build(tmp_path, *(topic(n, "Help", post("ansel", text)) for n, text in enumerate(questions, 1)))
    path = graph.export(tmp_path / "page")
    shown = [read(path, f"#threads/{n}").page.locator(".environment").all_inner_texts() for n in (1, 2, 3)]
    assert shown == [["The question names Linux, CUDA 11.8."], ["The question names Windows 11."], []]
