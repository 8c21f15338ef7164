"""The study's notebook, run by a real Jupyter kernel, with its network opened in Chromium."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.support import ROOT


@pytest.fixture(scope="module")
def outputs():
    notebook = nbformat.read(ROOT / "docs/study.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT / "docs"}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def shown(outputs, kind):
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]


def test_it_gives_the_table_the_figure_and_the_accuracy_of_the_page(outputs):
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert any(
        "CUDA out of memory" in table and "fix_kinds" in table for table in shown(outputs, "text/html")
    )
    assert len(shown(outputs, "image/png")) == 1
    right, cases = map(int, re.search(r"in (\d+) of (\d+) random threads", outputs[-1].text).groups())
    page = (ROOT / "docs/study.md").read_text(encoding="utf-8")
    assert re.search(rf"same outcome +{cases} +{right / cases:.0%}", page)


def test_its_network_is_drawn_inline(outputs, read, tmp_path):
    (network,) = [html for html in shown(outputs, "text/html") if "<iframe" in html]
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{network}", "utf-8")
    canvas = read(tmp_path / "notebook.html").page.frame_locator("iframe").locator("canvas")
    expect(canvas).to_be_visible()
    assert canvas.evaluate("() => nodes.get('Family:105').title").startswith("CUDA out of memory")
