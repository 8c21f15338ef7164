"""A query's parameters: typed from the command line, and understood like the commands' options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from graphkit.backends.neo4j.library import Query
from graphkit.exceptions import BadOption, Neo4jFailed, NotFound
from graphkit.model.tables import Tables
from graphkit.reports import lookup
from graphkit.text import urls
from graphkit.text.periods import days_of

# The parameters of shipped queries that name something, and what finds it.
LOOKUPS: dict[str, Callable[[Tables, Any], object]] = {
    **dict.fromkeys(("topic", "from", "to"), lookup.topic_id),
    "family": lookup.family_id,
    "cluster": lookup.cluster_id,
    "user": lookup.user_id,
    "error": lookup.error_ids,
}
_NO_ERROR = "\0"  # It matches nothing.
_TOPIC_IDS = ("topic", "from", "to", "family")


def read_parameters(found: Query, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Type the values given on a command line: like the query's default, else as JSON, else as text.

    >>> read_parameters(Query("q", "RETURN '' /* $id */"), [("id", "12e4"), ("n", "[1]"), ("word", "nan")])
    {'id': '12e4', 'n': [1], 'word': 'nan'}
    """
    values = {}
    for name, text in pairs:
        try:
            values[name] = text if isinstance(found.defaults.get(name), str) else msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError):
            values[name] = text
        if isinstance(found.defaults.get(name), int) and not found.shipped:
            _whole_number(name, values[name], least=None)
    return values


def understood(found: Query, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, if the query has them. A shipped query gets each in the form that its Cypher reads."""
    if unknown := [name for name in parameters if name not in found.parameters]:
        takes = ", ".join(found.parameters) or "none"
        raise Neo4jFailed(f"{found.name} has no parameter {unknown[0]}. It takes: {takes}.")
    if not found.shipped:
        return dict(parameters)
    given = {name: value for name, value in parameters.items() if value is not None}
    return {name: _as_read(name, value, found.defaults[name]) for name, value in given.items()}


def with_error_ids(tables: Tables, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, with the ids of the errors that `--error` would find in place of `error`.

    Cypher's own matching, which Browser runs, cannot mask a pasted line as Python does.
    """
    if not parameters.get("error"):
        return dict(parameters)
    try:
        return {**parameters, "error": " ".join(lookup.error_ids(tables, parameters["error"]))}
    except NotFound:
        return {**parameters, "error": _NO_ERROR}


def _as_read(name: str, value: Any, default: int | str) -> int | str:
    if isinstance(default, int):
        is_address = name in _TOPIC_IDS and isinstance(value, str)
        return _whole_number(name, (is_address and urls.topic_id(value)) or value, least=0)
    text = str(value).strip()
    if name in ("since", "until") and text:
        try:
            first, last = days_of(value)
        except BadOption as error:
            raise Neo4jFailed(f"Parameter {name}: {error}") from error
        return first.isoformat() if first == last else text
    return text


def _whole_number(name: str, value: Any, least: int | None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise Neo4jFailed(f"Parameter {name} must be a whole number, not {str(value)!r}.")
    if least is not None and value < least:
        raise Neo4jFailed(f"Parameter {name} must be {least} or more, not {value}.")
    return int(value)
