"""Exports that are killed, or that run side by side."""

import subprocess
import sys

import pytest

from graphkit import GraphkitError
from graphkit.backends.drafts import replacing
from tests.support import ROOT

# Waits before the move whose number it is given, where the test kills it.
WRITER = """
import os, sys
from pathlib import Path
from graphkit.backends.drafts import replacing

moves = []

def pause(event, arguments):
    if event == "os.rename" and not moves.append(event) and len(moves) == int(sys.argv[2]):
        print("paused", flush=True)
        input()

sys.addaudithook(pause)
with replacing(Path(sys.argv[1])) as draft:
    draft.mkdir()
    for name in ("User.csv", "Post.csv"):
        (draft / name).write_text("new")
"""


def paused(target, move):
    command = [sys.executable, "-c", WRITER, target, str(move)]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT)
    assert writer.stdout.readline() == "paused\n"
    return writer


def contents(folder):
    return {file.name: file.read_text() for file in folder.glob("*")}


@pytest.fixture
def tables(tmp_path):
    (tmp_path / "csv").mkdir()
    for name, text in {"User.csv": "old", "Post.csv": "old", "notes.txt": "mine"}.items():
        (tmp_path / "csv" / name).write_text(text)
    return tmp_path / "csv"


@pytest.mark.parametrize(("move", "age"), [(1, "old"), (2, "old"), (3, "new")])
def test_a_kill_mixes_nothing_and_the_next_export_clears_up(small, tmp_path, tables, move, age):
    with paused(tables, move) as writer:
        writer.kill()
    assert {table.read_text() for table in tables.glob("*.csv")} <= {age}
    assert list(tmp_path.glob(".graphkit-*"))
    small.export(tmp_path, "graphml", anonymize=True)
    assert sorted(entry.name for entry in tmp_path.iterdir()) == ["csv", "forum.graphml"]
    assert contents(tables) == {"User.csv": age, "Post.csv": age, "notes.txt": "mine"}


def test_the_draft_of_a_running_export_is_left_alone(small, tmp_path, tables):
    with paused(tables, 1) as writer:
        small.export(tmp_path, "graphml")
        writer.communicate("\n")
    assert contents(tables) == {"User.csv": "new", "Post.csv": "new", "notes.txt": "mine"}


def test_what_an_earlier_release_left_is_removed(small, tmp_path):
    (tmp_path / ".graphkit-k3_x9q0z/csv").mkdir(parents=True)
    (tmp_path / ".graphkit-notes").mkdir()
    small.export(tmp_path, "graphml")
    assert sorted(entry.name for entry in tmp_path.iterdir()) == [".graphkit-notes", "forum.graphml"]


def test_a_linked_folder_stays_linked(small, tmp_path, tables):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/csv").symlink_to(tables)
    assert small.export(tmp_path / "out", "csv").is_symlink()
    assert "mquenne" in contents(tables)["User.csv"]


def test_a_file_in_the_place_of_the_folder_is_kept(tmp_path):
    (tmp_path / "csv").write_text("mine")
    with pytest.raises(GraphkitError, match="in the way"), replacing(tmp_path / "csv") as draft:
        draft.mkdir()
    assert contents(tmp_path) == {"csv": "mine"}
