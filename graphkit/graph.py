"""The library's face: a stored graph, or a view of one, with a method for each command."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphkit.arguments import checked
from graphkit.exceptions import BadOption, NotFound
from graphkit.model import schema, store
from graphkit.model.tables import Tables
from graphkit.reports import REPORTS, find_report, lookup
from graphkit.reports.caveats import caveats
from graphkit.reports.filters import FILTERS, Filters
from graphkit.reports.method import ReportMethod
from graphkit.reports.view import view

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure
    from pyvis.network import Network

    from graphkit.explorer import Drawing
    from graphkit.export import Kind
    from graphkit.reports.ask import Answer

_PAGE_FOCUS = ("topic", "error", "cluster", "user")  # The most specific first.


@checked
def load(graph: Path | str = "forum.graph") -> Graph:
    """Open a graph folder that `build` wrote."""
    tables = store.read(Path(graph))
    if tables.manifest.format_version == 1:
        from graphkit.analysis.format_1 import in_current_schema

        tables = in_current_schema(tables)
    if tables.manifest.format_version < 3:
        from graphkit.analysis.environments.stated import with_environments

        tables = with_environments(tables)
    return Graph(tables)


class Graph:
    """A forum as a property graph, with its findings. `build` or `load` makes one; `where` narrows it."""

    def __init__(self, tables: Tables) -> None:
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
        """From the last build or update: a line for each damaged input, absurd date and unfit correction."""
        return self.tables.manifest.warnings

    @property
    def caveats(self) -> list[str]:
        """What to know before trusting the figures, such as that the filters leave no topic."""
        return caveats(self.tables)

    def where(self, **filters: Any) -> Graph:
        """The view of the topics that pass these filters. Totals, ranks and trends are counted inside it."""
        return Graph(view(self.tables, Filters(**filters)))

    def table(self, name: str) -> pd.DataFrame:
        """The nodes of one label, or the relationships of one type, such as `"Post"` or `"HELPED"`."""
        if name not in schema.TABLES:
            raise NotFound(f"The graph has no table {name}. It has: {', '.join(schema.TABLES)}.")
        return self.tables.frame(name)

    def ask(
        self,
        text: str = "",
        *,
        title: str = "",
        username: str | None = None,
        topic: int | str | None = None,
        limit: int = 5,
        fixes: int = 3,
        **filters: Any,
    ) -> Answer:
        """The `errors`, `fixes`, `topics` and `experts` for a pasted error or question, or for a `topic`.

        `username` is the asker, who is never suggested. `limit` is for topics and experts; 0 gives all.
        """
        from graphkit.analysis.search.questions import question, stored_questions
        from graphkit.reports.ask import ask

        if topic is None:
            asked = [question(None, title, text, username)]
        elif text or title:
            raise BadOption("Give either a question or a topic.")
        else:
            asked = stored_questions(self.tables.whole, [lookup.topic_id(self.tables.whole, topic)])
        return ask(self.where(**filters).tables, asked, limit, fixes)[0]

    def ask_many(
        self,
        questions: Iterable[str | Mapping[str, Any]] | pd.DataFrame | str | Mapping[str, Any],
        *,
        username: str | None = None,
        limit: int = 5,
        fixes: int = 3,
        **filters: Any,
    ) -> list[Answer]:
        """`ask` for each question: a string, a dict or a row of a DataFrame.

        A dict or row has any of `id`, `title`, `body` (text or HTML) and `username`. The `username` given
        here is the asker of the questions that name none.
        """
        from graphkit.analysis.search.questions import question
        from graphkit.reports.ask import ask
        from graphkit.sources.batches import batch_rows

        asked = [question(**row | {"username": row["username"] or username}) for row in batch_rows(questions)]
        return ask(self.where(**filters).tables, asked, limit, fixes)

    def evaluate(
        self, check: str | Sequence[str] | None = None, *, progress: bool = False, **filters: Any
    ) -> pd.DataFrame:
        """How often graphkit is right on this forum: a row a measure, with its interval and a baseline.

        `check` names any of `marks`, `reviews`, `links`, `solvers` and `replies`; by default all are run.
        `attrs["notes"]` says what could not be measured. The graph folder is not changed.
        """
        from graphkit.reports.evaluation import evaluate

        return evaluate(self.where(**filters).tables, check, progress)

    def review(
        self,
        size: int = 50,
        seed: int | str = 0,
        *,
        write: Path | str | None = None,
        read: Path | str | pd.DataFrame | None = None,
        **filters: Any,
    ) -> pd.DataFrame:
        """A seeded sample of threads, blind, with the columns `intent`, `outcome` and `fix_post` to fill in.

        `write` also stores it as CSV. `read` takes such a file or DataFrame, saves its labels as corrections,
        and returns the rows that had any. `evaluate` scores graphkit against them, and `update` applies them.
        """
        from graphkit.backends.review import review

        return review(self.where(**filters).tables, size, seed, write, read)

    def to_networkx(self, *, text: bool = True) -> nx.MultiDiGraph:
        """The whole graph or view. Nodes are keyed like `"Topic:42"`; `kind` holds each label and type."""
        from graphkit.backends.networkx import to_networkx

        return to_networkx(self.tables, text=text)

    def to_pyvis(
        self,
        *,
        topic: int | str | None = None,
        error: str | None = None,
        family: int | str | None = None,
        cluster: int | str | None = None,
        user: str | None = None,
        depth: int = 1,
        limit: int = 150,
        **filters: Any,
    ) -> Network:
        """A pyvis network of all within `depth` steps of one thing, or of the view, up to `limit` nodes.

        Of several that are named, the first in this order is the focus, and the others narrow the view.
        """
        from graphkit.explorer.scope import find_focus
        from graphkit.explorer.to_pyvis import to_pyvis

        named = {"topic": topic, "error": error, "family": family, "cluster": cluster, "user": user}
        tables, focus = self._focused(named, list(named), **filters)
        return to_pyvis(tables, find_focus(tables, focus), depth, limit)

    def export(
        self,
        out: Path | str = "exports",
        kind: Kind = "html",
        *,
        topic: int | str | None = None,
        anonymize: bool = False,
        no_text: bool = False,
        limit: int | None = None,
        progress: bool = False,
        **filters: Any,
    ) -> Path:
        """Write the explorer, known issues, or files for other tools, with the options of the command."""
        from graphkit.export import export

        focused = self._focused({"topic": topic, **filters}, _PAGE_FOCUS if kind == "html" else ["topic"])
        return export(
            *focused, out, kind, anonymize=anonymize, no_text=no_text, limit=limit, progress=progress
        )

    def draw(
        self,
        *,
        topic: int | str | None = None,
        anonymize: bool = False,
        no_text: bool = False,
        **filters: Any,
    ) -> Drawing:
        """The explorer for a notebook, whole or for one `topic`, `cluster`, `user` or `error`."""
        from graphkit.export import draw

        return draw(
            *self._focused({"topic": topic, **filters}, _PAGE_FOCUS), anonymize=anonymize, no_text=no_text
        )

    def plot(
        self,
        report: str,
        file: Path | str | None = None,
        *,
        by: str | None = None,
        group: str | None = None,
        patterns: bool = True,
        limit: int | None = None,
        anonymize: bool = False,
        **filters: Any,
    ) -> Figure:
        """A matplotlib figure of `trends`, `resolvers`, `errors`, `families` or the `patterns` of `chains`.

        `by` and `group` are those of `trends`. `file` also writes the figure, as SVG, PDF or PNG.
        """
        from graphkit.backends import figures

        path = None if file is None else Path(file)
        given = {"by": by, "group": group, "patterns": patterns, **filters}
        figures.check(report, path, given)
        if report != "trends" and (by or group):
            raise BadOption("Only the figure of `trends` takes `by` and `group`.")
        declared = find_report(report)
        own = {p.name: given[p.name] for p in declared.parameters if p.name in given}
        tables = self.where(**{name: filters[name] for name in filters.keys() - own}).tables
        if anonymize:
            from graphkit.reports.anonymize import anonymized

            tables = anonymized(tables)
        return figures.plot(report, declared(tables, **own), tables, own, limit, path)

    def _focused(
        self, options: dict[str, Any], kinds: Sequence[str], /, **filters: Any
    ) -> tuple[Tables, dict[str, Any]]:
        """The view and the focus that these options ask for.

        The focus is the first of `kinds` that is named. Everything else that is named narrows the view.
        """
        given = {name: value for name, value in options.items() if value is not None}
        focus = next(({kind: given.pop(kind)} for kind in kinds if kind in given), {})
        return self.where(**given, **filters).tables, focus

    def _repr_html_(self) -> str:
        return self.draw()._repr_html_()

    def __repr__(self) -> str:
        posts, errors = map(self.tables.count, ("Post", "Error"))
        filters = "".join(f", {name} {value}" for name, value in self.tables.filters.items())
        return f"<Graph at {self.path}{filters}: {posts:,} posts, {errors:,} errors>"

    if TYPE_CHECKING:  # The reports, which are added below.

        def __getattr__(self, name: str) -> Callable[..., Any]: ...


# Every public method checks its arguments, and every report becomes a method.
for _name, _member in list(vars(Graph).items()):
    if inspect.isfunction(_member) and (_name == "__init__" or _name[0] != "_"):
        setattr(Graph, _name, checked(_member, FILTERS))
for _name in REPORTS:
    setattr(Graph, _name, ReportMethod(_name))
