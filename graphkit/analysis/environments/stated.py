"""Reads the `system` and `versions` of every topic from its title and question."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.environments.products import learn_products
from graphkit.model import schema
from graphkit.model.frames import arrow_schema, positions, to_arrow
from graphkit.model.tables import Tables, Widened
from graphkit.text import systems, versions
from graphkit.workers import map_in_processes

Found = TypeVar("Found")

_PROPERTIES = ("system", "versions")
_LONGEST_LINE = 5_000  # A longer one is pasted data.
_LINES_A_JOB = 1_500
_MOST_VERSIONS = 15  # Of one topic, whose question may paste a list of hundreds.
_WITH_WHOLE_NUMBERS = 40  # The commonest products, for which a number without a dot is looked for too.


#: Some texts, a batch at a time, and with each batch the rows of its topics.
Texts = Callable[[], Iterable[tuple[pa.ChunkedArray, np.ndarray]]]


class _Lines:
    """The lines of some texts. Arrow picks the few that Python has to read."""

    def __init__(self, texts: Texts, workers: int) -> None:
        self._texts, self._workers = texts, workers

    def read(self, sign: str, reader: Callable[[str], Sequence[Found]]) -> Iterator[tuple[int, Found]]:
        """What `reader` finds in the lines that match `sign`, each with the row of its topic."""
        topics, lines = [], []
        for texts, owners in self._texts():
            split = pc.split_pattern(texts, "\n")
            keep = pc.match_substring_regex(pc.list_flatten(split), sign)
            topics += owners[pc.list_parent_indices(split).filter(keep).to_numpy()].tolist()
            lines += pc.list_flatten(split).filter(keep).to_pylist()
        distinct = list(dict.fromkeys(lines))
        cleaned = (line[:_LONGEST_LINE].replace("\xa0", " ") for line in distinct)
        known = dict(
            zip(distinct, map_in_processes(reader, cleaned, _LINES_A_JOB, self._workers), strict=True)
        )
        return ((topic, found) for topic, line in zip(topics, lines, strict=True) for found in known[line])


def environments(titles: pa.ChunkedArray, prose: Texts, code: Texts, workers: int = 1) -> pd.DataFrame:
    """The `system` and `versions` of each topic, from its title and its question's prose and code."""
    rows = np.arange(len(titles))
    lines = [_Lines(texts, workers) for texts in (lambda: [(titles, rows)], prose, code)]
    system, stated = _systems(*lines), _versions(lines)
    return pd.DataFrame(
        {
            "system": pd.array([system.get(row) for row in range(len(rows))], "str"),
            "versions": pd.Series([stated.get(row, []) for row in range(len(rows))], dtype=object),
        }
    )


def with_environments(tables: Tables) -> Tables:
    """A graph of an older format with each topic's `system` and `versions`, read when first asked for."""
    columns = arrow_schema(schema.TOPIC)
    topics = Widened(tables.sources["Topic"], columns, _PROPERTIES, partial(_stored_environments, tables))
    return tables.replace(Topic=topics)


def _stored_environments(tables: Tables) -> pa.Table:
    topics = tables.arrow("Topic", ["id", "title", "in_dump"])
    rows = np.flatnonzero(tables.frame("Post", ["post_number"])["post_number"] == 1)
    questions = tables.take("Post", rows, ["topic_id", "text", "code"])
    owners = positions(topics["id"].to_pandas(), questions["topic_id"].to_numpy())
    found = environments(
        topics["title"], lambda: [(questions["text"], owners)], lambda: [(questions["code"], owners)]
    )
    found["versions"] = found["versions"].where(np.asarray(topics["in_dump"]), None)
    return to_arrow(found, schema.TOPIC)


def _systems(titles: _Lines, prose: _Lines, code: _Lines) -> dict[int, str]:
    """The system in the first field for one; else the title's; else the prose's, if it names only one."""
    in_fields: dict[int, str] = {}
    named: list[dict[int, set[str]]] = [defaultdict(set) for _ in range(3)]
    for lines, sets in zip((titles, prose, code), named, strict=True):
        for topic, (system, in_field) in lines.read(systems.SIGN, systems.named_systems):
            if in_field:
                in_fields.setdefault(topic, system)
            sets[topic].add(system)
    in_title, in_prose, _ = named
    return {topic: min(some) for topic, some in (in_prose | in_title).items() if len(some) == 1} | in_fields


def _versions(texts: Sequence[_Lines]) -> dict[int, list[str]]:
    """Numbers with a dot teach which words are products. Then those words' whole numbers are read too."""
    mentions = [each for lines in texts for each in lines.read(versions.SIGN, versions.version_mentions)]
    products = learn_products(mentions)
    words = (*list(products.names)[:_WITH_WHOLE_NUMBERS], *systems.RELEASE_NAMES)
    sign = rf"(?i)\b(?:{'|'.join(map(re.escape, words))})(?: version)?:? ?v?\d+(?:[^\w.]|\.\D|\.?$)"
    read_whole = partial(versions.version_mentions, whole_after=words)
    mentions += [each for lines in texts for each in lines.read(sign, read_whole)]
    stated: dict[int, set[str]] = defaultdict(set)
    version_of = cache(products.version)
    for topic, mention in mentions:
        if version := version_of(mention):
            stated[topic].add(version)
    ranks = {name: rank for rank, name in enumerate(products.series)}
    return {topic: _listed(some, ranks) for topic, some in stated.items()}


def _listed(stated: set[str], ranks: Mapping[str, int]) -> list[str]:
    """In order of name, and without "CUDA 11" where there is "CUDA 11.8". The commonest products are kept."""
    exact = stated - {version.rpartition(".")[0] for version in stated}
    kept = sorted(exact, key=lambda version: (ranks.get(version.rpartition(" ")[0], 0), version))
    return sorted(kept[:_MOST_VERSIONS], key=lambda version: (version.lower(), version))
