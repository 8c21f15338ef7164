"""`graphkit neo4j push`."""

from __future__ import annotations

from typing import Annotated

import typer

import graphkit
from graphkit.cli.neo4j import HomeOption
from graphkit.cli.options import DEFAULT_GRAPH, GraphOption
from graphkit.cli.output import say, warn


def push(
    graph: GraphOption = DEFAULT_GRAPH,
    home: HomeOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Remove another forum pushed earlier.")] = False,
) -> None:
    """Load the graph into the server in NEO4J_URI, or else the local one.

    Run it again after a rebuild or an interruption. It leaves alone whatever it did not write.
    """
    from graphkit.backends import neo4j
    from graphkit.reports.caveats import caveats

    loaded = graphkit.load(graph)
    pushed = neo4j.push(loaded, home=home, replace=replace, progress=True)
    for caveat in caveats(loaded.tables):
        warn(caveat)
    say(f"Pushed {pushed.nodes:,} nodes and {pushed.relationships:,} relationships to {pushed.uri}.")
    if pushed.removed:
        say(f"Removed {pushed.removed:,} that the graph no longer has.")
    if pushed.kept:
        warn(f"Gone nodes kept as :GraphkitGone, because your relationships are attached: {pushed.kept:,}.")
