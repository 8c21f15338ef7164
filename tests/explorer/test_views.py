"""The page as a reader meets it, in Chromium."""

import pytest
from playwright.sync_api import expect

import graphkit
from tests.explorer.browser import PHONE
from tests.forums import MARKUP, MARKUP_NAME, MISSING, code
from tests.support import SITE, build, post, shared, topic


def test_every_view_opens(read, sample_page):
    titles = {stop.title for stop in read(sample_page).tour()}
    assert {"Overview", "Families", "Errors", "Clusters", "Resolvers", "Threads", "Search"} < titles
    assert len(titles) >= 12  # A family may be named after its error.


def test_every_view_of_a_real_forum_opens_from_packed_data(read, urho3d_page):
    assert 'type="application/gzip"' in urho3d_page.read_text(encoding="utf-8")
    assert len({stop.title for stop in read(urho3d_page).tour()}) >= 12


def test_a_forum_without_authors_or_dates(read, tmp_path):
    graph = graphkit.build(shared("data/pytorch-qa.jsonl.xz"), graph=tmp_path / "g.graph")
    reader = read(graph.export(tmp_path))
    for stop in reader.tour():
        assert not any(word in stop.text for word in ("NaN%", "nullnull", "[object", "Invalid Date", "1970"))
    assert "names no authors" in reader.visit("resolvers").text


def test_a_page_without_text(read, sample, tmp_path):
    for stop in read(sample.export(tmp_path, no_text=True)).tour():
        assert stop.texts("a.out") == []
        assert not any(word in stop.text for word in ("NaN", "null", "undefined", "CUDA", "--base-url"))


def test_the_graph_shows_a_link_whose_address_held_a_name(read, small, tmp_path):
    reader = read(small.export(tmp_path, anonymize=True), "#/graph")
    assert "code.example/person-" in reader.find_node("code.example").text


def test_a_forum_of_one_post(read, tmp_path):
    reader = read(
        build(tmp_path, topic(1, "Hello", post("ansel", "Anyone?")), base_url=None).export(tmp_path)
    )
    for stop in reader.tour():
        assert not any(word in stop.text for word in ("NaN", "null", "undefined"))
        assert stop.texts("a.out") == []
    assert reader.visit("threads/1").texts(".written > p") == ["Anyone?"]


def test_the_overview_names_a_recurring_problem_that_lacks_answers_until_it_is_stale(read, tmp_path):
    asked = [topic(n, "Cannot import quillnet", post(f"guest{n}", code(MISSING))) for n in (1, 2)]
    later = [topic(n, f"Meeting {n}", post("ansel", "We meet today."), day=400 + n) for n in range(3, 30)]
    assert (
        read(build(tmp_path / "stale", *asked, *later).export(tmp_path / "stale")).texts(".spotlight") == []
    )
    twice = [topic(n, "Cannot import quillnet", post("ansel", code(MISSING))) for n in (1, 2)]
    assert read(build(tmp_path / "twice", *twice).export(tmp_path / "twice")).texts(".spotlight") == []
    spotlight = read(build(tmp_path, *asked).export(tmp_path)).card("A recurring problem that lacks answers")
    assert "quillnet" in spotlight.locator(".headline").text_content()
    assert "2 of its 2 requests have no fix or answer" in spotlight.text_content()


def test_a_cluster_opens_from_the_map(read, sample, sample_page):
    reader = read(sample_page, "#/clusters")
    node = next(iter(reader.nodes))
    cluster = sample.tables.frame("Cluster").set_index("id").loc[int(node.removeprefix("Cluster:"))]
    assert reader.click_node(node).click(".own-view").title == cluster["label"]
    assert {"Errors", "Its best resolved topics", "Resolvers of its topics, by score", "Topics"} < set(
        reader.texts("h2")
    )
    assert reader.page.locator(".chart").is_visible()
    assert reader.texts(".figures .value")[0] == str(cluster["topics"])
    assert cluster["main_errors"][0] in reader.card("Errors").text_content()


def test_a_person_opens_from_the_help_network(read, small_page):
    reader = read(small_page, "#/resolvers")
    assert not reader.edges["User:mquenne", "HELPED", "User:ansel_ward"]["dashes"]
    assert reader.edges["User:mquenne", "HELPED", "User:dashiell"]["dashes"]

    assert reader.click_node("User:mquenne").click(".own-view").title == "mquenne"
    assert set(reader.card("By asker").locator("a").all_text_contents()) == {"ansel_ward", "dashiell"}
    assert "out of memory" in reader.card("By error in the topic").text_content()
    assert reader.page.get_attribute(".heading a.out", "href") == f"{SITE}/u/mquenne"


def test_a_thread_shows_its_path_and_what_is_inferred(read, small_page):
    reader = read(small_page, "#/threads/1")
    widths = {edge["to"]: edge["width"] for edge in reader.network["edges"]}
    assert widths[3] > widths[2] == widths[4]
    assert reader.texts(".post.accepted .written") == ["Halve the batch size."]
    assert reader.page.get_attribute(".post.accepted header a.out", "href") == f"{SITE}/t/topic-1/1/3"
    assert not next(edge for edge in reader.network["edges"] if edge["to"] == 4)["dashes"]
    assert len(reader.click("button:text('Path to the solution')").texts(".post")) == 2

    reader.visit("threads/2")
    assert reader.texts(".post.accepted") == []
    assert "no_grad" in reader.texts(".post.inferred")[0]
    assert next(edge for edge in reader.network["edges"] if edge["to"] == 3)["dashes"]


