"""The page's own filters: its figures follow them, and are those of `graph.where`."""

import re
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from graphkit.explorer import selection
from tests.explorer.browser import PHONE
from tests.explorer.test_agreement import KINDS, ROWS, linked, numbers
from tests.support import build, post, topic

PARTS = ".card > header h2, .figures, .tally, .chart [role=img], .support"
SAID = "(parts) => parts.map((part) => part.ariaLabel ?? part.textContent)"


@pytest.fixture(scope="module", params=["a year", "a category since a day"])
def filters(request, urho3d):
    category = int(urho3d.table("IN_CATEGORY")["target"].mode()[0])
    return {
        "a year": {"since": 2018, "until": 2018},
        "a category since a day": {"since": "2016-03-15", "category": category},
    }[request.param]


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """Bo fixes every request of the first year and goes. Cy takes over in the last weeks."""

    def request(number, day, helper):
        asked = post(f"asker{number}", f"The kiln stops at step {number}. How do I fix it?")
        fix = post(helper, "Replace the relay.", accepted_answer=True)
        tags = ["glaze"] if number % 4 == 0 else []
        return topic(number, f"Kiln {number}", asked, fix, day=day, tags=tags, category_id=1 + number % 2)

    days = [*range(0, 360, 30), 700, 705, 710, 715, 735]
    requests = (request(n, day, "bo" if day < 365 else "cy") for n, day in enumerate(days, 1))
    return build(tmp_path_factory.mktemp("studio"), *requests)


@pytest.fixture(scope="module")
def studio_page(studio, tmp_path_factory):
    return studio.export(tmp_path_factory.mktemp("page"))


def rows_of(reader):
    return reader.page.eval_on_selector_all("tbody tr:has(td.main)", ROWS)


def test_lists_have_the_rows_of_the_views_reports(read, urho3d, urho3d_page, filters):
    view, query = urho3d.where(**filters), urlencode(filters)
    reader, stats = read(urho3d_page, f"#/overview?{query}"), view.stats()
    figures = reader.texts(".figures .value")
    assert numbers(figures[:2]) == [stats["topics"], stats["requests"]]
    assert figures[2:4] == [f"{stats['solved_share']:.0%}", f"{stats['resolved_share']:.0%}"]
    reports = {
        "errors?": view.errors(),
        "families?": view.families(),
        "clusters?show=all&": view.clusters(all=True),
    }
    for address, report in reports.items():
        rows = rows_of(reader.visit(address + query))
        assert linked(reader, "td.main a") == report["id"].astype(str).tolist()[:25]
        assert [numbers([row[1], *row[-6:-3]]) for row in rows] == report[["topics", *KINDS]][
            :25
        ].values.tolist()
    rows, resolvers = rows_of(reader.click("nav a:text-is('Resolvers')")), view.resolvers()[:16]
    assert reader.texts("td.main a") == resolvers["username"].tolist()
    assert [numbers(row[2:]) for row in rows] == resolvers[KINDS].values.tolist()


def test_every_figure_is_that_of_a_page_made_of_the_view(read, urho3d, urho3d_page, filters, tmp_path):
    view = urho3d.where(**filters)
    filtered, made = read(urho3d_page), read(view.export(tmp_path))
    addresses = [
        *("overview?", "errors?", "families?", "clusters?", "resolvers?show=reach&"),
        f"errors/{view.errors()['id'][0]}?",
        f"families/{view.fixes()['family_id'][0]}?",
        f"clusters/{view.clusters()['id'][0]}?",
        f"resolvers/{quote(view.resolvers()['username'][0])}?",
    ]
    for address in addresses:
        readers = filtered.visit(address + urlencode(filters)), made.visit(address)
        said, expected = (
            each.page.eval_on_selector_all(f"{PARTS}, tr:has(td.main), .mover", SAID) for each in readers
        )
        only_one_has = {
            "Against the period before",
            "Waiting for a helper",
            "A recurring problem that lacks answers",
        }
        assert [each for each in said if each not in only_one_has] == [
            each for each in expected if each not in only_one_has
        ], address


