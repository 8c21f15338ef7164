"""The Graph view, the cluster map and the help network as a reader handles them, in Chromium."""

import base64
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.explorer.browser import PHONE
from tests.forums import MARKUP, MARKUP_NAME

DRAWINGS = ["graph", "clusters?show=all", "resolvers"]
COLOURS = """async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return [image.width, [...new Set(pixels)]];
}"""


@pytest.fixture(params=["sample", "urho3d"])
def page(request):
    return request.getfixturevalue(f"{request.param}_page")


def kinds(reader):
    return {key.partition(":")[0] for key in reader.nodes}


def places(reader):
    return {key: (node["x"], node["y"]) for key, node in reader.nodes.items()}


def address(reader):
    return "#" + reader.page.url.partition("#")[2]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def test_a_topic_opens_with_its_posts_people_errors_and_links(read, small_page):
    reader = read(small_page, "#/threads/3").click("a:text('Show in the graph')")
    assert kinds(reader) >= {"Topic", "Post", "User", "Error", "Link"}
    assert reader.edges.keys() >= {
        ("User:bryony", "POSTED", "Post:3.1"),
        ("Post:3.1", "IN_TOPIC", "Topic:3"),
        ("Post:3.2", "REPLY_TO", "Post:3.1"),
        ("Post:3.2", "LINKS_TO", "Link:https://code.example/ansel_ward/loop"),
    }


def test_every_kind_of_view_leads_to_a_readable_graph(read, page):
    reader = read(page)
    for view in ("families", "errors", "clusters", "resolvers", "threads"):
        title = reader.visit(view).click("td.main a").title
        reader.click("a:text('Show in the graph')")
        assert reader.texts(".panel h2") == [title]
        assert 2 < len(reader.nodes) <= 30
        assert len(reader.edges) < 2 * len(reader.nodes)


@pytest.mark.parametrize("width", [360, 800, 1360])
def test_a_drawing_opens_with_every_node_labelled_and_no_word_covered(read, page, width):
    reader = read(page, viewport={"width": width, "height": 900})
    for view in DRAWINGS:
        words = reader.visit(view).words
        labels = [word for word in words if not word["text"].isdigit()]
        assert len(labels) >= len(reader.nodes) > 4
        assert not any(overlap(a["box"], b["box"]) for a, b in combinations(words, 2))
        assert reader.page.evaluate("document.documentElement.scrollWidth") == width


def test_selecting_shows_details_and_ties_without_leaving(read, small_page):
    reader = read(small_page, "#/graph/Topic:1").click_node("Post:1.3")
    assert reader.title == "Graph"
    assert reader.texts(".panel .written") == ["Halve the batch size."]
    assert reader.texts(".panel .chip") == ["Accepted solution"]
    assert "is solved by (accepted)" in [word["text"] for word in reader.words]
    helped = ("User:mquenne", "HELPED", "User:ansel_ward")
    assert helped not in reader.edges
    assert helped in reader.click_node("User:mquenne").edges
    assert reader.click_node("Post:1.3").click(".own-view").texts(".post[aria-current] .written") == [
        "Halve the batch size."
    ]


@pytest.mark.parametrize("view", DRAWINGS)
def test_zoom_pan_drag_pin_and_fit_outlast_a_reload(read, page, view):
    reader = read(page, f"#/{view}", viewport={"width": 1360, "height": 1000})
    mouse, corner = reader.page.mouse, reader.page.locator(".map").bounding_box()
    first, second, *_ = reader.nodes

    def drag(start, right, down):
        mouse.move(corner["x"] + start["x"], corner["y"] + start["y"])
        mouse.down()
        mouse.move(corner["x"] + start["x"] + right, corner["y"] + start["y"] + down, steps=8)
        mouse.up()
        return reader.settle()

    def gap():
        return abs(complex(*reader.position(first).values()) - complex(*reader.position(second).values()))

    opening, at, apart = places(reader), reader.position(first), gap()
    assert drag({"x": 6, "y": 6}, 80, 0).position(first)["x"] > at["x"] + 40
    reader.page.click(".map", position={"x": 6, "y": 6})
    reader.page.wait_for_url("**/*camera=*")
    scale = address(reader).rpartition("*")[2]
    mouse.wheel(0, -100)
    reader.page.wait_for_url(lambda url: url.rpartition("*")[2] != scale)
    assert reader.settle() and gap() > 1.05 * apart
    assert reader.click("button:text('Fit')").position(first) == pytest.approx(at, abs=1)

    moved = places(drag(at, 0, 64 if at["y"] < 300 else -64))
    assert [key for key in opening if moved[key] != opening[key]] == [first]
    tidied = places(reader.click("button:text('Tidy')"))
    assert tidied[first] == moved[first]
    assert tidied != moved

    reader.click("[aria-label='Zoom in']").page.wait_for_url("**/*camera=*")
    seen = reader.position(second)
    reader.page.reload()
    assert places(reader.settle()) == tidied
    assert reader.position(second) == pytest.approx(seen, abs=2)


