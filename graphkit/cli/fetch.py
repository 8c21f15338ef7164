"""The `fetch` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import graphkit
from graphkit.cli.next_steps import pastable
from graphkit.cli.options import DEFAULT_GRAPH, GraphOption
from graphkit.cli.output import note, say, warn

if TYPE_CHECKING:
    from graphkit.sources.live import FetchReport

_MOST_NAMED = 10


def fetch(
    url: Annotated[str, typer.Argument(metavar="URL", help="A forum, or a category, tag or topic in it.")],
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to save. [default: HOST.dump]")
    ] = None,
    category: Annotated[
        str | None, typer.Option(metavar="NAME", help="Name, slug or id; subcategories included.")
    ] = None,
    tag: Annotated[str | None, typer.Option(metavar="NAME", help="Topics with this tag.")] = None,
    search: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Topics that the forum's search finds.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Begun in this year, month or day, or later.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Begun by the end of this one.")] = None,
    max_topics: Annotated[int | None, typer.Option(metavar="N", help="Only the N newest.", min=1)] = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="Get only the threads that --graph holds in part.")
    ] = False,
    graph: GraphOption = DEFAULT_GRAPH,
    refresh: Annotated[bool, typer.Option("--refresh", help="Also get topics that look unchanged.")] = False,
    rate: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Requests a minute. [default: 150; 50 with a key]"),
    ] = None,
    timeout: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, help="When to retry a silent request.")
    ] = 30,
) -> None:
    """Download a live forum, or bring an earlier download up to date.

    An API key is read from DISCOURSE_API_KEY and DISCOURSE_API_USERNAME.

    Example: graphkit fetch https://forum.example --to dump --since 2025-06
    """
    try:
        report = graphkit.fetch(
            url,
            to,
            category=category,
            tag=tag,
            search=search,
            since=since,
            until=until,
            max_topics=max_topics,
            complete=graph if complete else None,
            refresh=refresh,
            rate=rate,
            timeout=timeout,
            progress=True,
        )
    except KeyboardInterrupt:
        note("Stopped. Run the command again to go on from here.")
        raise
    report_fetch(report)
    if report.failed:
        raise typer.Exit(1)
    if report.new or report.updated:
        note(f"Next: {pastable('update' if complete else 'run', report.folder, graph=graph)}")


def report_fetch(report: FetchReport) -> None:
    """Print what was downloaded, and warn of what was not."""
    for warning in report.warnings:
        warn(warning)
    _warn_of(report.skipped, "skipped")
    _warn_of(report.failed, "failed, and will be tried again next time")
    say(
        f"Topics of {report.base_url} in {report.folder}: {report.new:,} new, {report.updated:,} updated, "
        f"{report.unchanged:,} unchanged ({report.posts:,} posts in {report.requests:,} requests)."
    )
    if report.rechecked:
        note(f"Recent unsolved topics that were read again for edits: {report.rechecked:,}.")
    if report.forum_count != report.saved_count:
        note(f"The forum counts {report.forum_count:,} topics here; {report.saved_count:,} are saved.")
    elif report.forum_count:
        note(f"That agrees with the forum's own count of {report.forum_count:,} topics.")


def _warn_of(topics: dict[int, str], outcome: str) -> None:
    for topic_id, why in list(topics.items())[:_MOST_NAMED]:
        warn(f"Topic {topic_id} {outcome}: {why}")
    if len(topics) > _MOST_NAMED:
        warn(f"{len(topics) - _MOST_NAMED:,} more {outcome}.")
