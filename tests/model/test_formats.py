"""A folder of each released format opens whole. The archives are of the sample: never remake one."""

import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import graphkit
from graphkit.model import schema
from graphkit.model.manifest import FORMAT_VERSION
from graphkit.sample import SAMPLE


def released(version, folder):
    shutil.unpack_archive(Path(__file__).with_name("formats") / f"{version}.zip", folder)
    return graphkit.load(folder)


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_folder_opens_whole_and_is_not_changed(tmp_path, version):
    graph = released(version, tmp_path / "graph")
    before = files(graph.path)
    for name, model in schema.TABLES.items():
        assert list(graph.table(name)) == [column.name for column in model.columns]
    for file in graph.path.glob("tables-*/[A-Z]*.parquet"):
        assert graph.tables.count(file.stem) == pq.read_metadata(file).num_rows > 0
    assert graph.stats()["accepted_solutions"] == 42
    assert graph.errors()["id"][0] == graph.ask("CUDA out of memory.").errors["id"][0]
    assert graph.ask("NaN in the KL term").topics["topic_id"][0] == 403
    assert all(
        len(report())
        for report in (graph.resolvers, graph.chains, graph.solutions, graph.clusters, graph.gaps)
    )
    assert 0 < graph.where(error="out of memory").stats()["topics"] < 101
    for kind in ("html", "csv"):
        assert graph.export(tmp_path / "exports", kind, anonymize=True).exists()
    assert files(graph.path) == before
    assert graphkit.update([], graph.path).stats()["posts"] == 390


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_older_folder_gives_the_systems_and_versions_of_its_update(tmp_path, version):
    graph = released(version, tmp_path / "graph")
    columns = ["id", "system", "versions"]
    before = graph.table("Topic")[columns]
    assert graph.where(system="linux").stats()["topics"] == (before["system"] == "Linux").sum()
    in_batches = [row for batch in graph.tables.batches("Topic", 7) for row in batch["versions"].to_pylist()]
    assert in_batches == before["versions"].tolist()
    assert graphkit.update([], graph.path).table("Topic")[columns].equals(before)


def test_a_folder_of_format_2_needs_no_migration(tmp_path):
    graph = released(2, tmp_path / "graph")
    assert graph.caveats == []
    assert all(len(report()) for report in (graph.topics, graph.fixes, graph.families))


@pytest.mark.parametrize(
    "command", [["topics"], ["queue"], ["fixes"], ["chains", "--patterns"], ["errors", "--outcome", "open"]]
)
def test_what_needs_the_migration_says_so(cli, tmp_path, command):
    released(1, tmp_path / "forum.graph")
    result = cli(*command)
    assert result.exit_code == 1
    assert "`graphkit update --graph forum.graph` adds them" in result.stderr


def test_migrating_keeps_every_fact_and_the_old_dump_brings_back_the_rest(cli, tmp_path, sample):
    old = released(1, tmp_path / "forum.graph")
    assert "An older graphkit built this graph" in cli("resolvers").stderr
    assert cli("update").exit_code == 0
    new = graphkit.load(old.path)
    assert json.loads((old.path / "manifest.json").read_text())["format_version"] == FORMAT_VERSION
    for name in (
        "POSTED",
        "IN_TOPIC",
        "QUOTES",
        "MENTIONS",
        "LINKS_TO",
        "REFERENCES",
        "TAGGED",
        "Link",
        "Category",
    ):
        assert new.table(name).equals(old.table(name)), name
    facts = {
        "Post": ["id", "text", "code", "likes", "url", "parent_number"],
        "Topic": ["id", "title", "url", "complete"],
    }
    for name, columns in facts.items():
        assert new.table(name)[columns].equals(old.table(name)[columns]), name
    assert new.stats()["accepted_solutions"] == 42
    assert graphkit.update(SAMPLE, old.path).tables.manifest.fingerprint == sample.tables.manifest.fingerprint


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.parametrize("damage", ["", "{}", "[]", '{"format": "graphkit", "format_version": 1}', "columns"])
def test_a_damaged_folder_asks_to_be_built_again(tmp_path, version, damage):
    path = released(version, tmp_path / "graph").path
    if damage == "columns":
        file = next(path.glob("tables-*/Topic.parquet"))
        pq.write_table(pq.read_table(file).drop_columns("status"), file)
    else:
        (path / "manifest.json").write_text(damage)
    with pytest.raises(graphkit.GraphkitError, match="Build the graph again"):
        graphkit.load(path)
    graphkit.model.store.check_replaceable(path)
