"""The `ask` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.options import DEFAULT_GRAPH, Format, FormatOption, GraphOption, LimitOption
from graphkit.cli.output import cell, print_json, print_rows, records, say

if TYPE_CHECKING:
    from graphkit.reports.ask import Answer

_PARTS = ("errors", "topics", "experts")


def ask(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="An error or a question; - is standard input."),
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines of id, title, body and username.")
    ] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="The asker, never suggested.")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    format: FormatOption = Format.TABLE,
    limit: LimitOption = 5,
) -> None:
    """Find a question's error, earlier fixes and likely solvers.

    Example: graphkit ask "RuntimeError: CUDA error: device-side assert triggered"
    """
    from graphkit.analysis.search.questions import read_batch, read_text

    if bool(text) == bool(batch):
        raise typer.BadParameter("give either a question or --batch FILE.")
    forum = graphkit.load(graph)
    if batch:
        answers = forum.ask_many(read_batch(batch), limit=limit)
    else:
        body = read_text(Path("-")) if text == ["-"] else " ".join(text or [])
        answers = [forum.ask(body, username=username, limit=limit)]

    if format is Format.JSON:
        objects = [{"id": a.id, **{part: records(getattr(a, part)) for part in _PARTS}} for a in answers]
        print_json(objects if batch else objects[0])
    elif format is Format.CSV:
        _print_csv(answers)
    else:
        for answer in answers:
            if batch:
                say(f"\n== Question {cell(answer.id)}")
            _print_answer(answer)


def _print_csv(answers: list[Answer]) -> None:
    """One table for all three parts, told apart by `kind`."""
    import pandas as pd

    parts = [
        getattr(answer, part).assign(question=cell(answer.id), kind=part.removesuffix("s"))
        for answer in answers
        for part in _PARTS
    ]
    rows = pd.concat([pd.DataFrame(columns=["question", "kind"]), *parts], ignore_index=True)
    print_rows(rows, Format.CSV)


def _print_answer(answer: Answer) -> None:
    if answer.topics.empty:
        say("Nothing close: no earlier topic resembles this question.")
        return
    for error in records(answer.errors):
        say(f"Error {error['id']}: {cell(error['signature'])}")
        say("  topics: {topics}; solutions: {accepted} accepted, {inferred} inferred\n".format(**error))
    say("Closest topics")
    for topic in records(answer.topics):
        _print_topic(topic)
    if len(answer.experts):
        say("\nLikely to solve it")
        width = answer.experts["username"].str.len().max()
        for expert in records(answer.experts):
            say(f"  {cell(expert['username']):{width}}  {expert['reason']}")


def _print_topic(topic: dict[str, Any]) -> None:
    begun = f", {cell(topic['created_at'])}" if topic["created_at"] else ""
    say(f"\n  {cell(topic['title'])} (topic {topic['topic_id']}{begun})")
    say(f"    why: {topic['reason']}")
    if topic["solution_post_number"] is None:
        say(f"    {topic['status']}")
    else:
        author = f" by {cell(topic['solution_username'])}" if topic["solution_username"] else ""
        say(f"    {topic['status']} solution, post {topic['solution_post_number']}{author}:")
        say(f"      {topic['solution_excerpt']}")
    if url := topic["solution_url"] or topic["url"]:
        say(f"    {cell(url)}")
