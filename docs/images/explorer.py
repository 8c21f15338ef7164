"""Take the pictures of the explorer in this folder, from the fictional sample. Needs Chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import graphkit
from graphkit.sample import SAMPLE


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        graph = graphkit.build(SAMPLE, graph=Path(folder) / "forum.graph")
        address = graph.export(folder).as_uri()
        topics = graph.tables.frame("Topic")
        thread = topics[topics["status"] == "inferred"].nlargest(1, "posts")["id"].item()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, view, theme, height in (
            ("explorer", "overview", "light", 1100),
            ("family", f"families/{graph.fixes()['family_id'][0]}", "light", 752),
            ("graph", "graph", "light", 932),
            ("clusters", "clusters", "light", 990),
            ("resolvers", "resolvers", "dark", 905),
            ("thread", f"threads/{thread}", "light", 1120),
        ):
            size = {"width": 1300, "height": height}
            page = browser.new_page(viewport=size, color_scheme=theme, device_scale_factor=1.5)
            page.goto(f"{address}#/{view}")
            page.wait_for_selector("body:not(:has([aria-busy=true]))")
            page.wait_for_timeout(500)
            page.screenshot(path=Path(__file__).with_name(f"{name}.png"))


if __name__ == "__main__":
    main()
