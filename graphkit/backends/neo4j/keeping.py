"""Takes nodes and relationships out of the graph, and brings them back, without losing what people added.

What leaves is first emptied of graphkit's content and set aside: a node as `GraphkitGone`, a relationship as
`GRAPHKIT_GONE`. `sweep` then deletes whatever has nothing of anyone else's. Each step is one transaction a
batch, so that a push may be killed between any two.
"""

from __future__ import annotations

from typing import Any

from graphkit.backends.neo4j.following import Fates
from graphkit.backends.neo4j.own_names import free_properties
from graphkit.backends.neo4j.statements import BOOKKEEPING, Table
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model.schema import RELATIONSHIPS, Label

_EACH_NODE = "UNWIND $items AS item MATCH (x) WHERE elementId(x) = item[0]"
_NEW_ID = "SET x.graphkit_id = item[1], x.id = item[1], x.graphkit_build = 0"
# Their hashes cover the node's old id, unless it is a cluster.
_DOUBT_RELATIONSHIPS = f"{_EACH_NODE} MATCH (x)-[r]-() WHERE r.graphkit_build <> 0 SET r.graphkit_build = 0"

_SET_RELATIONSHIPS_ASIDE = """
    UNWIND $items AS item MATCH (a)-[x]->(b) WHERE elementId(x) = item AND x.graphkit_build IS NOT NULL
    FOREACH (_ IN CASE WHEN any(name IN keys(x) WHERE NOT name IN keys($content[type(x)])) THEN [1] END |
      CREATE (a)-[gone:GRAPHKIT_GONE]->(b)
      SET gone = properties(x), gone += $content[type(x)], gone.graphkit_kind = type(x))
    DELETE x RETURN count(*)"""

# Releases up to 0.2.0 kept the label of a gone node in `kind` alone.
_ADOPT = "MATCH (x:GraphkitGone) WHERE x.graphkit_kind IS NULL SET x.graphkit_kind = x.kind"
_DISOWN = """
    MATCH (x:GraphkitGone) WHERE x.graphkit_id IS NOT NULL WITH x LIMIT $rows
    REMOVE x.graphkit_id, x.graphkit_build, x.graphkit_members RETURN count(*)"""
_KIND_IS_OURS = "x.graphkit_own_kind IS NULL AND coalesce(x.kind = x.graphkit_kind, false)"
_SWEEP_RELATIONSHIPS = """
    MATCH ()-[x:GRAPHKIT_GONE]->() WHERE keys(x) = ['graphkit_kind']
    WITH x LIMIT $rows DELETE x RETURN count(*)"""
_SWEEP_NODES = f"""
    MATCH (x:GraphkitGone) WHERE size(labels(x)) = 1 AND NOT EXISTS {{ (x)--() }}
      AND all(name IN keys(x) WHERE name = 'id' OR name STARTS WITH 'graphkit_'
        OR name = 'kind' AND {_KIND_IS_OURS})
    WITH x LIMIT $rows DELETE x RETURN count(*)"""


def adopt_earlier(database: Transactions) -> None:
    """Take over the gone nodes of earlier releases."""
    database.write(_ADOPT)


def disown(database: Transactions) -> None:
    """Keep the gone nodes from ever coming back, as another forum's nodes of the same ids."""
    database.write_all(_DISOWN)


def set_nodes_aside(
    database: Transactions, label: Label, leaving: dict[str, list[int] | None], *, for_good: bool = False
) -> None:
    content = _content(label)
    del content["id"]
    if not for_good:
        del content["graphkit_id"]
    statement = f"""{_EACH_NODE} AND x:{label.name}
        REMOVE x:{label.name} SET x:GraphkitGone, x += $content, x.graphkit_members = item[1],
          x.graphkit_kind = $kind, x.graphkit_own_kind = CASE WHEN x.kind IS NOT NULL THEN true END
        SET x.kind = coalesce(x.kind, $kind)"""
    database.write_each(statement, list(leaving.items()), kind=label.name, content=content)