def test_a_fix_opens_at_its_post_and_back_returns_to_the_place(read, sample_page):
    reader = read(sample_page, "#/errors", **PHONE).click("td.main a")
    fix = reader.page.locator(".remedy > p a[href^='#/threads']").first
    fix.scroll_into_view_if_needed()
    scrolled = reader.page.evaluate("scrollY")
    fix.click()
    solution = reader.settle().page.locator(".post:is(.accepted, .inferred)[aria-current]")
    expect(solution).to_be_in_viewport()
    reader.page.go_back()
    assert reader.settle().page.evaluate("scrollY") == scrolled > 0


def test_the_address_holds_the_view_and_back_works(read, sample, sample_page):
    reader = read(sample_page).click("nav a:text-is('Resolvers')")
    assert reader.texts("td.main a")[:3] == sample.resolvers()["username"].tolist()[:3]
    by_name = reader.click("th button:text('Person')").texts("td.main a")
    assert by_name == sorted(by_name, key=str.lower)
    address = "#" + reader.page.url.partition("#")[2]

    assert reader.click("td.main a").title == by_name[0]
    reader.page.go_back()
    assert reader.settle().texts("td.main a") == by_name
    assert read(sample_page, address).texts("td.main a") == by_name


@pytest.mark.parametrize("address", ["threads/999", "resolvers/%", "errors/__proto__", "clusters/x?sort=x"])
def test_an_unknown_address_says_how_to_get_the_thing(read, small_page, address):
    assert "graphkit export --" in read(small_page, f"#/{address}").text


def test_a_pasted_error_finds_its_signature(read, small_page):
    reader = read(small_page)
    reader.page.keyboard.press("/")
    reader.page.keyboard.insert_text(
        'Traceback (most recent call last):\n  File "/srv/fit.py", line 9, in <module>\n    net.to(device)\n'
        "[rank0]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.50 GiB (GPU 3)"
    )
    assert len(reader.settle().card("Errors").locator("a").all()) == 1
    reader.page.keyboard.press("Enter")
    assert "out of memory" in reader.settle().title


def test_search_finds_titles_and_people_and_admits_to_nothing(read, small_page):
    reader = read(small_page)
    assert reader.search("VALIDAT memory").texts(".found a")[0] == "Validation runs out of memory"
    assert reader.search("quenneville").texts(".found a")[0] == "mquenne"
    assert "Nothing on this page matches" in reader.search("sourdough starter").text


def test_the_keyboard_reaches_a_thread(read, small_page):
    reader = read(small_page)
    reader.page.keyboard.press("6")
    assert reader.settle().title == "Threads"
    for _ in range(30):
        reader.page.keyboard.press("Tab")
        if reader.texts("td a:focus"):
            break
    reader.page.keyboard.press("Enter")
    assert reader.settle().title == "Import of quillnet fails"


def test_the_theme_follows_the_system_and_the_switch_repaints_drawings(read, sample_page):
    def colours(reader):
        background = reader.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return background, reader.network["nodes"][0]["color"]

    light, dark = (read(sample_page, "#/clusters", color_scheme=scheme) for scheme in ("light", "dark"))
    assert all(a != b for a, b in zip(colours(light), colours(dark), strict=True))
    assert colours(light.click("#theme")) == colours(dark)


def test_no_view_is_wider_than_a_phone(read, sample_page):
    widths = {
        stop.page.evaluate("document.documentElement.scrollWidth")
        for stop in read(sample_page, **PHONE).tour()
    }
    assert widths == {PHONE["viewport"]["width"]}


def test_forum_text_stays_text(read, hostile, tmp_path):
    reader = read(hostile.export(tmp_path))
    for stop in reader.tour():
        assert stop.page.locator("img, main script").count() == 0
        addresses = stop.page.eval_on_selector_all("a", "(links) => links.map((a) => a.getAttribute('href'))")
        assert all(address.startswith(("#/", "https://")) for address in addresses)
    assert reader.visit("threads/1").title == MARKUP
    assert f"{MARKUP} href" in reader.texts(".written > p")
    assert MARKUP_NAME in reader.visit("resolvers").tip_of(f"User:{MARKUP_NAME}")
    assert reader.click_node(f"User:{MARKUP_NAME}").click(".own-view").title == MARKUP_NAME
    assert MARKUP in reader.search(MARKUP).texts(".found a")


def test_the_page_names_its_licences(read, small_page):
    about = read(small_page).click("footer a").text
    assert "vis-network" in about
    assert "Permission is hereby granted" in about


def test_a_notebook_shows_the_graph_and_its_drawings(read, small, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        f"<meta charset=utf-8>{small._repr_html_()}{small.draw(topic=2)._repr_html_()}", "utf-8"
    )
    whole, thread = (read(notebook).page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
    whole.locator("nav a:text-is('Resolvers')").click()
    whole.locator("th button:text('Person')").click()
    whole.locator("td a:text('mquenne')").click()
    assert whole.locator(".heading:has(.crumb) h1").text_content() == "mquenne"
    assert thread.locator("h1").text_content() == "Validation runs out of memory"
