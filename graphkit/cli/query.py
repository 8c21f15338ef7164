"""`graphkit query`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from graphkit.cli.neo4j import HomeOption, note_browser_tip
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption
from graphkit.cli.output import cell, note, print_rows, say, warn
from graphkit.reports.declaration import Column

if TYPE_CHECKING:
    from graphkit.backends.neo4j.library import Query
    from graphkit.backends.neo4j.querying import Result

_ALL_ROWS = 2**31 - 1
# A shipped query puts what matters first. A narrow terminal may drop the columns after these.
_KEY_COLUMNS = 7
_ITEMS_SHOWN = 6


def query(
    cypher: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE|CYPHER]", help="Without it, list the shipped queries.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", metavar="NAME=VALUE", help="Set a parameter; repeatable.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the database.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print the Cypher, with your parameters, instead of running it.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            "--html", metavar="FILE", help="Also draw the result's nodes and paths as an offline page."
        ),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Rows to print; 0 prints all.", show_default="the query's own"),
    ] = None,
    format: FormatOption = Format.TABLE,
    graph: GraphOption = DEFAULT_GRAPH,
    home: HomeOption = None,
) -> None:
    """Run a shipped query, a file or any Cypher on Neo4j.

    Example: graphkit query resolvers-for-error --param error="out of memory"
    """
    from graphkit.backends.neo4j.parameters import read_parameters, understood
    from graphkit.backends.neo4j.querying import find_query, list_queries, run

    if html and (show or cypher is None):
        raise typer.BadParameter("it draws the result of a query that is run", param_hint="--html")
    if cypher is None:
        print_rows(list_queries(), format, limit or 0)
        return
    found = find_query(cypher)
    parameters = read_parameters(found, map(_split, param or []))
    if limit is not None and "limit" in found.defaults:
        parameters.setdefault("limit", limit or _ALL_ROWS)
    if show:
        say(found.filled(understood(found, parameters)).rstrip())
        if found.draws:
            note_browser_tip()
        return
    result = run(found, parameters, write=write, home=home, whole_nodes=bool(html))
    _compare_with_folder(home, graph)
    rows = result.frame(brief=format is not Format.JSON)
    print_rows(rows, format, limit or 0, _columns(result) if found.shipped else None)
    if result.why_empty:
        note(result.why_empty)
    if format is Format.TABLE and "limit" not in parameters and len(rows) == found.defaults.get("limit"):
        note(f"The query stops at {len(rows):,} rows; --limit 0 prints all.")
    if html:
        _draw(found, result.first(limit or None), html)
    elif found.draws and result.rows and format is Format.TABLE:
        note("Add --html FILE to draw this.")


def _split(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not (name and equals):
        raise typer.BadParameter(f"expected NAME=VALUE, not {pair!r}", param_hint="--param")
    return name, value


def _compare_with_folder(home: Path | None, graph: Path) -> None:
    from graphkit.backends.neo4j.connection import find_login
    from graphkit.backends.neo4j.contents import Contents, contents

    held = contents(find_login(home), graph)
    if held in (Contents.UNFINISHED, Contents.OLDER_RELEASE, Contents.OTHER_BUILD):
        warn(held.value.format(graph=graph))
    elif held is Contents.A_PART:
        note(held.value.format(graph=graph))


def _columns(result: Result) -> list[Column]:
    """A drawing's paths repeat its other columns at length, so a table has them only if they come first.

    The table adds `corrected` by itself, if any row is.
    """
    left_out = {"corrected", *result.drawn_columns()} - {result.columns[0]}
    return [
        Column(name, name.replace("_", " "), _shortened, spare=place >= _KEY_COLUMNS)
        for place, name in enumerate(result.columns)
        if name not in left_out
    ]


def _shortened(value: Any) -> Any:
    if isinstance(value, list) and len(value) > _ITEMS_SHOWN + 1:
        return f"{cell(value[:_ITEMS_SHOWN])} and {len(value) - _ITEMS_SHOWN:,} more"
    return f"{value:.4f}" if isinstance(value, float) and 0 < value < 0.1 else value


def _draw(found: Query, result: Result, file: Path) -> None:
    from graphkit.explorer.query_page import write_page

    title = found.answers.removesuffix(" (drawing)") if found.text.startswith("//") else ""
    note(f"Drew {write_page(result.network(), file, title)} in {file}.")
