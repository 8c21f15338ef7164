"""Neo4j Browser in a real Chromium. Set SCREENSHOTS to a folder to save the picture for the docs."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from graphkit.backends import neo4j
from graphkit.backends.neo4j.library import ONLY_RESULTS
from tests.support import chromium

PATIENCE = 120_000
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
def page(server, pushed):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=[ONLY_LOOPBACK])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(PATIENCE)
        yield page
        browser.close()


def drop(page, file):
    transfer = page.evaluate_handle(
        """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [file.name, list(file.read_bytes())],
    )
    for event in ("dragenter", "dragover", "drop"):
        page.get_by_test_id("main").dispatch_event(event, {"dataTransfer": transfer})


def run_favourite(page, name):
    """Run it, and return its frame."""
    page.get_by_text(name, exact=True).first.click()
    page.get_by_test_id("editor-Run").click()
    return page.get_by_test_id("frame").filter(has_text=f"// {name} ").first


def test_sign_in_load_the_favourites_and_draw_them(page, server, pushed, cli, tmp_path):
    attempts = []
    page.on("requestfailed", attempts.append)
    page.goto(server.browser_url)
    page.get_by_test_id("username").fill(server.username)
    page.get_by_test_id("password").fill(server.login().password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected as user").wait_for()

    assert ONLY_RESULTS in cli("neo4j", "favourites", "--out", tmp_path).stderr
    drop(page, tmp_path / "graphkit.grass")
    drop(page, tmp_path / "graphkit-favourites.zip")
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("graphkit", exact=True).click()
    for name in neo4j.queries():
        page.get_by_text(name, exact=True).wait_for()
    run_favourite(page, "(run this once)")

    for name in ("error-fixes", "thread-tree"):
        frame, network = run_favourite(page, name), neo4j.query_network(name)
        expect(frame.locator("g.node")).to_have_count(len(network), timeout=PATIENCE)
        expect(frame.locator("g.relationship")).to_have_count(network.number_of_edges())
    topic = next(node for node in network.nodes.values() if node["kind"] == "Topic")
    for caption in (topic["title"].split()[0], f"#1 {topic['asker']} question"):
        expect(frame.locator("g.node").filter(has_text=spaced(caption))).not_to_have_count(0)
    expect(frame.locator("g.relationship").filter(has_text="accepted fix")).to_have_count(1)
    assert [r.url for r in attempts if r.failure == "net::ERR_NAME_NOT_RESOLVED"] == []

    if folder := os.environ.get("SCREENSHOTS"):
        frame.get_by_title("Collapse the node properties display").click()
        page.wait_for_timeout(5_000)  # The layout settles.
        frame.get_by_label("zoom-to-fit").click()
        page.wait_for_timeout(1_000)
        page.screenshot(path=Path(folder, "neo4j-browser.png"))


def spaced(words):
    """Browser breaks a caption into lines, with no space between them."""
    return re.compile(r"\s*".join(map(re.escape, words.split())))
