"""The `review` command."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.next_steps import pastable
from graphkit.cli.options import DEFAULT_GRAPH, GraphOption
from graphkit.cli.output import say
from graphkit.cli.review.wording import definitions
from graphkit.exceptions import BadOption, NotFound

if TYPE_CHECKING:
    from graphkit.backends.review.labels import Labels
    from graphkit.graph import Graph


@with_filters
def review(
    size: Annotated[int, typer.Option(min=0, metavar="N", help="Threads in the sample; 0 takes all.")] = 50,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed draws another sample.")] = 0,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the sample as CSV, to label it elsewhere.")
    ] = None,
    read: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the labels in such a file.")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    **filters: Any,
) -> None:
    """Label a random sample of threads, blind, for `evaluate`.

    One key gives a label, and ? explains them. Each is saved at once in the graph's corrections.txt, so you
    can stop at any time and go on with the same command.

    Example: graphkit review --size 100 --since 2024
    """
    from graphkit.reports.view import what_exists

    view = graphkit.load(graph).where(**filters)
    if instead := what_exists(view.tables):
        raise NotFound(instead)
    if write is None and read is None:
        _in_terminal(view, size, seed, graph)
        return
    rows = view.review(size, seed, write=write, read=read)
    if write is None:
        from graphkit.backends.review.labels import Labels

        say(f"Threads with labels in {read}: {len(rows):,}.")
        _say_what_next(Labels(view.tables), rows["topic_id"].tolist(), graph)
    else:
        say(f"Threads written to {write}: {len(rows):,}. Fill in intent, outcome and fix_post.\n")
        say("\n".join(definitions(80)))
        say(f"Then save it as CSV, and run: {pastable('review', '--read', write, graph=graph)}")


def _in_terminal(view: Graph, size: int, seed: int, graph: Path) -> None:
    from graphkit.backends.review.labels import Labels
    from graphkit.cli.review.screen import run
    from graphkit.cli.review.session import Session
    from graphkit.reports.reviewing import sample

    labels, threads = Labels(view.tables), sample(view.tables, size, seed)
    session = Session(threads, labels)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadOption("A review needs a terminal. To label elsewhere, give --write FILE, then --read FILE.")
    if session.done < len(threads):
        run(session)
    if session.done < len(threads):
        say(f"{session.done:,} of {len(threads):,} threads are labelled. The same command goes on from here.")
    else:
        more = " A larger --size adds more." * (len(threads) == size)
        say(f"{len(threads):,} of {len(threads):,} threads are labelled.{more}")
    if labelled := [thread.topic_id for thread in threads if labels.of(thread).intent]:
        _say_what_next(labels, labelled, graph)


def _say_what_next(labels: Labels, topic_ids: list[int], graph: Path) -> None:
    say(f"Your labels are saved as corrections in {labels.file}.")
    if overruled := list(filter(labels.overrules_forum, topic_ids)):
        say(f"They overrule the forum's solved mark or tag on topics: {', '.join(map(str, overruled))}.")
    say(f"`{pastable('evaluate', graph=graph)}` scores graphkit against them.")
    say(f"`{pastable('update', graph=graph)}` applies them to the graph.")
