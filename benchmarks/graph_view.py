"""Measure the Graph view of a graph's page in Chromium, as it opens and with 1,500 nodes on show.

    python benchmarks/graph_view.py forum.graph

The crowd is the busiest person's topics, askers and posts. Each row gives the time on the clock and the
processor time of the page's main thread, which other programs disturb less. Exits 1 if the latter misses a
target.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

import graphkit

NODES, MOVES = 1_500, 30
OPENING, STEP, FRAME = 3_000, 1_000, 33  # Targets, in milliseconds.

FRAMED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
READY = f"""async () => {{
    do await {FRAMED}; while (document.querySelector("[aria-busy=true]"));
    await {FRAMED};
}}"""

Action = tuple[str, int, int, Callable[[], object]]  # Its name, target, number of frames, and the deed.


def on_show(page: Page) -> int:
    return sum(int(text.replace(",", "")) for text in page.locator(".kinds small").all_text_contents())


def actions(page: Page, address: str) -> Iterator[Action]:
    def press(selector: str) -> None:
        page.evaluate("(selector) => document.querySelector(selector).click()", selector)

    def frames(each: Callable[[int], object]) -> None:
        for move in range(MOVES):
            each(move)
            page.evaluate(FRAMED)

    def dragged(x: float, y: float) -> None:
        page.mouse.move(x, y)
        page.mouse.down()
        frames(lambda move: page.mouse.move(x + 12 + 3 * move, y + move))

    yield "open the page on it", OPENING, 1, lambda: page.goto(address)
    while on_show(page) < NODES:
        offers = page.locator("button[name$='.100']")
        if not offers.count():
            sys.exit(f"This forum's busiest person has fewer than {NODES:,} neighbours.")
        offers.nth(on_show(page) // 100 % offers.count()).dispatch_event("click")
    print(f"{on_show(page):,} nodes on show")
    yield "add 10 more", STEP, 1, lambda: press("button[name$='.10']")
    yield "undo", STEP, 1, lambda: press("button[name=undo]")
    subject = address.rpartition("/")[2]
    address = page.url.replace("steps=", f"steps=pin*{subject}*0*0+") + "&camera=0*0*0.4"  # In the middle.
    page.goto("about:blank")  # A new document starts the processor's clock anew.
    yield "restore from the address", OPENING, 1, lambda: page.goto(address)
    box = page.locator(".map").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    yield "drag a node, a frame", FRAME, MOVES, lambda: dragged(*middle)
    yield "pin it", STEP, 1, page.mouse.up
    yield "fit", STEP, 1, lambda: press("button[name=fit]")
    yield "pan, a frame", FRAME, MOVES, lambda: dragged(box["x"] + 4, box["y"] + 4)
    page.mouse.up()
    page.mouse.move(*middle)
    yield "zoom, a frame", FRAME, MOVES, lambda: frames(lambda move: page.mouse.wheel(0, 100 * (-1) ** move))
    yield "select", STEP, 1, lambda: page.press(".map", "ArrowRight")
    yield "find", STEP, 1, lambda: page.fill(".finder input", "error")
    yield "tidy", OPENING, 1, lambda: press("button[name=tidy]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path, help="a graph folder")
    parser.add_argument("--page", type=Path, help="its page, if that is already written")
    parser.add_argument("--browser", default=shutil.which("chromium"), help="the path of Chromium or Chrome")
    arguments = parser.parse_args()
    graph, is_missed = graphkit.load(arguments.graph), False
    busiest = graph.table("User").nlargest(1, "posts")["username"].item()

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = (
            f"{(arguments.page or graph.export(folder)).resolve().as_uri()}#/graph/User:{quote(busiest)}"
        )
        browser = playwright.chromium.launch(executable_path=arguments.browser)
        page = browser.new_page(offline=True, viewport={"width": 1360, "height": 900})
        page.set_default_timeout(120_000)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def clocks() -> tuple[float, float]:
            metrics = {
                each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]
            }
            return time.perf_counter(), metrics["ThreadTime"]

        for name, target, count, deed in actions(page, address):
            before = clocks()
            deed()
            page.evaluate(READY)
            wall, busy = (1000 * (end - start) / count for start, end in zip(before, clocks(), strict=True))
            print(f"{name:26}{wall:7.0f} ms{busy:7.0f} ms of processor  (target {target})", flush=True)
            is_missed |= busy > target
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
