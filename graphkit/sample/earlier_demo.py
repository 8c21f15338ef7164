"""Tells what an earlier demo left behind, which the next may replace, from a user's own graph and page."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from graphkit.exceptions import BadGraph
from graphkit.facts.copies import read_copies
from graphkit.facts.merge import merge
from graphkit.model import store
from graphkit.model.config import Config
from graphkit.model.tables import Source
from graphkit.sample import SAMPLE

SITE = "https://gpu-help.example"

# What `_digest` gives for the demos of earlier releases, which had another sample or read it differently.
_RELEASED = {
    "09af0fa41f1bf636",  # 0.1.0
    "4049d30f8669ee72",  # Its sample, in format 2.
    "05f126711c9fc743",  # 0.2.0
}
_TOTALS = ((101, 390), (109, 411))  # The topics and posts of each edition of the sample.
_TELLING = {
    "posts": ["topic_id", "post_number", "username", "likes", "text", "code"],
    "topics": ["topic_id", "title", "views"],
    "marks": ["topic_id", "post_number", "accepted"],
}
_PAGE_BYTES = 20_000_000


def is_own_graph(folder: Path) -> bool:
    """Whether a folder holds a graph with any data or settings but the sample's.

    Corrections do not count, as they outlast a build.
    """
    if not store.holds_graph(folder):
        return False
    try:
        tables = store.read(folder)
        if tables.manifest.base_url != SITE or tables.manifest.config != Config():
            return True
        digest = _digest(store.fact_sources(tables))
    except BadGraph:  # There is no telling whose it is.
        return True
    return digest not in _RELEASED and digest != _digest(merge(read_copies([SAMPLE]).facts).sources())


def is_own_page(file: Path) -> bool:
    """Whether a file is there, and is anything but the explorer of the whole sample."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        core = re.search(rb'<script id="core"[^>]*>([^<]*)', opened.read(_PAGE_BYTES))
    marks = (b'"totals":{"topics":%d,"posts":%d,' % totals for totals in _TOTALS)
    return not (core and f'"site":"{SITE}"'.encode() in core[1] and any(mark in core[1] for mark in marks))


def _digest(facts: Mapping[str, Source]) -> str:
    rows = {str(row) for name, columns in _TELLING.items() for row in facts[name].read(columns).to_pylist()}
    return hashlib.sha256("".join(sorted(rows)).encode()).hexdigest()[:16]
