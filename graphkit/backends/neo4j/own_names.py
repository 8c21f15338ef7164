"""Renames people's own properties and labels where graphkit needs the same name."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from graphkit.backends.neo4j.statements import Table, ours
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model import schema, store
from graphkit.model.manifest import FORMAT_VERSION
from graphkit.text.phrasing import counted

_WITH_TWO_LABELS = """
    MATCH (x) WHERE size(labels(x)) > 1 AND x.graphkit_id IS NOT NULL
    WITH x, [label IN labels(x) WHERE label IN $labels] AS labels
    WHERE size(labels) > CASE WHEN x:GraphkitGone THEN 0 ELSE 1 END
    RETURN collect([elementId(x), labels, CASE WHEN NOT x:GraphkitGone THEN keys(x) END])"""


def free_new_properties(database: Transactions, pushed_format: int) -> list[str]:
    """Make room for the properties that the schema has gained since the format of the last push."""
    if pushed_format >= FORMAT_VERSION:
        return []
    warnings = []
    for name, earlier in store.format_columns(pushed_format).items():
        table = schema.TABLES[name]
        if added := [column.name for column in table.properties if column.name not in earlier.names]:
            warnings += free_properties(database, table, ours(table), added)
    return warnings


def free_properties(
    database: Transactions, table: Table, match: str, names: list[str], **parameters: Any
) -> list[str]:
    """Put `own_` before these names on each `x` that is matched, and return a warning for each name found."""
    used = database.read(
        f"{match} WITH x WHERE any(name IN keys(x) WHERE name IN $names) "
        "UNWIND keys(x) AS name RETURN collect(DISTINCT name)",
        names=names,
        **parameters,
    )
    warnings = []
    for name in (name for name in names if name in used):
        free = f"own_{name}"
        while free in used:
            free = f"own_{free}"
        count = database.write_all(
            f"""{match} WITH DISTINCT x WHERE x.{name} IS NOT NULL WITH x LIMIT $rows
            SET x.{free} = x.{name} REMOVE x.{name} RETURN count(*)""",
            **parameters,
        )
        warnings.append(_warning(f"property `{name}`", free, count, table))
    return warnings


def free_labels(database: Transactions) -> list[str]:
    """Put `Own` before one of graphkit's labels that someone gave to a node of another, as `Fix` to a post.

    A node's true label is the one that accounts for most of its properties.
    """
    wrong = defaultdict(list)
    for element, labels, names in database.read(_WITH_TWO_LABELS, labels=list(schema.LABELS)):
        true = names and max(labels, key=lambda label: _fit(schema.LABELS[label], names))
        for label in set(labels) - {true}:
            wrong[label, true or "GraphkitGone"].append(element)
    warnings = []
    for (label, true), elements in sorted(wrong.items()):
        database.write_each(
            f"UNWIND $items AS item MATCH (x) WHERE elementId(x) = item REMOVE x:{label} SET x:Own{label}",
            elements,
        )
        warnings.append(
            _warning(f"label `{label}`", f"Own{label}", len(elements), schema.Label(true, "", ()))
        )
    return warnings


def _fit(label: schema.Label, names: list[str]) -> tuple[int, int]:
    return sum(column.name in names for column in label.properties), -len(label.properties)


def _warning(what: str, free: str, count: int, table: Table) -> str:
    things = f"{table.name} {'node' if isinstance(table, schema.Label) else 'relationship'}"
    where = counted(count, things)
    return f"Your {what} on {where} is now `{free}`, because graphkit uses that name."
