"""Draws the figures of docs/trends.md from the sample forum: `python docs/images/trends.py`."""

import tempfile
from pathlib import Path

import graphkit
from graphkit.sample import SAMPLE

HERE = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder:
    graph = graphkit.build(SAMPLE, Path(folder, "forum.graph"))
    graph.plot("trends", HERE / "trends.png", by="quarter")
    graph.plot("trends", HERE / "trends-families.png", group="family", limit=8)
