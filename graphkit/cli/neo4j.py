"""The commands under `graphkit neo4j`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_OUT, Format, FormatOption, GraphOption, OutOption
from graphkit.cli.output import note, print_record, say, warn
from graphkit.text.phrasing import counted

if TYPE_CHECKING:
    from graphkit.backends.neo4j.server import Server

HELP = "Run a local Neo4j server, and load the graph into it or any other."
_FULL = "Write everything, changed or not. This undoes edits by hand to graphkit's own properties."

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        help="The local server's folder.",
        show_default="GRAPHKIT_NEO4J_HOME, else among your application data",
    ),
]
# Every command takes --graph, so that a script can pass it to all of them.
UnusedGraph = Annotated[Path | None, typer.Option("--graph", hidden=True)]


def up(
    home: HomeOption = None,
    bolt_port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="PORT", help="For queries.", show_default="7687")
    ] = None,
    http_port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="PORT", help="For Browser.", show_default="7474")
    ] = None,
    memory: Annotated[
        int | None, typer.Option(min=1, metavar="GB", help="Heap and page cache together.", show_default="2")
    ] = None,
    gds: Annotated[
        bool | None,
        typer.Option("--gds/--no-gds", help="Add the Graph Data Science plug-in.", show_default="--no-gds"),
    ] = None,
    graph: UnusedGraph = None,
) -> None:
    """Start Neo4j on this machine. Needs Java 17 or 21, and Maven the first time.

    Ports, memory and --gds are remembered for the next start.
    """
    from graphkit.backends import neo4j

    _describe(neo4j.up(home, bolt_port=bolt_port, http_port=http_port, memory=memory, gds=gds, progress=True))
    note("Load a graph with `graphkit neo4j push`. Stop the server with `graphkit neo4j down`.")
    note_browser_tip()


def status(
    home: HomeOption = None, graph: GraphOption = DEFAULT_GRAPH, format: FormatOption = Format.TABLE
) -> None:
    """Say whether the local server is running, how to sign in, and what it holds."""
    from graphkit.backends import neo4j
    from graphkit.backends.neo4j.contents import contents
    from graphkit.backends.neo4j.home import home_folder

    server = neo4j.status(home)
    held = contents(server.login(), graph) if server else None
    if format is not Format.TABLE:
        fields = ("pid", "bolt_uri", "browser_url", "username", "password_file", "gds")
        record = {"running": bool(server), "home": home_folder(home), "contents": held and held.name.lower()}
        record |= {name: getattr(server, name, None) for name in fields}
        print_record(record, format)
    elif server and held:
        _describe(server)
        say(held.value.format(graph=graph))
    else:
        say(f"Neo4j is not running in {home_folder(home)}.")


def down(home: HomeOption = None, graph: UnusedGraph = None) -> None:
    """Stop the local server. Its data stays."""
    from graphkit.backends import neo4j

    say("Neo4j has stopped." if neo4j.down(home) else "Neo4j is not running.")


def favourites(out: OutOption = DEFAULT_OUT, graph: UnusedGraph = None) -> None:
    """Write the shipped queries and a style as two files to drop on Neo4j Browser."""
    from graphkit.backends import neo4j

    queries, style = neo4j.write_browser_files(out)
    say(f"Drag these onto the Neo4j Browser window, one at a time:\n  {queries}\n  {style}")
    note_browser_tip()


@with_filters
def push(
    graph: GraphOption = DEFAULT_GRAPH,
    home: HomeOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Remove another forum pushed earlier.")] = False,
    full: Annotated[bool, typer.Option("--full", help=_FULL)] = False,
    **filters: Any,
) -> None:
    """Load the graph into the server in NEO4J_URI, or else the local one.

    Run it again after an update or an interruption. It writes only what changed, and keeps the properties,
    labels and notes that you added. With filters, the database holds only the topics that pass.

    Example: graphkit neo4j push --since 2023
    """
    from graphkit.backends import neo4j

    view = graphkit.load(graph).where(**filters)
    pushed = neo4j.push(view, home=home, replace=replace, full=full, progress=True)
    for sentence in (*view.caveats, *pushed.warnings):
        warn(sentence)
    say(f"Pushed {pushed.nodes:,} nodes and {pushed.relationships:,} relationships to {pushed.uri}.")
    if pushed.written < pushed.nodes + pushed.relationships:
        say(f"{pushed.written:,} of them were new or had changed." if pushed.written else "None had changed.")
    if pushed.removed:
        say(f"Removed {pushed.removed:,} that the graph no longer has.")
    for count, thing, name in (
        (pushed.kept, "node", ":GraphkitGone"),
        (pushed.kept_relationships, "relationship", ":GRAPHKIT_GONE"),
    ):
        if count:
            warn(f"Kept {counted(count, thing)} that left the graph, with your work, as {name}.")


SUBCOMMANDS = (up, status, down, favourites, push)


def note_browser_tip() -> None:
    from graphkit.backends.neo4j.library import ONLY_RESULTS

    note(f"In Browser, run `{ONLY_RESULTS}` once, or it also draws relationships that were not asked for.")


def _describe(server: Server) -> None:
    say(f"Neo4j is running (process {server.pid}).")
    say(f"  Browser   {server.browser_url}")
    say(f"  Bolt      {server.bolt_uri}")
    say(f"  Username  {server.username}")
    say(f"  Password  in {server.password_file}")
    if server.gds:
        say("  Plug-in   Graph Data Science")
