import json
import subprocess
import sys

import pytest

import graphkit
from graphkit import GraphkitError
from tests.support import build, post, topic, write_lines

OLD, NEW = topic(1, "Old", post("ada", "a")), topic(2, "New", post("bo", "b"))


def titles(graph):
    return graph.table("Topic")["title"].tolist()


def test_an_open_graph_is_not_changed_by_a_rebuild(tmp_path):
    old = build(tmp_path, OLD)
    (old.path / "notes.txt").write_text("mine")
    new = build(tmp_path, NEW)
    assert (titles(old), titles(new)) == (["Old"], ["New"])
    assert len(list(new.path.glob("tables-*"))) == 1
    assert (new.path / "notes.txt").read_text() == "mine"


def test_a_failed_build_leaves_the_earlier_graph(tmp_path):
    path = build(tmp_path, OLD).path
    with pytest.raises(GraphkitError, match="No Discourse posts"):
        build(tmp_path)
    assert titles(graphkit.load(path)) == ["Old"]


@pytest.mark.parametrize(("function", "has_earlier"), [("build", True), ("build", False), ("update", True)])
def test_a_run_killed_while_storing_harms_nothing(tmp_path, function, has_earlier):
    path = build(tmp_path, OLD).path if has_earlier else tmp_path / "forum.graph"
    script = """
import os, sys, graphkit
from graphkit.model import store
commit = store._commit
store._commit = lambda file, to: os._exit(9) if to.name == "manifest.json" else commit(file, to)
getattr(graphkit, sys.argv[1])(*sys.argv[2:])
"""
    killed = subprocess.run(
        [sys.executable, "-c", script, function, write_lines(tmp_path / "new.jsonl", [NEW]), path]
    )
    assert killed.returncode == 9
    if has_earlier:
        assert titles(graphkit.update([], path)) == ["Old"]
    assert titles(build(tmp_path, NEW)) == ["New"]


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json"])
def test_another_folder_is_not_replaced(tmp_path, name):
    (tmp_path / "forum.graph").mkdir()
    (tmp_path / "forum.graph" / name).write_text('{"name": "mine"}')
    with pytest.raises(GraphkitError, match="is not a graph folder"):
        build(tmp_path, OLD)
    assert [file.name for file in (tmp_path / "forum.graph").iterdir()] == [name]


@pytest.mark.parametrize("name", ["manifest.json", "Post.parquet"])
def test_a_damaged_graph_names_the_file_and_can_be_rebuilt(tmp_path, name):
    path = build(tmp_path, OLD).path
    next(path.rglob(name)).write_text("{")
    with pytest.raises(GraphkitError, match=f"{name} is .*damaged"):
        graphkit.load(path)
    assert titles(build(tmp_path, OLD)) == ["Old"]


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    manifest = build(tmp_path, OLD).path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 999}))
    with pytest.raises(GraphkitError, match="Upgrade graphkit"):
        graphkit.load(manifest.parent)


def test_rows_are_taken_from_any_part_of_a_large_table(urho3d):
    rows = [30_000, 3, 8_192, 8_191, 3]
    assert urho3d.tables.take("Post", rows, ["id"]) == urho3d.tables.arrow("Post", ["id"]).take(rows)