def test_the_wheel_scrolls_past_a_map_that_was_not_clicked(read, sample_page):
    reader = read(sample_page, "#/clusters")
    reader.page.hover(".map")
    reader.page.mouse.wheel(0, 200)
    expect(reader.page.locator("h1")).not_to_be_in_viewport()


def test_a_hub_opens_a_batch_at_a_time_and_every_step_can_be_undone(read, urho3d, urho3d_page):
    best = urho3d.table("User").nsmallest(1, "rank").iloc[0]
    reader = read(urho3d_page, f"#/graph/User:{best['username'].upper()}")
    row = ".neighbours li:has-text('Topics they replied in')"
    assert reader.texts(f"{row} small")[0].endswith(f" of {best['topics_answered']:,}")
    scenes = [places(reader)]
    for button, added in (("+10", 10), ("+100", 100)):
        scenes.append(places(reader.click(f"{row} button:text-is('{button}')")))
        assert scenes[-2].items() < scenes[-1].items()  # Nothing that was there has moved.
        assert [key[:6] for key in scenes[-1].keys() - scenes[-2].keys()] == ["Topic:"] * added
    scenes.append(places(reader.click("button:text('Dismiss')")))
    assert scenes[-2].keys() - scenes[-1].keys() == {f"User:{best['username']}"}

    elsewhere = read(urho3d_page, address(reader), **PHONE)
    for scene in reversed(scenes):
        assert places(elsewhere) == scene
        elsewhere.page.press(".map", "u")
    assert elsewhere.page.is_disabled("button:text('Undo')")


def test_collapse_takes_back_what_a_node_brought_in(read, urho3d_page):
    reader = read(urho3d_page, "#/graph/Topic:1780")
    opening = reader.nodes.keys()
    cluster = next(key for key in opening if key.startswith("Cluster:"))
    assert len(reader.click_node(cluster, times=2).nodes) == len(opening) + 10
    assert reader.click("button:text('Collapse')").nodes.keys() == opening


def test_find_and_the_path_between_two(read, small_page):
    reader = read(small_page, "#/graph/Topic:5").find_node("2#2")
    assert "no_grad" in reader.texts(".panel .written")[0]
    reader.find_node("@BRYONY").click("button:text('Path to…')").find_node("import of quillnet")
    stops = reader.texts(".route button")
    assert (stops[0], stops[-1]) == ("bryony", "Import of quillnet fails")
    assert len(stops) == 3
    reader.page.reload()
    assert reader.settle().texts(".route button") == stops
    reader.page.fill(".finder input", "1 nothing")
    assert reader.texts(".matches li") == ["Nothing here has that name."]


def test_the_legend_hides_a_kind_and_a_path_avoids_it(read, small_page):
    reader = read(small_page, "#/graph/Topic:3")
    opening = reader.nodes.keys()
    assert reader.click(".kinds button:has-text('Posts')").nodes.keys() == {
        key for key in opening if not key.startswith("Post:")
    }
    reader.page.reload()
    assert "Post" not in kinds(reader.settle())
    reader.click("button:text('Path to…')").find_node("code.example")
    assert reader.texts(".hint")[0].startswith("No path")
    assert reader.click(".kinds button:has-text('Posts')").nodes.keys() == opening


def test_the_picture_is_saved_with_its_background(read, sample_page):
    reader = read(sample_page, "#/graph", color_scheme="dark")
    with reader.page.expect_download() as saved:
        reader.click("button:text('Save PNG')")
    width, colours = reader.page.evaluate(COLOURS, base64.b64encode(saved.value.path().read_bytes()).decode())
    assert saved.value.suggested_filename == "graph.png"
    assert width == pytest.approx(reader.page.locator(".map").bounding_box()["width"], abs=1)
    assert colours[0] == 0xFF231C18  # The card's, as alpha, blue, green and red.
    assert 0xFFF08AA5 in colours  # A person's.


