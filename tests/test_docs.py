"""The docs' examples run, their links lead somewhere, and their generated parts are current."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import graphkit
from docs import examples, generate
from graphkit.sample import SAMPLE
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["schema", "commands", "python"])
def test_reference_pages_match_the_code(name):
    assert (ROOT / f"docs/{name}.md").read_text(encoding="utf-8") == generate.rendered(name), (
        "run `make docs`"
    )


@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page):
    assert blocks(page, "console")
    assert page.read_text(encoding="utf-8") == examples.with_output(page), "run `make docs`"


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 5
    assert not result.failed


def test_every_command_shown_in_a_shell_example_exists_with_its_options(cli):
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    examples = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("graphkit ")]
    assert len(examples) > 15
    for words in examples:
        usage = cli(*words[: 2 if words[0] == "neo4j" else 1], "--help")
        assert usage.exit_code == 0, words
        assert all(word in usage.stdout for word in words if word.startswith("--")), words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_a_report_takes_one_module_and_one_line(tmp_path, sample):
    module, line = blocks(ROOT / "docs/architecture.md", "python")
    reports = shutil.copytree(ROOT / "graphkit", tmp_path / "graphkit") / "reports"
    (reports / "popular.py").write_text(module)
    listing = reports / "__init__.py"
    listing.write_text(listing.read_text().replace("REPORTS = {\n", "REPORTS = {\n" + line))
    options = ["--graph", sample.path, "--outcome", "open", "--format", "json", "--limit", "1"]
    printed = subprocess.check_output([sys.executable, "-m", "graphkit", "popular", *options], cwd=tmp_path)
    assert json.loads(printed)[0]["views"] == sample.topics(outcome="open")["views"].max()


def test_every_correction_in_the_manual_applies(tmp_path):
    (tmp_path / "corrections.txt").write_text(blocks(ROOT / "docs/updating.md", "text")[0])
    graph = graphkit.build(SAMPLE, tmp_path, strict=True)
    assert graph.stats()["corrected_topics"] == 4
    assert "Out of memory while training" in graph.families()["label"].tolist()
