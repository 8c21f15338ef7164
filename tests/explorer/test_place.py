"""The reader keeps their place, and every control can be had by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.explorer.browser import PHONE

KEPT = "() => history.state?.scrolled === scrollY"
# Holds every timer back until the address has changed, and runs them before the page has changed its view.
LATE_TIMERS = """() => {
  const timers = new Set();
  window.setTimeout = (run) => timers.add(run) && run;
  window.clearTimeout = (run) => timers.delete(run);
  window.runTimers = () => [...timers].forEach((run) => timers.delete(run) && run());
  addEventListener("popstate", runTimers);
}"""
FOLLOW = "(link) => { link.click(); runTimers(); }"


def test_back_keeps_a_longer_list_and_the_place_in_it(read, sample_page):
    reader = read(sample_page, "#/threads").click("button.more")
    rows, last = reader.texts("td.main"), reader.page.locator("td.main a[href^='#']").last
    last.scroll_into_view_if_needed()
    scrolled = reader.page.evaluate("scrollY")
    last.click()
    reader.settle().page.go_back()
    assert reader.settle().texts("td.main") == rows
    assert len(rows) == 75
    assert reader.page.evaluate("scrollY") == scrolled > 0


def test_back_right_after_a_scroll_keeps_the_longer_list(read, sample_page):
    reader = read(sample_page, "#/threads").click("button.more").click("td.main a[href^='#']")
    reader.page.evaluate(LATE_TIMERS)
    reader.page.evaluate("dispatchEvent(new Event('scroll'))")
    reader.page.go_back()
    expect(reader.page.locator("td.main")).to_have_count(75)


def test_a_link_opens_at_the_top_however_late_the_timers(read, sample_page):
    reader = read(sample_page, "#/threads").click("button.more")
    reader.page.evaluate("scrollTo(0, 300)")
    reader.page.evaluate(LATE_TIMERS)
    reader.page.eval_on_selector("nav a[href='#/overview']", FOLLOW)
    assert (reader.settle().title, reader.page.evaluate("scrollY")) == ("Overview", 0)


def test_a_drawing_that_is_left_right_after_a_zoom_does_not_write_the_next_address(read, sample_page):
    reader = read(sample_page, "#/graph").click("button:text('Tidy')")
    reader.page.evaluate(LATE_TIMERS)
    reader.click("[aria-label='Zoom in']").page.eval_on_selector("nav a[href='#/graph']", FOLLOW)
    assert reader.settle().page.evaluate("location.hash") == "#/graph"


def test_a_view_opens_although_the_last_was_sorted_meanwhile(read, urho3d_page):
    reader = read(urho3d_page, "#/threads")
    reader.page.evaluate("""() => {
      const sort = document.querySelector("th button");
      addEventListener("hashchange", () => sort.click());
      location.hash = "#/errors?since=2018";
    }""")
    expect(reader.page.locator("h1")).to_have_text("Errors")


def test_tab_goes_on_to_the_new_rows(read, sample_page):
    reader = read(sample_page, "#/threads")
    reader.page.press("button.more", "Enter")
    reader.page.keyboard.press("Tab")
    expect(reader.page.locator("td.main a[href^='#']").nth(25)).to_be_focused()


def test_a_reload_keeps_the_theme_and_the_place_in_a_thread(read, sample, sample_page):
    longest = sample.table("Topic").nlargest(1, "posts")["id"].item()
    reader = read(sample_page, f"#/threads/{longest}?post=2", color_scheme="light").click("#theme")
    reader.page.evaluate("scrollTo(0, 700)")
    reader.page.wait_for_function(KEPT)
    reader.page.reload()
    assert reader.settle().page.evaluate("[scrollY, document.documentElement.style.colorScheme]") == [
        700,
        "dark",
    ]


def test_a_link_to_the_fix_works_a_second_time(read, small_page):
    reader = read(small_page, "#/threads/1", viewport={"width": 360, "height": 400})
    for _ in range(2):
        reader.click("a:text('Go to the solution')")
        expect(reader.page.locator(".post.accepted")).to_be_in_viewport()
        expect(reader.page.locator("h1")).not_to_be_in_viewport()


def test_a_phone_can_sort_by_any_column_and_sees_the_one_that_sorts(read, sample, sample_page):
    reader = read(sample_page, "#/threads", **PHONE)
    expect(reader.page.locator("th:has-text('Asked')")).to_be_visible()
    reader.page.get_by_label("Sort by").select_option("Posts")
    expect(reader.page.locator("th:has-text('Asked')")).to_be_hidden()
    posts = sample.table("Topic").query("in_dump")["posts"]
    assert reader.texts("td.sorted:visible")[0] == str(posts.max())
    assert reader.click(".sorter button").texts("td.sorted:visible")[0] == str(posts.min())


@pytest.mark.parametrize("touch", [True, False], ids=["touch", "keyboard"])
def test_a_chart_gives_its_values_without_a_mouse(read, small_page, touch):
    page = read(small_page, has_touch=touch).page
    bars = page.locator(".bars > div")
    if touch:
        bars.nth(3).tap()
    else:
        page.press(".bars > [tabindex='0']", "ArrowLeft")
    expect(page.locator("#tip:visible")).to_contain_text("5 Jan 20241 request")
