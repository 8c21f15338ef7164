"""Reads the `system` and `versions` of every topic from its title and question."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.environments.products import learn_products
from graphkit.model import schema
from graphkit.model.frames import ARROW_TYPES, arrow_schema, positions
from graphkit.model.tables import Tables, Widened
from graphkit.text import systems, versions

Found = TypeVar("Found")

_PROPERTIES = ("system", "versions")
_LONGEST_LINE = 5_000  # A longer one is pasted data.
_MOST_VERSIONS = 15  # Of one topic, whose question may paste a list of hundreds.
_WITH_WHOLE_NUMBERS = 40  # The commonest products, for which a number without a dot is looked for too.


class _Lines:
    """The lines of some texts. Arrow picks the few that Python has to read."""

    def __init__(self, texts: pa.ChunkedArray, topics: np.ndarray) -> None:
        split = pc.split_pattern(texts, "\n")
        self._lines, self._topics = pc.list_flatten(split), topics[pc.list_parent_indices(split).to_numpy()]

    def read(self, sign: str, reader: Callable[[str], Sequence[Found]]) -> Iterator[tuple[int, Found]]:
        """What `reader` finds in the lines that match `sign`, each with the row of its topic."""
        keep = pc.match_substring_regex(self._lines, sign)
        known: dict[str, Sequence[Found]] = {}
        topics = self._topics[np.asarray(keep, bool)].tolist()
        for topic, line in zip(topics, self._lines.filter(keep).to_pylist(), strict=True):
            if line not in known:
                known[line] = reader(line[:_LONGEST_LINE].replace("\xa0", " "))
            for found in known[line]:
                yield topic, found


def with_environments(tables: Tables) -> Tables:
    """The graph with each topic's `system` and `versions`, which are read when they are first asked for."""
    columns = arrow_schema(schema.TOPIC)
    topics = Widened(tables.sources["Topic"], columns, _PROPERTIES, partial(_environments, tables))
    return tables.replace(Topic=topics)


def _environments(tables: Tables) -> pa.Table:
    topics = tables.arrow("Topic", ["id", "title", "in_dump"])
    rows = np.flatnonzero(tables.frame("Post", ["post_number"])["post_number"] == 1)
    questions = tables.take("Post", rows, ["topic_id", "text", "code"])
    owners = positions(topics["id"].to_pandas(), questions["topic_id"].to_numpy())
    titles = _Lines(topics["title"], np.arange(len(topics)))
    prose, code = (_Lines(questions[name], owners) for name in ("text", "code"))
    system, stated = _systems(titles, prose, code), _versions([titles, prose, code])
    lists = [stated.get(row, []) if held else None for row, held in enumerate(topics["in_dump"].to_pylist())]
    return pa.table(
        {
            "system": pa.array(map(system.get, range(len(topics))), ARROW_TYPES["string"]),
            "versions": pa.array(lists, ARROW_TYPES["strings"]),
        }
    )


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
