"""The `ask` command."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import graphkit
from graphkit.cli.declared import with_filters
from graphkit.cli.layouts.answers import print_answers, print_request
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption, LimitOption
from graphkit.cli.output import note


@with_filters
def ask(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="An error or a question; - is standard input."),
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Questions as JSON or CSV: id, title, body, username.")
    ] = None,
    topic: Annotated[
        str | None, typer.Option(metavar="ID", help="A topic in the graph, by id or address.")
    ] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="The asker, never suggested.")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = 5,
    fixes: Annotated[int, typer.Option(min=0, metavar="N", help="Remedies to show; 0 shows all.")] = 3,
    **filters: Any,
) -> None:
    """Find what worked for an error or question, the closest topics and whom to ask.

    Example: graphkit ask "RuntimeError: CUDA error: device-side assert triggered"
    """
    if sum(map(bool, (text, batch, topic))) != 1:
        raise typer.BadParameter("give either a question or --batch FILE, or else --topic ID.")
    forum = graphkit.load(graph).where(**filters)
    if batch:
        from graphkit.sources.batches import read_batch

        answers = forum.ask_many(read_batch(batch), username=username, limit=limit, fixes=fixes)
    else:
        body = _pasted() if text == ["-"] else " ".join(text or [])
        answers = [forum.ask(body, username=username, topic=topic, limit=limit, fixes=fixes)]

    if topic and format is Format.TABLE:
        print_request(forum, answers[0])
    print_answers(answers, format, is_batch=bool(batch))
    for caveat in forum.caveats:
        note(caveat)


def _pasted() -> str:
    from graphkit.sources.files.sheets import whole_text
    from graphkit.sources.files.streams import Stream

    return whole_text("standard input", Stream(sys.stdin.buffer.read))
