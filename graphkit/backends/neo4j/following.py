"""Which row of a new graph each node of the database stands for, where ids alone do not tell.

A cluster's id is its rank, and that of a family or fix is its first member, so these are known by their
members. A user, post, category or error has a lasting id, but may once be given a better one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from graphkit.backends.neo4j.changes import MEMBERSHIP, Changes
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model import schema
from graphkit.model.tables import Tables

_KNOWN_BY = {
    "User": ["username"],
    "Post": ["topic_id", "post_number"],
    "Category": ["name"],
    "Error": ["example"],
}

_GONE = """
    MATCH (x:GraphkitGone) WHERE x.graphkit_id IS NOT NULL
    RETURN x.graphkit_kind, collect([elementId(x), x.graphkit_id, coalesce(x.graphkit_members, [])])"""
_EACH = "UNWIND $elements AS element MATCH (x) WHERE elementId(x) = element"
_MEMBERS = f"""{_EACH}
    WITH element, x MATCH (member)-[r]->(x) WHERE type(r) = $type AND r.graphkit_build IS NOT NULL
    RETURN element, collect(member.graphkit_id)"""


@dataclass(frozen=True)
class Fates:
    """What becomes of the nodes of one label, by their element ids. The others stay where they are."""

    leaving: dict[str, list[int] | None]  # With its members, if it is a group.
    moving: dict[str, tuple[Any, Any]]  # With its old id and its new one.
    returning: dict[str, Any]  # A gone node, with the id that it has now.


def fates(database: Transactions, tables: Tables, found: list[Changes]) -> dict[str, Fates]:
    """For each label."""
    gone = database.read_by_name(_GONE, list)
    return {each.table.name: _fates(database, tables, each, gone.get(each.table.name, [])) for each in found}


def _fates(database: Transactions, tables: Tables, found: Changes, gone: list[Any]) -> Fates:
    label, live = found.table.name, found.stale
    if not live and not gone:
        return Fates({}, {}, {})
    free = set(tables.arrow(label, ["id"])["id"].filter(found.wanted).to_pylist())
    old_ids = live | {element: key for element, key, _ in gone}
    members: dict[str, list[int]] = {}
    if label in MEMBERSHIP:
        members = _held_members(database, label, list(live)) | {element: held for element, _, held in gone}
        new_ids = _by_members(tables, label, members, old_ids, free)
    else:
        first_with_key = {key: element for element, key in reversed(old_ids.items()) if key in free}
        new_ids = {element: key for key, element in first_with_key.items()}
        lost = {element: key for element, key in live.items() if element not in new_ids}
        new_ids |= _by_properties(database, tables, label, lost, free - first_with_key.keys())
    return Fates(
        {element: members.get(element) for element in live if element not in new_ids},
        {e: (live[e], key) for e, key in new_ids.items() if e in live and live[e] != key},
        {element: key for element, key in new_ids.items() if element not in live},
    )


def successors(
    old: Mapping[str, Collection[int]], new: Mapping[int, Collection[int]], usual: Mapping[str, int]
) -> dict[str, int]:
    """Pair old groups with new ones, one to one, the largest overlap first.

    A successor holds most of the old group, and no more members of other old groups than of this one. Half of
    the old group is enough for its `usual` successor.

    >>> successors({"a": [1, 2, 3], "b": [4, 5]}, {1: [4, 5, 6, 7, 8], 2: [1, 2], 3: [3]}, {})
    {'a': 2, 'b': 1}
    """
    known = {member for members in old.values() for member in members}
    groups_of, sizes = defaultdict(list), Counter[int]()
    for group, members in new.items():
        for member in known.intersection(members):
            groups_of[member].append(group)
            sizes[group] += 1
    overlaps = Counter((one, group) for one in old for member in old[one] for group in groups_of[member])
    paired: dict[int, str] = {}
    placed: set[str] = set()
    for (one, group), shared in overlaps.most_common():
        holds_most = 2 * shared + (usual.get(one) == group) > len(old[one])
        if holds_most and 2 * shared >= sizes[group] and group not in paired and one not in placed:
            paired[group] = one
            placed.add(one)
    return {one: group for group, one in paired.items()}


def _held_members(database: Transactions, label: str, elements: list[str]) -> dict[str, list[int]]:
    held = database.read_by_name(_MEMBERS, sorted, elements=elements, type=MEMBERSHIP[label])
    return {element: held.get(element, []) for element in elements}


def _by_members(
    tables: Tables, label: str, held: dict[str, list[int]], old_ids: dict[str, Any], free: set[int]
) -> dict[str, int]:
    """Members that the graph no longer has, as after a filter, count for nothing."""
    relationship = schema.RELATIONSHIPS[MEMBERSHIP[label]]
    if relationship.source is schema.TOPIC:
        topics = tables.arrow("Topic", ["id", "in_dump"])
        present = set(topics["id"].filter(topics["in_dump"]).to_pylist())
    else:
        present = set(tables.arrow(relationship.source.name, ["id"])["id"].to_pylist())
    new = defaultdict(list)
    ends = tables.arrow(relationship.name, ["source", "target"]).to_pydict()
    for member, group in zip(ends["source"], ends["target"], strict=True):
        if group in free:
            new[group].append(member)
    old = {element: [member for member in ids if member in present] for element, ids in held.items()}
    return successors(old, new, {} if label == "Cluster" else old_ids)


def _by_properties(
    database: Transactions, tables: Tables, label: str, lost: dict[str, Any], free: set[Any]
) -> dict[str, Any]:
    """Pair nodes whose ids vanished with new rows that alone have the same name, place or error line."""
    if not (lost and free and label in _KNOWN_BY):
        return {}
    names = _KNOWN_BY[label]
    values = ", ".join(f"x.{name}" for name in names)
    held = database.read(f"{_EACH} RETURN collect([element, {values}])", elements=list(lost))
    rows = zip(*tables.arrow(label, ["id", *names]).to_pydict().values(), strict=True)
    old, new = _unique(held), _unique([row for row in rows if row[0] in free])
    pairs = {old[known]: new[known] for known in old.keys() & new.keys()}
    # Two real ids are two things, even under one name. Only errors' ids can differ between releases.
    return {e: key for e, key in pairs.items() if label == "Error" or any(map(_stands_in, (lost[e], key)))}


def _unique(rows: list[Any]) -> dict[str, Any]:
    """The first value of each row by its other values, if no other row has those too."""
    known = [(str(values).lower(), key) for key, *values in rows if None not in values]
    counts = Counter(values for values, _ in known)
    return {values: key for values, key in known if counts[values] == 1}


def _stands_in(key: Any) -> bool:
    return key.startswith("@") if isinstance(key, str) else bool(key < 0)