def set_relationships_aside(database: Transactions, elements: list[str]) -> int:
    """Delete them, leave a `GRAPHKIT_GONE` for each that has properties of others, and return how many."""
    content = {name: _content(table) for name, table in RELATIONSHIPS.items()}
    return database.write_each(_SET_RELATIONSHIPS_ASIDE, elements, content=content)


def move_nodes(database: Transactions, label: Label, fates: Fates) -> list[str]:
    """Give nodes their new ids, and bring gone ones back. Return a warning for each renamed property."""
    if fates.moving:  # All at once, because they may swap ids.
        items = [(element, key) for element, (_, key) in fates.moving.items()]
        unset = f"{_EACH_NODE} REMOVE x.graphkit_id"
        doubt = [] if label.name == "Cluster" else [_DOUBT_RELATIONSHIPS]
        database.write(*doubt, unset, f"{_EACH_NODE} {_NEW_ID}", items=items)
    if not fates.returning:
        return []
    items, each = list(fates.returning.items()), f"{_EACH_NODE} AND x:GraphkitGone"
    names = [column.name for column in label.properties[1:]]
    warnings = free_properties(database, label, each, names, items=items)
    database.write_each(_DOUBT_RELATIONSHIPS, items)
    revive = f"""{each} SET x.kind = CASE WHEN NOT ({_KIND_IS_OURS}) THEN x.kind END
        REMOVE x:GraphkitGone, x.graphkit_kind, x.graphkit_own_kind, x.graphkit_members
        {_NEW_ID}, x:{label.name}"""
    database.write_each(revive, items)
    return warnings


def restore_relationships(database: Transactions) -> list[str]:
    """Put people's properties back on the relationships that the graph has again."""
    kinds = database.read("MATCH ()-[x:GRAPHKIT_GONE]->() RETURN collect(DISTINCT x.graphkit_kind)")
    warnings = []
    for table in (table for table in RELATIONSHIPS.values() if table.name in kinds):
        back = f"""MATCH (a)-[x:GRAPHKIT_GONE {{graphkit_kind: '{table.name}'}}]->(b)
            MATCH (a)-[back:{table.name}]->(b) WHERE back.graphkit_build IS NOT NULL"""
        warnings += free_properties(database, table, back, [column.name for column in table.properties])
        # One that would overwrite something stays aside.
        database.write_all(f"""{back} AND none(name IN keys(x) WHERE back[name] IS NOT NULL)
            WITH back, collect(x)[0] AS x LIMIT $rows
            SET back += properties(x) REMOVE back.graphkit_kind DELETE x RETURN count(*)""")
    return warnings


def sweep(database: Transactions) -> int:
    """Delete what is set aside and has nothing of anyone else's. Return how many nodes that was."""
    database.write_all(_SWEEP_RELATIONSHIPS)
    return database.write_all(_SWEEP_NODES)


def kept(database: Transactions) -> tuple[int, int]:
    """How many nodes and relationships are set aside."""
    nodes, relationships = database.read(
        "RETURN [COUNT { (:GraphkitGone) }, COUNT { ()-[:GRAPHKIT_GONE]->() }]"
    )
    return nodes, relationships


def worked_on(database: Transactions, label: Label, elements: list[str]) -> set[str]:
    """Those of these nodes that have a property, label or relationship of someone else's."""
    statement = f"""{_EACH_NODE} AND (size(labels(x)) > 1 OR any(name IN keys(x) WHERE NOT name IN $names)
        OR EXISTS {{ (x)-[r]-() WHERE r.graphkit_build IS NULL AND type(r) <> 'GRAPHKIT_GONE' }})
        RETURN collect(item[0])"""
    items = [[element] for element in elements]
    return set(database.read(statement, items=items, names=list(_content(label)))) if items else set()


def _content(table: Table) -> dict[str, Any]:
    """A null for every property that graphkit writes."""
    return dict.fromkeys([*BOOKKEEPING, *(column.name for column in table.properties)])
