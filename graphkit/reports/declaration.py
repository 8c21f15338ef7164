"""How a report declares its options and the columns of its table. Nothing here imports a heavy library."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple


class Option(NamedTuple):
    """Annotates a parameter that the command offers too. `kind` is what the command line parses."""

    help: str
    kind: Any = str
    metavar: str | None = None
    is_argument: bool = False
    least: float | None = None
    most: float | None = None
    shown_default: str | None = None


class Column(NamedTuple):
    """How a table shows a field. On a narrow terminal or page, columns that are `spare` go first."""

    field: str
    heading: str = ""
    show: Callable[[Any], str] | None = None
    spare: bool = False
    link: str | None = None  # The field with the address that it leads to in Markdown.


@dataclass(frozen=True)
class Report:
    """A function from a graph's tables to a DataFrame, or to one dict, and how to show its result.

    The function's docstring is the help. A DataFrame may say what it rests on in `attrs["basis"]`.
    """

    function: Callable[..., Any]
    fields: Mapping[str, str]  # The fields of the result, in order, each with its meaning.
    columns: Sequence[Column] = ()  # A column whose field the result lacks is left out.
    # In place of `columns`: a heading and a table for each value of the field `kind`.
    sections: Mapping[str, tuple[str, Sequence[Column]]] = field(default_factory=dict)
    example: str = ""
    limit: int | None = 20  # Rows that the command prints by default. None: it has no --limit.

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """All but the first, which takes the tables."""
        return list(inspect.signature(self.function, eval_str=True).parameters.values())[1:]


def report(**declared: Any) -> Callable[[Callable[..., Any]], Report]:
    """Declare a function as a `Report`."""
    return partial(Report, **declared)
