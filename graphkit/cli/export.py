"""The `export` command."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_OUT, GraphOption, OpenOption, OutOption
from graphkit.cli.output import say, warn

_ANONYMIZE = (
    "Replace people's names with aliases, in text too, and drop profile links. It cannot hide names that the "
    "dump does not list or that are ordinary words, nor what people say about themselves. A post's link and "
    "words still lead to its author on the forum."
)


class Kind(StrEnum):
    HTML = "html"
    GRAPHML = "graphml"
    GEXF = "gexf"
    CSV = "csv"


def export(
    graph: GraphOption = DEFAULT_GRAPH,
    out: OutOption = DEFAULT_OUT,
    kind: Annotated[Kind, typer.Option("--as", help="The page, or files for Gephi and pandas.")] = Kind.HTML,
    topic: Annotated[str | None, typer.Option(metavar="ID", help="A small page about one thread.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ID", help="A small page about one cluster.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="A small page about one person.")] = None,
    error: Annotated[
        str | None, typer.Option(metavar="ID|WORDS", help="A small page about one error.")
    ] = None,
    anonymize: Annotated[bool, typer.Option("--anonymize", help=_ANONYMIZE)] = False,
    open_it: OpenOption = False,
) -> None:
    """Write the explorer, one HTML file that needs no network, or the graph as GraphML, GEXF or CSV.

    Example: graphkit export --error "out of memory" --open
    """
    focuses = sum(name is not None for name in (topic, cluster, user, error))
    if focuses > 1:
        raise typer.BadParameter("give only one of --topic, --cluster, --user and --error")
    if kind != Kind.HTML and (focuses or open_it):
        raise typer.BadParameter(
            f"--topic, --cluster, --user, --error and --open are for pages, not for {kind}"
        )

    import graphkit
    from graphkit.export import export as write

    written = write(
        graphkit.load(graph),
        out,
        kind.value,
        topic=topic,
        cluster=cluster,
        user=user,
        error=error,
        anonymize=anonymize,
        progress=True,
    )
    say(str(written))
    if open_it:
        open_page(written)


def open_page(path: Path) -> None:
    """Show a page in the default browser or, where there is none, say what to open."""
    import webbrowser

    address = path.resolve().as_uri()
    if not webbrowser.open(address):
        warn(f"Found no browser. Open {address} in one.")
