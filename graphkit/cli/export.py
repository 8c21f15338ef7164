"""The `export` command."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_OUT, GraphOption, OpenOption, OutOption
from graphkit.cli.output import note, say, warn

_ANONYMIZE = (
    "Replace people's names with aliases, in text too, mask pasted secrets, and drop profile links. It "
    "misses some names, and what people say about themselves. A post's link and words still lead to its "
    "author on the forum."
)
_NO_TEXT = "Write only structure and figures: no post text, titles, errors, names, tags or links."
_KINDS = "The page, a document of known issues to post, or files for Gephi and pandas."
_LIMIT = typer.Option(
    metavar="N",
    min=0,
    help="Families in the known issues; 0 writes all.",
    show_default="what fits in one post",
)


class Kind(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    GRAPHML = "graphml"
    GEXF = "gexf"
    CSV = "csv"


@with_filters
def export(
    graph: GraphOption = DEFAULT_GRAPH,
    out: OutOption = DEFAULT_OUT,
    kind: Annotated[Kind, typer.Option("--as", help=_KINDS)] = Kind.HTML,
    topic: Annotated[str | None, typer.Option(metavar="ID", help="A small page about one thread.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ID", help="A small page about one cluster.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="A small page about one person.")] = None,
    error: Annotated[
        str | None, typer.Option(metavar="ID|WORDS", help="A small page about one error.")
    ] = None,
    anonymize: Annotated[bool, typer.Option("--anonymize", help=_ANONYMIZE)] = False,
    no_text: Annotated[bool, typer.Option("--no-text", help=_NO_TEXT)] = False,
    limit: Annotated[int | None, _LIMIT] = None,
    open_it: OpenOption = False,
    **filters: Any,
) -> None:
    """Write the explorer, known issues as Markdown, or the graph as GraphML, GEXF or CSV.

    The explorer is one HTML file that needs no network. The known issues give each family's symptom and the
    fixes that worked, with credit and links.

    A page opens on the first of --topic, --error, --cluster and --user that is given. The others, and all
    three of the last for a file, narrow the graph like any filter.

    Example: graphkit export --error "out of memory" --open
    """
    if kind != Kind.HTML and open_it:
        raise typer.BadParameter(f"--open is for pages, not for {kind}")
    view = graphkit.load(graph).where(**filters)
    focus = {"topic": topic, "cluster": cluster, "user": user, "error": error}
    written = view.export(
        out, kind.value, **focus, anonymize=anonymize, no_text=no_text, limit=limit, progress=True
    )
    say(str(written))
    if (anonymize or no_text) and (others := _beside(written)):
        note(f"This export did not change what else {written.parent} holds, which may have names: {others}.")
    for caveat in view.caveats:
        note(caveat)
    if open_it:
        open_page(written)


def _beside(written: Path) -> str:
    names = sorted(entry.name for entry in written.parent.glob("[!.]*") if entry.name != written.name)
    return ", ".join([*names[:3], "…"] if len(names) > 3 else names)


def open_page(path: Path) -> None:
    """Show a page in the default browser or, where there is none, say what to open."""
    import webbrowser

    address = path.resolve().as_uri()
    if not webbrowser.open(address):
        warn(f"Found no browser. Open {address} in one.")