def test_the_keyboard_does_it_all(read, page):
    reader = read(page, "#/graph")

    def press(*keys):
        for key in keys:
            reader.page.keyboard.press(key)
        return reader.settle()

    opening, subject = reader.nodes.keys(), reader.texts(".panel")  # A family and its error may share a name.
    press(*["Tab"] * 7)
    expect(reader.page.locator(".map")).to_be_focused()
    assert press("ArrowRight").texts(".panel") != subject
    assert "Unpin" in press("p").texts(".panel button")
    assert len(press("Delete").nodes) == len(opening) - 1
    assert press("Control+z").nodes.keys() == opening

    person = next(key for key in opening if key.startswith("User:"))
    press("s", *person.removeprefix("User:"), "Enter", "Enter")
    assert reader.nodes.keys() > opening
    assert reader.texts(".explorer [role=status]") == [f"{len(reader.nodes)} nodes on show."]
    at = reader.position(person)
    assert press("Shift+ArrowRight").position(person)["x"] == pytest.approx(at["x"] - 60, abs=1)
    assert press("Escape").texts(".panel h2") == [f"{len(reader.nodes)} nodes on show"]


def test_a_tap_on_a_phone_shows_the_details_in_sight(read, page):
    reader = read(page, "#/graph", has_touch=True, **PHONE)
    person = next(key for key in reader.nodes if key.startswith("User:"))
    with reader.clock_stopped():
        reader.page.tap(".map", position=reader.position(person))
        expect(reader.page.locator(".panel h2")).to_have_text(person.removeprefix("User:"))
    expect(reader.page.locator(".panel h2")).to_be_in_viewport()
    before = len(reader.nodes)
    reader.page.locator(".neighbours button").first.tap()
    expect(reader.page.locator("button:text('Undo')")).to_be_enabled()
    assert len(reader.settle().nodes) > before


def test_the_map_reaches_every_cluster_and_opens_to_families_and_topics(read, urho3d, urho3d_page):
    reader = read(urho3d_page, "#/clusters")
    while reader.page.locator("button[name=more]").count():
        reader.click("button[name=more]")
    clusters = {key for key in reader.nodes if key.startswith("Cluster:")}
    assert clusters == {f"Cluster:{id}" for id in urho3d.table("Cluster")["id"]}

    families, members = urho3d.table("Family"), urho3d.table("IN_FAMILY")
    largest = families.nlargest(1, "topics").iloc[0]
    theirs = {f"Family:{id}" for id in families.loc[families["cluster_id"] == largest["cluster_id"], "id"]}
    opened = reader.click_node(f"Cluster:{largest['cluster_id']}", times=2).nodes.keys()
    shown = {key for key in opened if key.startswith("Family:")}
    assert shown <= theirs
    assert len(shown) == min(10, len(theirs))
    family = min(shown)
    topics = reader.click_node(family, times=2).nodes.keys() - opened
    assert (
        set()
        < topics
        <= {f"Topic:{id}" for id in members.loc[members["target"] == int(family[7:]), "source"]}
    )


def test_an_address_that_makes_no_sense_does_no_harm(read, small_page):
    opening = places(read(small_page, "#/graph/Topic:1"))
    steps = "open*Topic:99*X*1+constructor*Topic:1+pin*Topic:1*a+open*Topic:1+path*Topic:1*Nope+more+%25"
    reader = read(small_page, f"#/graph/Topic:1?steps={steps}&camera=a*b&node=x&hide=y&frame=z")
    assert places(reader) == opening
    assert reader.visit("graph/Topic:99").title == "Not on this page"


def test_a_focused_page_opens_on_its_subject_and_says_what_it_lacks(read, small, tmp_path):
    reader = read(small.export(tmp_path, topic=3), "#/graph")
    assert "Only what this page holds" in reader.text
    assert "not on this page" in reader.find_node("validation").texts(".panel")[0]


def test_forum_text_stays_text_in_the_graph(read, hostile, tmp_path):
    reader = read(hostile.export(tmp_path), "#/graph/Topic:1")
    assert reader.texts(".panel h2") == [MARKUP]
    for key in reader.nodes:
        reader.tip_of(key)
        assert reader.click_node(key).page.locator("img, main script").count() == 0
    grown = reader.find_node(MARKUP_NAME).click(".neighbours button").nodes.keys()
    reader.page.reload()
    assert reader.settle().nodes.keys() == grown
    assert reader.texts(".panel h2") == [MARKUP_NAME]


def test_back_restores_a_map_with_the_place_in_the_table_below_it(read, urho3d_page):
    reader = (
        read(urho3d_page, "#/clusters?show=all").click("button[name=more]").click(".scroller + div .more")
    )
    drawn, rows, last = places(reader), reader.texts("td.main"), reader.page.locator("td.main a").last
    last.scroll_into_view_if_needed()
    scrolled = reader.page.evaluate("scrollY")
    last.click()
    reader.settle().page.go_back()
    assert reader.settle().page.evaluate("scrollY") == scrolled > 0
    assert (places(reader), reader.texts("td.main")) == (drawn, rows)
