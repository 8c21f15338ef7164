"""Run a shipped query, a file or any Cypher, and get a DataFrame or a network."""

from __future__ import annotations

import codecs
import difflib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import neo4j
import pandas as pd

from graphkit.arguments import checked
from graphkit.backends.neo4j import no_rows
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.home import Home
from graphkit.backends.neo4j.library import Query, queries
from graphkit.backends.neo4j.parameters import understood, with_error_ids
from graphkit.backends.neo4j.pushed_tables import pushed_tables
from graphkit.backends.neo4j.values import as_network, entities, plain
from graphkit.exceptions import Neo4jFailed
from graphkit.local_paths import with_home

if TYPE_CHECKING:
    import networkx as nx

Cypher = str | os.PathLike[str] | Query

_FILE_SUFFIXES = (".cypher", ".cql", ".cyp")
_LARGEST_FILE = 16 << 20
_HAS_GDS = "SHOW FUNCTIONS YIELD name WHERE name = 'gds.version'"
_NODES = "MATCH (n) WHERE elementId(n) IN $ids RETURN n"


@dataclass(frozen=True)
class Result:
    """The rows of a query, in the driver's values."""

    columns: list[str]
    rows: list[list[Any]]
    ends: list[neo4j.graph.Node]  # Of relationships that came without their nodes.
    why_empty: str | None

    def first(self, count: int | None) -> Result:
        return replace(self, rows=self.rows[:count])

    def frame(self, *, brief: bool) -> pd.DataFrame:
        frame = pd.DataFrame(
            {
                name: _column([plain(row[i], brief=brief) for row in self.rows])
                for i, name in enumerate(self.columns)
            }
        )
        if self.why_empty:
            frame.attrs["why_empty"] = self.why_empty
        return frame

    def drawn_columns(self) -> list[str]:
        """Those that hold nodes, relationships or paths."""
        return [
            name
            for place, name in enumerate(self.columns)
            if any(True for row in self.rows for _ in entities(row[place]))
        ]

    def network(self) -> nx.MultiDiGraph:
        return as_network(self.rows, self.ends)


@checked
def query(
    cypher: Cypher,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
    brief: bool = False,
    home: Home = None,
) -> pd.DataFrame:
    """Run one statement on the server in NEO4J_URI, or else on the one that `up` started in `home`.

    `cypher` is the name of a shipped query, a file, or the statement itself. It may change nothing unless
    `write` is true. With `brief`, nodes and paths come as one line each rather than as dicts and lists.
    Without rows, `attrs["why_empty"]` says why, where that is known.
    """
    return run(find_query(cypher), parameters or {}, write=write, home=home).frame(brief=brief)


@checked
def query_network(
    cypher: Cypher, parameters: Mapping[str, Any] | None = None, *, home: Home = None
) -> nx.MultiDiGraph:
    """The nodes and relationships anywhere in a query's result, keyed by Neo4j's element ids.

    Each has its properties, and its labels or type as `kind`. A node also has a `caption`.
    """
    return run(find_query(cypher), parameters or {}, home=home, whole_nodes=True).network()


def run(
    found: Query,
    parameters: Mapping[str, Any],
    *,
    write: bool = False,
    home: Home = None,
    whole_nodes: bool = False,
) -> Result:
    """With `whole_nodes`, the nodes at the ends of a bare relationship are fetched too."""
    given = understood(found, parameters)
    with session(find_login(home), write=write, warnings=not found.shipped) as opened:
        sent = with_error_ids(pushed_tables(opened), given) if found.shipped else given
        try:
            result = opened.run(found.taking(sent), sent)
            columns, rows, summary = list(result.keys()), result.values(), result.consume()
        except OverflowError as error:
            raise Neo4jFailed("A parameter is too large for Neo4j's 64-bit integers.") from error
        except UnicodeEncodeError as error:
            raise Neo4jFailed("The query or a parameter holds bytes that are not text.") from error
        except neo4j.exceptions.ClientError as error:
            if "gds." in (error.message or "").partition("\n")[0] and not opened.run(_HAS_GDS).peek():
                raise Neo4jFailed(_how_to_get_gds(found)) from error
            raise
        ends = _ends(opened, rows) if whole_nodes else []
        if rows or not columns:
            return Result(columns, rows, ends, None)
        if found.shipped:
            return Result(columns, rows, ends, no_rows.why_shipped(opened, found, given))
        return Result(columns, rows, ends, no_rows.why_own(opened, found, summary))


def list_queries() -> pd.DataFrame:
    rows = [(found.name, found.answers, list(found.defaults)) for found in queries().values()]
    return pd.DataFrame(rows, columns=["name", "answers", "parameters"])


def find_query(cypher: Cypher) -> Query:
    if isinstance(cypher, Query):
        return cypher
    text, shipped = with_home(os.fspath(cypher)), queries()
    name = text.removesuffix(".cypher").replace("_", "-")
    is_file = os.path.isfile(text)  # noqa: PTH113 - Path.is_file raises on a statement too long for a name.
    if name in shipped and not (is_file and text.endswith(".cypher")):
        return shipped[name]
    if is_file or text.endswith(_FILE_SUFFIXES):
        return Query(text, _read(Path(text)))
    if not re.search(r"[\s(]", text.strip()):
        close = difflib.get_close_matches(name, shipped, n=1)
        hint = f"Did you mean {close[0]}?" if close else "`graphkit query` lists the shipped queries."
        raise Neo4jFailed(f"There is no query or file named {text!r}. {hint}")
    return Query("The query", text)


def _how_to_get_gds(found: Query) -> str:
    remedy = (
        "Install it there (https://neo4j.com/docs/graph-data-science/current/installation/), "
        "or unset NEO4J_URI and use `graphkit neo4j up --gds`."
        if os.environ.get("NEO4J_URI", "").strip()
        else "Add it with `graphkit neo4j down`, then `graphkit neo4j up --gds`. The data stays."
    )
    return f"{found.name} needs the Graph Data Science plug-in, which this server lacks. {remedy}"


def _ends(opened: neo4j.Session, rows: list[list[Any]]) -> list[neo4j.graph.Node]:
    bare = {
        each.element_id for each in entities(rows) if isinstance(each, neo4j.graph.Node) and not each.labels
    }
    return opened.run(_NODES, ids=list(bare)).value() if bare else []


def _read(file: Path) -> str:
    try:
        if file.stat().st_size > _LARGEST_FILE:
            raise Neo4jFailed(f"{file} is over {_LARGEST_FILE >> 20} MB, too large for a query.")
        content = file.read_bytes()
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return content.decode("utf-16" if wide else "utf-8-sig")
    except OSError as error:
        raise Neo4jFailed(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Neo4jFailed(f"{file} is not UTF-8 text (byte {error.start}).") from error


def _column(values: list[Any]) -> pd.Series:
    """Whole numbers and booleans keep their type beside nulls, as in the graph's own frames."""
    kinds = {type(value) for value in values if value is not None}
    if len(kinds) != 1:
        return pd.Series(values, dtype=object)
    return pd.Series(values, dtype={int: "Int64", bool: "boolean"}.get(kinds.pop()))
