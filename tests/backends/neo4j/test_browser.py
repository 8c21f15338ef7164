"""Neo4j Browser in a real Chromium. Set SCREENSHOTS to a folder to save the picture for the docs."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from graphkit.backends import neo4j
from tests.support import chromium

PATIENCE = 120_000
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
def page(server, pushed):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=[ONLY_LOOPBACK])
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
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


def test_sign_in_load_the_favourites_and_draw_one(page, server, pushed, cli, tmp_path):
    attempts = []
    page.on("requestfailed", attempts.append)
    page.goto(server.browser_url)
    page.get_by_test_id("username").fill(server.username)
    page.get_by_test_id("password").fill(server.login().password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected as user").wait_for()

    page.get_by_test_id("activeEditor").click()
    page.keyboard.insert_text(":config autoComplete: false")
    page.get_by_test_id("editor-Run").click()

    assert cli("neo4j", "favourites", "--out", tmp_path).exit_code == 0
    drop(page, tmp_path / "graphkit.grass")
    drop(page, tmp_path / "graphkit-favourites.zip")
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("graphkit", exact=True).click()
    for query in neo4j.queries().values():
        page.get_by_text(query.answers, exact=True).wait_for()

    page.get_by_text(neo4j.queries()["error-fixes"].answers, exact=True).click()
    page.get_by_test_id("editor-Run").click()
    paths = neo4j.query("error-fixes")[["report", "solution", "solver"]].to_numpy().ravel()
    nodes = {(node["kind"], node["id"]) for path in paths for node in path[::2]}
    expect(page.locator("g.node")).to_have_count(len(nodes), timeout=PATIENCE)
    expect(page.locator("g.node circle[fill='#D55E00']")).to_have_count(
        1
    )  # The error, in the style's colour.
    assert [r.url for r in attempts if r.failure == "net::ERR_NAME_NOT_RESOLVED"] == []

    if folder := os.environ.get("SCREENSHOTS"):
        page.get_by_test_id("frame").first.get_by_title("Fullscreen").click()
        page.wait_for_timeout(5_000)  # The layout settles.
        page.get_by_label("zoom-to-fit").click()
        page.wait_for_timeout(1_000)
        page.screenshot(path=Path(folder, "neo4j-browser.png"))
