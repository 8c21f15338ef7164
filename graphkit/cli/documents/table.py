"""A table whose cells are put into words, and which each format then lays out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


class TextColumn(NamedTuple):
    heading: str
    cells: Sequence[str]  # Two spaces at the start of one indent it by a step.
    urls: Sequence[str | None]
    is_number: bool = False
    spare: bool = False


def fitting(columns: Sequence[TextColumn], fits: Callable[[Sequence[TextColumn]], bool]) -> list[TextColumn]:
    """The columns without as many spare ones, from the right, as keep them from fitting."""
    kept = list(columns)
    while not fits(kept) and (spare := [place for place, column in enumerate(kept) if column.spare]):
        del kept[spare[-1]]
    return kept


def indent_of(cell: str) -> int:
    return (len(cell) - len(cell.lstrip(" "))) // 2
