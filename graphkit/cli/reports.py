"""The commands that print what a stored graph found."""

from __future__ import annotations

from typing import Annotated

import typer

import graphkit
from graphkit.cli import columns
from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_LIMIT, Format, FormatOption, GraphOption, LimitOption
from graphkit.cli.output import note, print_record, print_rows, say
from graphkit.cli.tree import print_tree


def stats(graph: GraphOption = DEFAULT_GRAPH, format: FormatOption = Format.TABLE) -> None:
    """Count topics, posts, users and solutions."""
    print_record(graphkit.load(graph).stats(), format)


def resolvers(
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="From this year, month or day on.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Up to the end of this one.")] = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="A category's name or id.")] = None,
    tag: Annotated[str | None, typer.Option(metavar="NAME", help="A tag.")] = None,
    error: Annotated[
        str | None, typer.Option(metavar="TEXT", help="An error's id, or words from it.")
    ] = None,
    cluster: Annotated[int | None, typer.Option(metavar="ID", help="A cluster's id.")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = DEFAULT_LIMIT,
) -> None:
    """Rank people by problems solved for others.

    Example: graphkit resolvers --error "out of memory" --since 2024
    """
    ranking = graphkit.load(graph).resolvers(
        since=since, until=until, category=category, tag=tag, error=error, cluster=cluster
    )
    print_rows(ranking, format, limit, columns.RESOLVERS)
    note(ranking.attrs["basis"])


def chains(
    topic: Annotated[str | None, typer.Option(metavar="ID", help="One topic, by id or address.")] = None,
    to_solution: Annotated[bool, typer.Option("--to-solution", help="End chains at the solution.")] = False,
    one_per_topic: Annotated[
        bool, typer.Option("--one-per-topic", help="Only each topic's longest.")
    ] = False,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = DEFAULT_LIMIT,
) -> None:
    """List the longest reply chains, or draw one topic's tree.

    Example: graphkit chains --topic 89547
    """
    forum = graphkit.load(graph)
    if topic is not None and format is Format.TABLE and not to_solution:
        print_tree(forum.thread(topic))
    else:
        found = forum.chains(topic, to_solution=to_solution, one_per_topic=one_per_topic, limit=limit)
        print_rows(found, format, limit, columns.CHAINS)


def solutions(
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, metavar="X", help="0 lists the best candidate of every topic.", show_default="0.5"
        ),
    ] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = DEFAULT_LIMIT,
) -> None:
    """List accepted and inferred solutions, with the evidence."""
    print_rows(graphkit.load(graph).solutions(min_confidence), format, limit, columns.SOLUTIONS)


def errors(
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = DEFAULT_LIMIT,
) -> None:
    """List error signatures, most reported first."""
    print_rows(graphkit.load(graph).errors(), format, limit, columns.ERRORS)


def clusters(
    all: Annotated[bool, typer.Option("--all", help="Also those that hold no error.")] = False,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = DEFAULT_LIMIT,
) -> None:
    """List the families of topics that hold errors."""
    print_rows(graphkit.load(graph).clusters(all), format, limit, columns.CLUSTERS)


def gaps(
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Rows of each kind; 0 prints all.")] = 10,
) -> None:
    """Show what needs attention.

    Recurring errors with no solution, open topics whose error was solved elsewhere, clusters that rest on
    one person or on people who have left, and errors on the rise.
    """
    found = graphkit.load(graph).gaps()
    if format is not Format.TABLE:
        print_rows(found.groupby("kind").head(limit) if limit else found, format)
        return
    for kind, (heading, shown) in columns.GAPS.items():
        rows = found[found["kind"] == kind]
        say(f"{heading}: {len(rows) or 'none'}")
        if len(rows):
            print_rows(rows, format, limit, shown)
        say()
