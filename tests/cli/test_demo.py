"""`demo` replaces only an earlier demo, and it and `run` end with commands that work."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import graphkit
from graphkit.cli.next_steps import pastable
from graphkit.sample.earlier_demo import is_own_graph, is_own_page
from tests.support import ROOT, post, topic, update, write_lines

OWN = topic(9_000, "My own topic", post("ada", "Hello."))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def suggested(output):
    return [shlex.split(line)[1:] for line in output.splitlines() if line.strip().startswith("graphkit ")]


def test_demo_builds_exports_and_sums_up_in_place_of_an_earlier_one(cli, sample, tmp_path):
    shutil.copytree(sample.path, tmp_path / "forum.graph")
    page = sample.export(tmp_path / "exports")
    os.utime(page, (0, 0))
    result = cli("demo")
    assert result.exit_code == 0
    assert "fictional" in result.stderr
    assert all(part in result.stdout for part in ("Key resolvers", "CUDA out of memory", "index.html"))
    assert page.stat().st_mtime > 0
    assert json.loads(cli("stats", "--format", "json").stdout)["topics"] == 109
    steps = suggested(result.stdout)
    assert [step[0] for step in steps] == ["ask", "queue", "fixes"]
    assert all(len(cli(*step).stdout.splitlines()) > 3 for step in steps)


@pytest.mark.parametrize("version", [1, 2])
def test_the_demo_of_an_earlier_release_is_a_demo(tmp_path, version):
    shutil.unpack_archive(ROOT / f"tests/model/formats/{version}.zip", tmp_path)
    assert not is_own_graph(tmp_path)


@pytest.mark.parametrize("own", ["graph", "damaged graph", "page", "other page"])
def test_demo_leaves_what_is_the_users_and_says_where_else_to_go(cli, small, tmp_path, own):
    if own.endswith("graph"):
        shutil.copytree(small.path, tmp_path / "forum.graph")
    else:
        small.export(tmp_path / "exports")
    if own == "damaged graph":
        (tmp_path / "forum.graph/manifest.json").write_text("{")
    if own == "other page":
        (tmp_path / "exports/index.html").write_text("<h1>My site</h1>")
    (tmp_path / "demo").mkdir()
    before = contents(tmp_path)
    result = cli("demo")
    assert result.exit_code == 1
    assert contents(tmp_path) == before
    assert suggested(result.stderr) == [
        ["demo", "--out", "demo-2", "--graph", str(Path("demo-2/forum.graph"))]
    ]


def test_a_demo_that_the_user_added_to_is_theirs(sample, tmp_path):
    added = update(graphkit.load(shutil.copytree(sample.path, tmp_path / "forum.graph")), OWN)
    assert is_own_graph(added.path)
    assert is_own_page(added.export(tmp_path))


def test_run_suggests_only_what_has_something_to_show(cli, tmp_path):
    write_lines(tmp_path / "dump.jsonl", [OWN])
    steps = suggested(cli("run", "dump.jsonl", "--graph", "my forum").stdout)
    assert len(steps) >= 2
    assert not {"ask", "fixes", "thread"} & {step[0] for step in steps}
    assert all(step[-2:] == ["--graph", "my forum"] and cli(*step).stdout for step in steps)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell's quoting")
@pytest.mark.parametrize("word", ["a b", "it's", "$HOME", "`id`", 'say "x"', "a\\b", "wow!"])
def test_a_suggested_command_can_be_pasted(word):
    echoed = subprocess.check_output(["sh", "-c", f"printf '%s|' {pastable('ask', word)}"], text=True)
    assert echoed == f"graphkit|ask|{word}|"
