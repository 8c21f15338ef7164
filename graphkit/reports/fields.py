"""Fields and table columns that several reports share."""

from __future__ import annotations

from graphkit.model.schema import Label
from graphkit.reports.declaration import Column


def properties(label: Label, *names: str) -> dict[str, str]:
    """The meanings of these properties, or of all."""
    meanings = {name: doc for name, _, doc in label.properties}
    return {name: meanings[name] for name in names or meanings}


def duration(hours: float) -> str:
    """
    >>> duration(0.5), duration(5.2), duration(100)
    ('30 min', '5 h', '4 d')
    """
    return f"{hours * 60:.0f} min" if hours < 1 else f"{hours:.0f} h" if hours < 48 else f"{hours / 24:.0f} d"


def on_one_line(text: str) -> str:
    r"""With a mark for each line break, so that two commands do not read as one.

    >>> on_one_line("cd build\n\nmake")
    'cd build ↵ make'
    """
    return " ↵ ".join(line.strip() for line in text.splitlines() if line.strip())


def in_words(value: str) -> str:
    return value.replace("_", " ")


percent = "{:.0%}".format

ANSWER_KINDS = [Column("accepted"), Column("inferred", "confirmed"), Column("unconfirmed")]
GROUP_FIGURES = [
    Column("topics"),
    *ANSWER_KINDS,
    Column("resolved_share", "solved or answered", percent, spare=True),
]
GROUP_DETAILS = [
    Column("direction", "trend", spare=True),
    Column("top_resolvers", "top resolvers", spare=True),
    Column("median_hours_to_solution", "time to fix", duration, spare=True),
]
