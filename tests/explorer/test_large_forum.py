"""The page of the largest real forum, which has no marks and strains every limit."""

import re

import pytest

import graphkit
from tests.support import shared


@pytest.fixture(scope="module")
def slicer(tmp_path_factory):
    return graphkit.build(shared("data/slicer.jsonl.xz"), graph=tmp_path_factory.mktemp("slicer") / "g.graph")


@pytest.fixture(scope="module")
def slicer_page(slicer):
    return slicer.export(slicer.path.parent)


def test_it_fits_in_a_page_with_all_of_its_graph(read, slicer, slicer_page):
    best = slicer.table("User").nsmallest(1, "rank").iloc[0]
    assert slicer_page.stat().st_size <= 25_000_000
    reader = read(slicer_page, f"#/graph/User:{best['username']}")
    assert "Only what this page holds" not in reader.text
    row, opening = ".neighbours li:has(span:text('Posts'))", len(reader.nodes)
    assert reader.texts(f"{row} small")[0].endswith(f" of {best['posts']:,}")
    assert opening <= 30
    assert len(reader.click(f"{row} button:text-is('+100')").nodes) > opening + 100
    assert len(reader.visit("clusters").nodes) <= 30


def test_every_view_opens(read, slicer_page):
    stops = [(stop.title, stop.text) for stop in read(slicer_page).tour()]
    assert len({title for title, _ in stops}) > 10
    assert [title for title, text in stops if "[object " in text or "NaN%" in text] == []


def test_a_year_has_the_figures_of_its_view(read, slicer, slicer_page):
    stats = slicer.stats(since=2021, until=2021)
    figures = read(slicer_page, "#/?since=2021&until=2021").texts(".figures .value")
    assert [int(re.sub(r"\D", "", text)) for text in figures[:2]] == [stats["topics"], stats["requests"]]
    assert figures[3] == f"{stats['resolved_share']:.0%}"


def test_the_longest_code_of_any_fix_is_whole(read, slicer, slicer_page):
    posts = slicer.table("Post")
    fixes = posts[posts["id"].isin(slicer.table("SOLVED_BY")["target"])]
    topic_id, number = fixes.loc[fixes["code"].str.len().idxmax(), ["topic_id", "post_number"]]
    blocks = slicer.thread(int(topic_id)).set_index("post_number")["blocks"][number]
    shown = read(slicer_page, f"#/threads/{topic_id}?post={number}").text
    assert {block["text"] in shown for block in blocks if block["kind"] == "code"} == {True}


def test_a_sentence_finds_its_topics(read, slicer_page):
    found = read(slicer_page).search("green stripes all over the window").page
    links = found.eval_on_selector_all("main a", "(links) => links.slice(0, 10).map((a) => a.hash)")
    assert {"#/threads/16914", "#/threads/17232"} & set(links)
