"""Run a shipped query, a file or any Cypher, and get a DataFrame."""

from __future__ import annotations

import codecs
import difflib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from graphkit.arguments import checked
from graphkit.backends.neo4j.connection import find_login
from graphkit.backends.neo4j.driver import session
from graphkit.backends.neo4j.home import Home
from graphkit.backends.neo4j.library import Query, queries
from graphkit.backends.neo4j.values import plain
from graphkit.exceptions import Neo4jFailed
from graphkit.local_paths import with_home

_FILE_SUFFIXES = (".cypher", ".cql", ".cyp")
_LARGEST_FILE = 16 << 20


@checked
def query(
    cypher: str | os.PathLike[str] | Query,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
    brief: bool = False,
    home: Home = None,
) -> pd.DataFrame:
    """Run one statement on the server in NEO4J_URI, or else on the one that `up` started in `home`.

    `cypher` is the name of a shipped query, a file, or the statement itself. It may change nothing unless
    `write` is true. With `brief`, nodes and paths come as one line each rather than as dicts and lists.
    """
    found, given = find_query(cypher), dict(parameters or {})
    known = dict.fromkeys(re.findall(r"\$`?(\w+)", found.text))
    if unknown := [name for name in given if name not in known]:
        raise Neo4jFailed(
            f"{found.name} has no parameter {unknown[0]}. It takes: {', '.join(known) or 'none'}."
        )
    text = found.taking(given)
    with session(find_login(home), write=write) as opened:
        try:
            result = opened.run(text, given)
        except OverflowError as error:
            raise Neo4jFailed("A parameter is too large for Neo4j's 64-bit integers.") from error
        columns, rows = result.keys(), result.values()
    return pd.DataFrame(
        {name: _column([plain(row[i], brief=brief) for row in rows]) for i, name in enumerate(columns)}
    )


def list_queries() -> pd.DataFrame:
    rows = [(found.name, found.answers, list(found.defaults)) for found in queries().values()]
    return pd.DataFrame(rows, columns=["name", "answers", "parameters"])


def find_query(cypher: str | os.PathLike[str] | Query) -> Query:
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


def read_parameters(found: Query, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Type the values given on a command line: like the query's default, else as JSON, else as text.

    >>> read_parameters(Query("q", "RETURN '' /* $id */"), [("id", "12e4"), ("n", "[1]"), ("word", "nan")])
    {'id': '12e4', 'n': [1], 'word': 'nan'}
    """
    values = {}
    for name, text in pairs:
        default = found.defaults.get(name)
        try:
            value = text if isinstance(default, str) else msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError):
            value = text
        if isinstance(default, int) and type(value) is not int:
            raise Neo4jFailed(f"Parameter {name} must be a whole number, not {text!r}.")
        values[name] = value
    return values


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
