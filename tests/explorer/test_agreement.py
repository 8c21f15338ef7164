"""On a real forum, the page says what the command line does."""

import json
import re

import pytest
from playwright.sync_api import expect

from graphkit.model.schema import OUTCOMES

KINDS = ["accepted", "inferred", "unconfirmed"]
ROWS = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"


@pytest.fixture
def reader(read, urho3d_page):
    return read(urho3d_page)


def numbers(texts):
    return [int(re.sub(r"\D", "", text)) for text in texts]


def linked(reader, selector):
    """The ids that these links lead to."""
    hashes = reader.page.eval_on_selector_all(selector, "(links) => links.map((a) => a.hash)")
    return [re.split("[/?]", address)[2] for address in hashes]


@pytest.mark.parametrize("filters", [{}, {"since": 2018, "until": 2018}], ids=["whole", "view"])
def test_the_overview_has_the_figures_of_stats(read, cli, urho3d, urho3d_page, tmp_path, filters):
    options = [word for name, value in filters.items() for word in (f"--{name}", value)]
    stats = json.loads(cli("stats", "--graph", urho3d.path, "--format", "json", *options).stdout)
    reader = read(urho3d.export(tmp_path, **filters) if filters else urho3d_page)
    figures = reader.texts(".figures .value")
    assert numbers(figures[:2]) == [stats["topics"], stats["requests"]]
    assert figures[2:4] == [f"{stats['solved_share']:.0%}", f"{stats['resolved_share']:.0%}"]
    assert numbers(figures[-1:]) == [len(urho3d.where(**filters).resolvers())]
    counts = reader.page.eval_on_selector_all(".ending b", "(all) => all.map((b) => b.firstChild.data)")
    accepted, confirmed, *others = numbers(counts)
    assert [accepted + confirmed, *others] == [stats[f"outcome_{outcome}"] for outcome in OUTCOMES]


def test_lists_have_the_rows_of_their_reports(reader, urho3d):
    queue = urho3d.queue()["topic_id"].astype(str).tolist()[:4]
    assert linked(reader, ".card:has(h2:text-is('Waiting for a helper')) .gap > :first-child > a") == queue
    reports = {
        "errors": urho3d.errors(),
        "families": urho3d.families(),
        "clusters?show=all": urho3d.clusters(all=True),
    }
    for view, report in reports.items():
        rows = reader.visit(view).page.eval_on_selector_all("tbody tr", ROWS)
        assert linked(reader, "td.main a") == report["id"].astype(str).tolist()[:25]
        assert [numbers([row[1], *row[-6:-3]]) for row in rows] == report[["topics", *KINDS]][
            :25
        ].values.tolist()
    rows = reader.visit("resolvers").page.eval_on_selector_all("tbody tr", ROWS)
    resolvers = urho3d.resolvers()[:16]
    assert reader.texts("td.main a") == resolvers["username"].tolist()
    assert [numbers(row[2:]) for row in rows] == resolvers[KINDS].values.tolist()


def test_see_the_fix_opens_at_the_fix(reader):
    reader.visit("overview?gaps=solved_elsewhere").click("a:text-is('See the fix')")
    expect(
        reader.page.locator(".post:is(.accepted, .inferred, .unconfirmed)[aria-current]")
    ).to_be_in_viewport()


def test_a_request_shows_its_likely_fix(reader, urho3d):
    gap = urho3d.gaps().query("kind == 'solved_elsewhere'").iloc[0]
    assert f"{gap['chance']:.0%} likely to help" in reader.visit(f"threads/{gap['topic_id']}").text
    assert numbers(linked(reader, ".likely a")) == [gap["fix_topic_id"]]


def test_a_group_is_mostly_in_a_cluster_only_if_most_of_its_topics_are(reader, urho3d):
    clusters, claims = urho3d.topics().set_index("topic_id")["cluster_id"], set()
    for error in urho3d.errors()[:12].itertuples():
        is_most = 2 * max(clusters[error.topic_ids].value_counts(), default=0) > error.topics
        assert ("Mostly in" in reader.visit(f"errors/{error.id}").text) == is_most
        claims.add(is_most)
    assert claims == {True, False}


def test_a_focused_page_never_denies_what_it_leaves_out(read, urho3d, tmp_path):
    reader = read(urho3d.export(tmp_path, topic=1780)).click(".heading a[href^='#/clusters']")
    assert not re.search("^0 topics with an error", reader.texts(".heading p")[0].split(" · ")[-1])
    assert not re.search("None of its topics|No topic gives", reader.text)
    assert "Not on this page." in reader.text


def test_a_family_shows_the_rows_of_fixes(reader, urho3d):
    family = int(urho3d.families()["id"][0])
    fixes = urho3d.fixes(family=family)[:3]
    reader.visit(f"families/{family}")
    assert numbers(linked(reader, ".remedy > p a[href^='#/threads']")) == fixes["topic_id"].tolist() != []
    code = [block["text"] for blocks in fixes["blocks"] for block in blocks if block["kind"] == "code"]
    assert reader.texts(".remedy pre") == code


def test_a_group_shows_its_stored_best_fixes_and_its_resolvers(reader, urho3d):
    cluster, error = urho3d.table("Cluster").iloc[0], urho3d.errors().iloc[0]
    reader.visit(f"clusters/{cluster['id']}")
    assert numbers(linked(reader, ".fixes > li > a")) == cluster["best_fix_topic_ids"]
    reader.visit(f"errors/{error['id']}")
    shown = reader.card("Resolvers of its topics, by score").locator(".tally a").all_text_contents()
    assert shown[:3] == urho3d.resolvers(error=error["id"])["username"].tolist()[:3]


def test_a_thread_has_every_post_and_all_its_code(reader, urho3d):
    for topic_id in (2950, 2678):
        thread = urho3d.thread(topic_id)
        code = [block["text"] for blocks in thread["blocks"] for block in blocks if block["kind"] == "code"]
        assert reader.visit(f"threads/{topic_id}").texts(".code pre") == code
        assert len(list(filter(None, reader.texts(".written")))) == len(thread)


def test_topics_link_to_their_stored_addresses(reader, urho3d):
    stored = urho3d.table("Topic").set_index("id")["url"]
    reader.visit("threads").click("button.more")
    shown = reader.page.eval_on_selector_all("td.main a.out", "(links) => links.map((a) => a.href)")
    assert shown == [stored[int(id)] for id in linked(reader, "td.main a:not(.out)")]
    assert len(shown) > 50
