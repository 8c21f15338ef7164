"""`graphkit neo4j push`."""

from __future__ import annotations

from typing import Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.neo4j import HomeOption
from graphkit.cli.options import DEFAULT_GRAPH, GraphOption
from graphkit.cli.output import say, warn

_FULL = "Write everything, changed or not. This undoes edits by hand to graphkit's own properties."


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
            warn(
                f"Kept {count:,} {thing}{'s' * (count != 1)} that left the graph, with your work, as {name}."
            )
