"""The library's face: a stored graph, with a method for each command."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from graphkit.exceptions import NotFound
from graphkit.model import schema, store
from graphkit.reports import chains, gaps, groups, lookup, resolvers, solutions, stats

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

    from graphkit.explorer import Drawing
    from graphkit.reports.ask import Answer


def load(graph: Path | str = "forum.graph") -> Graph:
    """Open a graph folder that `build` wrote."""
    return Graph(store.read(Path(graph)))


class Graph:
    """A forum as a property graph, with the results of its analyses. Make one with `build` or `load`."""

    def __init__(self, tables: store.Tables) -> None:
        self.tables = tables

    @property
    def path(self) -> Path | None:
        """The graph folder."""
        return self.tables.path

    @property
    def base_url(self) -> str | None:
        """The forum's address, if it was given or could be worked out."""
        return self.tables.manifest.base_url

    @property
    def warnings(self) -> list[str]:
        """One line for each damaged input."""
        return self.tables.manifest.warnings

    def table(self, name: str) -> pd.DataFrame:
        """The nodes of one label, or the relationships of one type, such as `"Post"` or `"HELPED"`."""
        if name not in schema.TABLES:
            raise NotFound(f"The graph has no table {name}. It has: {', '.join(schema.TABLES)}.")
        return self.tables.frame(name)

    def stats(self) -> dict[str, Any]:
        """Counts of topics, posts, users, solutions, errors and clusters."""
        return stats.stats(self.tables)

    def resolvers(
        self,
        *,
        since: date | str | None = None,
        until: date | str | None = None,
        category: int | str | None = None,
        tag: str | None = None,
        error: str | None = None,
        cluster: int | None = None,
    ) -> pd.DataFrame:
        """People, ranked by problems solved for others. `error` is an id or words from a signature."""
        topic_ids = lookup.topics_matching(
            self.tables, category=category, tag=tag, error=error, cluster=cluster
        )
        return resolvers.resolvers(self.tables, topic_ids, since, until)

    def chains(
        self,
        topic: int | str | None = None,
        *,
        to_solution: bool = False,
        one_per_topic: bool = False,
        limit: int = 0,
    ) -> pd.DataFrame:
        """Reply paths from a question to a leaf (or `to_solution`), longest first; `limit` 0 gives all."""
        topic_id = None if topic is None else lookup.topic_id(self.tables, topic)
        return chains.chains(
            self.tables, topic_id, to_solution=to_solution, one_per_topic=one_per_topic, limit=limit
        )

    def thread(self, topic: int | str) -> pd.DataFrame:
        """The posts of one topic, given by id or address, in the order of its reply tree."""
        return chains.thread(self.tables, lookup.topic_id(self.tables, topic))

    def solutions(self, min_confidence: float | None = None) -> pd.DataFrame:
        """Accepted and inferred solutions. At `min_confidence` 0, the best candidate of every topic."""
        return solutions.solutions(self.tables, min_confidence)

    def errors(self) -> pd.DataFrame:
        """Every error signature, most reported first."""
        return groups.errors(self.tables)

    def clusters(self, all: bool = False) -> pd.DataFrame:
        """The clusters that hold errors, or `all` of them."""
        return groups.clusters(self.tables, all)

    def gaps(self) -> pd.DataFrame:
        """Unsolved and rising errors, topics solved elsewhere, and clusters that rest on few people."""
        return gaps.gaps(self.tables)

    def ask(self, text: str, *, title: str = "", username: str | None = None, limit: int = 5) -> Answer:
        """The `errors`, `topics` and `experts` for a pasted error or question. `username` is the asker."""
        return self.ask_many([{"title": title, "body": text, "username": username}], limit=limit)[0]

    def ask_many(self, questions: Iterable[Mapping[str, Any]], *, limit: int = 5) -> list[Answer]:
        """`ask` for each question, which has any of `id`, `title`, `body` (text or HTML) and `username`."""
        from graphkit.reports.ask import ask

        return ask(self.tables, questions, limit)

    def to_networkx(self, *, text: bool = True) -> nx.MultiDiGraph:
        """The whole graph. Nodes are keyed like `"Topic:42"`; `kind` holds each label and type."""
        from graphkit.backends.networkx import to_networkx

        return to_networkx(self.tables, text=text)

    def export(
        self,
        out: Path | str = "exports",
        kind: Literal["html", "graphml", "gexf", "csv"] = "html",
        **options: Any,
    ) -> Path:
        """Write the explorer page, or files for other tools. The options are those of the command."""
        from graphkit.export import export

        return export(self, out, kind, **options)

    def draw(self, **focus: Any) -> Drawing:
        """The explorer for a notebook, whole or for one `topic`, `cluster`, `user` or `error`."""
        from graphkit.explorer import draw

        return draw(self, **focus)

    def _repr_html_(self) -> str:
        return self.draw()._repr_html_()

    def __repr__(self) -> str:
        counts = self.tables.manifest.counts
        return f"<Graph at {self.path}: {counts['Post']:,} posts, {counts['Error']:,} errors>"
