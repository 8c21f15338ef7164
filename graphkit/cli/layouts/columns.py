"""`--columns`: prints only the fields that the user names, in their order."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from graphkit.cli.options import Format
from graphkit.cli.output import print_record, print_rows
from graphkit.exceptions import BadOption
from graphkit.reports.declaration import Column
from graphkit.reports.fields import duration, in_words, percent

if TYPE_CHECKING:
    import pandas as pd


def print_columns(
    result: pd.DataFrame | dict[str, Any], names: str, usual: Sequence[Column], format: Format, limit: int
) -> None:
    """A field that has one of the `usual` columns keeps its look, and may also be named by its heading."""
    fields = list(result)
    columns = list(dict.fromkeys(_column(name.strip(), fields, usual) for name in names.split(",")))
    chosen = [column.field for column in columns]
    if isinstance(result, dict):
        print_record({field: result[field] for field in chosen}, format, columns)
    else:  # A table may link a cell to an address in a field that it does not show.
        print_rows(result[chosen] if format.is_data else result, format, limit, columns)


def _column(name: str, fields: Collection[str], usual: Sequence[Column]) -> Column:
    field = name.lower().replace(" ", "_")
    if field not in fields:
        field = next((c.field for c in usual if c.heading.lower() == in_words(field) != ""), field)
    if field not in fields:
        raise BadOption(f"There is no field “{name}”. Choose from: {', '.join(fields)}.")
    is_share = re.search(r"_share(?:_low|_high)?$", field)
    is_time = re.search(r"hours_to_.*(?<!_change)$", field)
    plain = Column(field, in_words(field), percent if is_share else duration if is_time else None)
    return next((column._replace(spare=False) for column in usual if column.field == field), plain)
