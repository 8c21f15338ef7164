"""Measure the explorer of a graph: its size, and how soon it and each view are ready in Chromium.

    python benchmarks/page.py forum.graph

The baseline, opened in the same run, is pyvis's own page of 1,000 nodes and 2,000 edges with its physics off.
Exits 1 if the page misses a target.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import networkx as nx
from playwright.sync_api import Browser, sync_playwright
from pyvis.network import Network

import graphkit

MEGABYTES, SECONDS_TO_OPEN, SECONDS_A_VIEW = 25, 3, 1
RUNS = 3

# Each resolves to seconds, two frames after the work is done, so that painting counts.
PAINTED = "await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));"
READY = (
    f"while (document.querySelector('[aria-busy=true]')) await new Promise(requestAnimationFrame); {PAINTED}"
)
OPENED = f"async () => {{ {READY} return performance.now() / 1000; }}"
VISITED = f"""async (address) => {{
    const start = performance.now();
    await new Promise((done) => {{ addEventListener("hashchange", done); location.hash = address; }});
    {READY}
    const isHeld = document.querySelector("h1").textContent !== "Not on this page";
    return isHeld ? (performance.now() - start) / 1000 : null;
}}"""


def addresses(graph: graphkit.Graph) -> dict[str, str]:
    """Every view, and the largest thing of each kind."""
    views = {
        view: f"#/{view}" for view in ("families", "errors", "clusters", "resolvers", "threads", "overview")
    }
    for name, address, table, size, key in (
        ("largest family", "#/families/", "Family", "topics", "id"),
        ("largest error", "#/errors/", "Error", "topics", "id"),
        ("largest cluster", "#/clusters/", "Cluster", "topics", "id"),
        ("busiest person", "#/resolvers/", "User", "posts", "username"),
        ("longest thread", "#/threads/", "Topic", "posts", "id"),
        ("first search", "#/search?q=", "Error", "topics", "example"),
    ):
        for largest in graph.tables.frame(table, [size, key]).dropna().nlargest(1, size)[key]:
            views[name] = address + quote(str(largest))
    if now := graph.tables.manifest.now:
        views["first filter"] = f"#/overview?since={now.year - 1}"
    return views


def write_baseline(path: Path) -> Path:
    graph = nx.gnm_random_graph(1_000, 2_000, seed=1, directed=True)
    network = Network(directed=True, cdn_resources="in_line")
    for node, (x, y) in nx.random_layout(graph, seed=1).items():
        network.add_node(node, x=2_000 * float(x), y=2_000 * float(y))
    network.add_edges(graph.edges)
    network.set_options('{"physics": {"enabled": false}, "edges": {"smooth": false}}')
    path.write_text(network.generate_html(), encoding="utf-8")
    return path


def timings(browser: Browser, path: Path, views: dict[str, str]) -> dict[str, float]:
    """The median seconds to open the page in a fresh tab, and then each view that it holds."""
    runs = []
    for _ in range(RUNS):
        with browser.new_page(offline=True, viewport={"width": 1360, "height": 860}) as page:
            page.goto(path.as_uri())
            opened = {"open": page.evaluate(OPENED)}
            runs.append(opened | {name: page.evaluate(VISITED, address) for name, address in views.items()})
    return {
        name: statistics.median(run[name] for run in runs) for name, seconds in runs[0].items() if seconds
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path, help="a graph folder")
    parser.add_argument("--browser", default=shutil.which("chromium"), help="the path of Chromium or Chrome")
    arguments = parser.parse_args()
    graph = graphkit.load(arguments.graph)

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        start = time.perf_counter()
        page = graph.export(folder)
        megabytes = page.stat().st_size / 1e6
        print(f"{megabytes:.1f} MB (target {MEGABYTES}), written in {time.perf_counter() - start:.1f} s")
        browser = playwright.chromium.launch(executable_path=arguments.browser)
        baseline = timings(browser, write_baseline(Path(folder) / "baseline.html"), {})["open"]
        measured = timings(browser, page, addresses(graph))

    targets = dict.fromkeys(measured, SECONDS_A_VIEW) | {"open": SECONDS_TO_OPEN}
    print(f"{'baseline':16}{baseline:6.2f} s")
    for name, seconds in measured.items():
        print(f"{name:16}{seconds:6.2f} s  {seconds / baseline:5.2f} x baseline  (target {targets[name]} s)")
    sys.exit(megabytes > MEGABYTES or any(measured[name] > targets[name] for name in measured))


if __name__ == "__main__":
    main()
