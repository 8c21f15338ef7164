"""An update reads only the posts that changed, and still gives what a build does."""

import pytest

from graphkit.analysis.errors import lines
from graphkit.model import memo, store
from tests.support import build, post, posts_of, stored_text, topic, update

LATER = "2030-01-01T00:00:00Z"


def thread(number, error="KeyError: 'ink'", advice="Install the ink package again.", title="Printing fails"):
    return topic(
        number,
        title,
        post("ada", f"It stops with {error}"),
        post("bo", advice, accepted_answer=True),
        post("ada", "Thanks, that worked!"),
    )


def edited(record):
    for each in posts_of(record):
        each["updated_at"] = LATER
    return record


@pytest.fixture
def read(monkeypatch):
    """The ids of the posts that are searched for errors."""
    ids, errors_of = [], lines._errors_of
    monkeypatch.setattr(
        lines, "_errors_of", lambda post, *rest: ids.append(post[0]) or errors_of(post, *rest)
    )
    return ids


def test_only_new_posts_are_read(tmp_path, read):
    graph = build(tmp_path, thread(1), thread(2))
    read.clear()
    update(graph, thread(3))
    assert read == [each["id"] for each in posts_of(thread(3))]


@pytest.mark.parametrize(
    "change",
    [
        {"error": "ValueError: paper tray is empty"},
        {"advice": "Set the tray to manual feed."},
        {"title": "OSError: printer is on fire"},
    ],
)
def test_an_edit_is_read_again(tmp_path, change):
    graph, newer = build(tmp_path / "a", thread(1), thread(2)), edited(thread(2, **change)) | {"views": 9}
    before = graph.tables.manifest.fingerprint
    after = update(graph, newer).tables.manifest.fingerprint
    assert before != after == build(tmp_path / "b", thread(1), newer).tables.manifest.fingerprint


def test_new_patterns_apply_to_old_posts(tmp_path):
    config = tmp_path / "graphkit.toml"
    config.write_text("[[patterns]]\nregex = 'KeyError'\nsignature = 'No ink'\n")
    graph = update(build(tmp_path, thread(1)), config=config)
    assert graph.errors()["signature"].tolist() == ["No ink"]


def test_nothing_is_remembered_of_a_deleted_post(tmp_path):
    graph = build(tmp_path, thread(1), thread(2, advice="Install the vermilion package again."))
    assert "vermilion" in str(list(store.read_memo(graph.path).steps["remedies"].each()))
    newer = edited(thread(2))
    posts_of(newer)[1]["deleted_at"] = LATER
    assert "vermilion" not in stored_text(update(graph, newer))


def test_a_damaged_memo_only_costs_time(tmp_path, read):
    graph = build(tmp_path, thread(1))
    before = graph.tables.manifest.fingerprint
    for file in graph.path.glob("memo-*/*"):
        file.write_bytes(file.read_bytes()[:40])
    read.clear()
    assert update(graph).tables.manifest.fingerprint == before
    assert len(read) == 3


def test_another_graphkit_reads_every_post_anew(tmp_path, read, monkeypatch):
    graph = build(tmp_path, thread(1))
    read.clear()
    monkeypatch.setattr(memo, "code_digest", lambda: "0" * 16)
    update(graph)
    assert len(read) == 3
    assert [folder.name for folder in graph.path.glob("memo-*")] == ["memo-" + "0" * 16]
