"""The search: sentences, pasted errors and tracebacks."""

import pytest

from graphkit.analysis.errors.stored import error_reader
from tests.support import build, post, topic

MATCHES = """async (texts) => {
    const found = [];
    const ids = (view) => [...document.querySelectorAll(`.results a[href^='#/${view}/']`)]
        .map((link) => link.hash.split("/")[2]);
    for (const text of texts) {
        await new Promise((done) => {
            addEventListener("hashchange", done, { once: true });
            location.hash = `#/search?q=${encodeURIComponent(text)}`;
        });
        for (const start = Date.now(); document.querySelector("main[aria-busy=true]"); ) {
            if (Date.now() - start > 30_000) throw new Error(`No answer to ${text}`);
            await new Promise((done) => setTimeout(done));
        }
        found.push({ errors: ids("errors"), topics: ids("threads").map(Number) });
    }
    return found;
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
TRACEBACK = """Traceback (most recent call last):
  File "plot.py", line 1, in <module>
    feed(paper)
  File "plot.py", line 3, in feed
{}"""


@pytest.fixture(scope="module")
def plotters(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plotters")
    fix = post("bo", "Tighten the grub screw on the pulley.", accepted_answer=True)
    return build(
        folder,
        topic(1, "Crooked lines", post("ada", "The carriage wobbled while it was drawing circles."), fix),
        topic(
            2, "Paper feed", post("cy", "<pre><code>OSError: tray 4 holds no sheet of that size</code></pre>")
        ),
        topic(3, "Circles", post("di", "How do I call setPenColour?"), post("bo", "Which firmware is it?")),
        topic(4, "绘图仪无法启动", post("eve", "打开电源之后没有反应")),
    ).export(folder)


def matches(reader, *texts):
    return reader.page.evaluate(MATCHES, list(texts))


def test_any_form_of_a_word_finds_titles_questions_and_fixes(read, plotters):
    expected = {
        "my carriages wobble when I draw": [1],
        "tightening pulleys": [1],
        "circle": [3, 1],  # A title counts for most.
        "pen colours": [3],
        "croo": [1],
        "无法启动": [4],
        "2": [2],
        "firmware": [],  # A reply that fixes nothing.
        "the of and": [],
    }
    found = matches(read(plotters), *expected)
    assert dict(zip(expected, (each["topics"] for each in found), strict=True)) == expected


def test_a_pasted_traceback_keeps_its_lines_and_is_found_by_its_error_alone(read, plotters):
    reader = read(plotters)
    for error, titles in {
        "OSError: tray 12 holds no sheet of that size": ["Paper feed"],
        "OSError: the carriage is locked by another program": [],
    }.items():
        reader.page.fill("#search", "")
        reader.page.evaluate(PASTE, TRACEBACK.format(error))
        assert reader.settle().texts(".results a[href^='#/threads']") == titles
        assert len(reader.texts(".results a[href^='#/errors']")) == len(titles)
    reader.page.reload()
    assert reader.settle().page.input_value("#search").count("⏎") == 4


def test_sentences_find_their_topics_on_a_real_forum(read, urho3d_page):
    sentences = "editor crashes when I open a scene", "my character falls through the floor"
    crashes, falls = matches(read(urho3d_page), *sentences)
    assert {293, 373, 2318, 3122} <= set(crashes["topics"])
    assert 1688 in falls["topics"]


def test_a_pasted_error_finds_what_python_finds(read, urho3d, urho3d_page):
    lines = urho3d.table("REPORTS")["line"].drop_duplicates().sample(200, random_state=1).tolist()
    pasted = [f"It ran well until today. Now it stops here:\n{line}" for line in lines]
    expected, found = map(error_reader(urho3d.tables), pasted), matches(read(urho3d_page), *pasted)
    firsts = [(each["errors"][:1], ids) for each, ids in zip(found, expected, strict=True) if ids]
    assert len(firsts) > 150
    assert sum(bool(set(first) & set(ids)) for first, ids in firsts) >= 0.95 * len(firsts)


def test_an_unknown_error_finds_no_other(read, urho3d, urho3d_page):
    unknown = [
        "ValueError: could not convert string to float: 'n/a'",
        "CMake Error: Could not find a package configuration file provided by Quillnet",
        "psycopg2.OperationalError: could not translate host name to address",
        "RuntimeError: CUDA error: an illegal memory access was encountered",
        "main.cpp:373: undefined reference to `Quill::Nib::seat()'",
        TRACEBACK.replace("line 3", "line 1688").format("KeyError: 'nib'"),
    ]
    assert not any(map(error_reader(urho3d.tables), unknown))
    assert matches(read(urho3d_page), *unknown) == [{"errors": [], "topics": []}] * len(unknown)
