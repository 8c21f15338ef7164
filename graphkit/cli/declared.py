"""Turns declared options, those of a report and the filters, into the parameters of a command."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from inspect import Parameter
from typing import Annotated, Any, get_args

import typer

from graphkit.reports.declaration import Option
from graphkit.reports.filters import FILTERS


def offered(declared: Iterable[Parameter]) -> list[Parameter]:
    """The parameters that are annotated with an `Option`, as Typer wants them."""
    found = []
    for parameter in declared:
        for option in (note for note in get_args(parameter.annotation) if isinstance(note, Option)):
            kind = option.kind | None if parameter.default is None else option.kind
            annotation = Annotated[kind, _typer_parameter(parameter.name, option)]  # type: ignore[valid-type]
            found.append(
                Parameter(
                    parameter.name, Parameter.KEYWORD_ONLY, default=parameter.default, annotation=annotation
                )
            )
    return found


def with_filters(command: Callable[..., None], first: Iterable[Parameter] = ()) -> Callable[..., None]:
    """Give a command that takes `**options` these parameters, and each filter that it lacks."""
    fixed = inspect.signature(command, eval_str=True).parameters.values()
    own = [*first, *(p.replace(kind=p.KEYWORD_ONLY) for p in fixed if p.kind != p.VAR_KEYWORD)]
    filters = offered(p for name, p in FILTERS.items() if name not in {parameter.name for parameter in own})
    command.__dict__["__signature__"] = inspect.Signature([*own, *filters])
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *filters)}
    return command


def _typer_parameter(name: str, option: Option) -> Any:
    if option.is_argument:
        return typer.Argument(metavar=option.metavar, help=option.help)
    return typer.Option(
        "--" + name.replace("_", "-"),
        metavar=option.metavar,
        help=option.help,
        min=option.least,
        max=option.most,
        show_default=option.shown_default or True,
    )
