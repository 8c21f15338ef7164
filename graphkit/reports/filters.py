"""The filters that every report and export takes. Nothing here imports a heavy library."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from graphkit.model.schema import INTENTS, OUTCOMES
from graphkit.reports.declaration import Option

When = date | str | int | None
Names = str | int | Sequence[str | int] | None


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A topic must pass every filter that is given. Where one has several values, any of them will do."""

    since: Annotated[When, Option("Topics begun in this year, month or day, or later.", metavar="DATE")] = (
        None
    )
    until: Annotated[When, Option("Topics begun by the end of this one.", metavar="DATE")] = None
    category: Annotated[Names, Option("A category's name or id; repeatable.", list[str], "NAME")] = None
    tag: Annotated[Names, Option("A tag; repeatable.", list[str], "NAME")] = None
    error: Annotated[str | None, Option("An error's id, or words from it.", metavar="ID|WORDS")] = None
    family: Annotated[
        int | str | None, Option("A family's id, or that of any of its topics.", metavar="ID")
    ] = None
    cluster: Annotated[int | str | None, Option("A cluster's id.", int, "ID")] = None
    user: Annotated[str | None, Option("Topics in which this person asked or replied.", metavar="NAME")] = (
        None
    )
    intent: Annotated[Names, Option(f"{', '.join(INTENTS)}; repeatable.", list[str], "INTENT")] = None
    outcome: Annotated[Names, Option(f"{', '.join(OUTCOMES)}; repeatable.", list[str], "OUTCOME")] = None
    system: Annotated[
        Names, Option("The question states this operating system; repeatable.", list[str], "NAME")
    ] = None
    software: Annotated[
        Names,
        Option(
            'The question states this version: CUDA, "CUDA 11" or "CUDA 11.8"; repeatable.', list[str], "NAME"
        ),
    ] = None
    match: Annotated[
        str | None,
        Option('Topics whose title and posts hold all these words, or "quoted phrases".', metavar="WORDS"),
    ] = None


FILTERS = dict(inspect.signature(Filters, eval_str=True).parameters)