def test_the_overview_compares_a_year_with_the_one_before(read, urho3d, urho3d_page):
    reader = read(urho3d_page, "#/overview?since=2018&until=2018")
    before, now = (urho3d.where(since=year, until=year).stats() for year in (2017, 2018))
    head, topics, _, solved, *_ = reader.page.eval_on_selector_all(".compared tr", ROWS)
    assert head[1:3] == ["1 Jan 2017 to 31 Dec 2017", "1 Jan 2018 to 31 Dec 2018"]
    assert numbers(topics[1:]) == [
        before["topics"],
        now["topics"],
        abs(round(100 * now["topics"] / before["topics"] - 100)),
    ]
    assert solved[1:3] == [f"{each['solved_share']:.0%}" for each in (before, now)]


def test_the_controls_set_the_address_and_every_link_keeps_it(read, studio_page):
    reader = read(studio_page, **PHONE)
    for name, choice in {"period": "2024", "tag": "glaze"}.items():
        reader.page.get_by_label(name, exact=True).select_option(label=choice)
        reader.settle()
    assert reader.click("nav a:text-is('Threads')").texts("td.main a:not(.out)") == [
        "Kiln 12",
        "Kiln 8",
        "Kiln 4",
    ]
    assert reader.click("td.main a").page.url.endswith("#/threads/12?since=2024&until=2024&tag=glaze")
    reader.page.reload()
    assert reader.settle().page.get_by_label("tag", exact=True).input_value() == "glaze"
    reader.page.fill("#search", "kiln")
    assert len(reader.settle().texts(".results a[href^='#/threads']")) == 3
    assert reader.click(".filters button").click(".brand").texts(".figures .value")[0] == "17"
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_drawing_follows_the_filters(read, studio_page):
    reader = read(studio_page, "#/graph/User:bo?tag=glaze")
    assert {node for node in reader.nodes if node.startswith("Topic")} == {"Topic:4", "Topic:8", "Topic:12"}
    assert "User:cy" in reader.visit("resolvers").nodes
    assert "User:cy" not in reader.visit("resolvers?until=2024").nodes


def test_any_days_can_be_chosen(read, studio_page):
    reader = read(studio_page)
    reader.page.get_by_label("period").select_option(label="Other days…")
    reader.page.get_by_label("From").fill("2025-12-06")
    assert reader.settle().texts(".figures .value")[0] == "4"


def test_a_filter_that_means_nothing_or_leaves_nothing_says_so(read, studio_page):
    reader = read(studio_page, "#/overview?since=2024-02-30&tag=clay")
    assert reader.texts(".filters b") == [
        "“2024-02-30” is not a date. It is ignored.",
        "This page has no tag “clay”. It is ignored.",
    ]
    assert "No topic on this page passes" in reader.visit("errors?since=2031").text
    assert "No topic here passes" in reader.visit("resolvers/cy?until=2024").text
    assert reader.visit("threads/17?until=2024").title == "Kiln 17"


def test_resolvers_names_who_is_rising_and_who_has_left(read, studio_page):
    def movers(address):
        reader.visit(address)
        return [reader.card(title).locator("a").all_text_contents() for title in ("Rising", "Have left")]

    reader = read(studio_page)
    assert movers("resolvers") == movers("resolvers?since=2024") == [["cy"], ["bo"]]
    assert movers("resolvers?until=2024") == [[], []]


def test_an_unfinished_last_period_is_marked_and_its_values_can_be_had(read, studio_page):
    reader = read(studio_page, "#/overview?since=2024-03", has_touch=True)
    reader.page.tap(".bars .unfinished")
    expect(reader.page.locator("#tip b")).to_have_text("Jan 2026, so far")
    reader.page.keyboard.press("ArrowLeft")
    assert reader.texts("#tip > *")[:2] == ["Dec 2025", "4 requests"]
    assert "100% solved" in reader.texts("#tip")[0]
    assert reader.visit("overview?until=2025").texts(".bars .unfinished") == []


def test_a_page_that_leaves_topics_out_says_that_its_figures_are_not_whole(
    read, studio, tmp_path, monkeypatch
):
    monkeypatch.setattr(selection, "WHOLE", selection.WHOLE._replace(topics=10))
    reader = read(studio.export(tmp_path), "#/overview?tag=glaze")
    assert re.search(
        "not whole: the page holds only 10 of 17.*export --tag glaze", reader.texts(".filters p")[0]
    )
    assert not read(studio.export(tmp_path, topic=4)).page.is_visible(".filters")
