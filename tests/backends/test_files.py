"""GraphML, GEXF and CSV, read back by NetworkX, pandas and the csv module."""

import csv
import json
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

from graphkit.backends import files
from graphkit.model import schema
from tests.forums import FORMULA, MARKUP

READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}


@pytest.mark.parametrize("kind", READERS)
def test_xml_holds_the_same_graph_as_networkx(sample, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(files, "_BATCH", 50)
    written, expected = READERS[kind](sample.export(tmp_path, kind)), sample.to_networkx()
    assert written.is_directed()
    assert dict(written.nodes(data="kind")) == dict(expected.nodes(data="kind"))
    assert Counter(written.edges(data="kind")) == Counter(expected.edges(data="kind"))


@pytest.mark.parametrize("kind", READERS)
def test_xml_keeps_types_and_leaves_out_nulls(small, tmp_path, kind):
    graph = READERS[kind](small.export(tmp_path, kind))
    topic = graph.nodes["Topic:1"]
    assert topic["label"] == "Training runs out of memory"
    assert (topic["posts"], topic["hours_to_solution"], topic["in_dump"]) == (4, 2.0, True)
    assert topic["created_at"] == "2024-01-02T00:00:00.000Z"
    assert "hours_to_solution" not in graph.nodes["Topic:5"]
    errors = [node for _, node in graph.nodes(data=True) if node["kind"] == "Error"]
    assert sorted(json.loads(error["top_resolvers"])[:1] for error in errors) == [[], ["mquenne"]]


@pytest.mark.parametrize("kind", READERS)
def test_xml_survives_markup_and_control_characters(hostile, tmp_path, kind):
    graph = READERS[kind](hostile.export(tmp_path, kind))
    stored = hostile.to_networkx()
    assert graph.nodes["Topic:1"]["title"] == MARKUP
    assert graph.nodes["Topic:5"]["title"] == stored.nodes["Topic:5"]["title"].translate(
        {7: "\ufffd", 27: "\ufffd"}
    )
    assert graph.nodes["Post:100003"]["code"] == stored.nodes["Post:100003"]["code"]


def test_each_edge_has_the_kind_by_which_gephi_keeps_it_apart(sample, tmp_path):
    edges = ElementTree.parse(sample.export(tmp_path, "gexf")).findall(".//{*}edge")
    written = [(edge.get("source"), edge.get("target"), edge.get("kind")) for edge in edges]
    assert sorted(written) == sorted(sample.to_networkx().edges(keys=True))
    assert len({ends[:2] for ends in written}) < len(written)


def test_pandas_reads_every_table(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BATCH", 50)
    folder = sample.export(tmp_path, "csv")
    for name, model in schema.TABLES.items():
        frame = pd.read_csv(folder / f"{name}.csv")
        assert list(frame) == [column.name for column in model.columns]
        assert len(frame) == sample.tables.manifest.counts[name]
    times = pd.read_csv(folder / "Post.csv", parse_dates=["created_at"])["created_at"]
    assert times.tolist() == sample.tables.frame("Post")["created_at"].tolist()


def test_the_lists_for_gephi_join_up(sample, tmp_path):
    folder, expected = sample.export(tmp_path, "csv"), sample.to_networkx()
    assert set(pd.read_csv(folder / "nodes.csv")["Id"]) == set(expected)
    edges = pd.read_csv(folder / "edges.csv")[["Source", "Target", "Kind"]]
    assert Counter(map(tuple, edges.to_numpy())) == Counter(expected.edges(data="kind"))


def test_formulas_stay_text_in_csv(hostile, tmp_path):
    cells = set()
    for file in hostile.export(tmp_path, "csv").iterdir():
        with file.open(newline="", encoding="utf-8") as lines:
            cells.update(cell for row in csv.reader(lines) for cell in row)
    assert {f"'{FORMULA}", "'@SUM(1)", "'+tag"} < cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
