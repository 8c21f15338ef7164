"""Sessions of the official driver, with its failures turned into one clear line."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import neo4j
from neo4j import exceptions

from graphkit.exceptions import Neo4jFailed

# Without a handler, Python would print the driver's note on every retry.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

_CONNECT_SECONDS = 10
_RETRY_SECONDS = 30


class Unreachable(Neo4jFailed):
    """Nothing answers at the server's address."""


@dataclass(frozen=True)
class Login:
    """A server, and how to sign in to it. `advice` says what to do if the password is refused."""

    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str | None
    advice: str


@contextmanager
def session(login: Login, *, write: bool, warnings: bool = False) -> Iterator[neo4j.Session]:
    """An open session. Unless `write` is true, the server itself refuses any change.

    With `warnings`, the summary of a result holds the server's, such as of a label that does not exist.
    """
    try:
        with _driver(login, warnings) as driver:
            try:
                driver.verify_connectivity()
            except ValueError as error:  # How the driver reports some failures to look up a host.
                raise exceptions.ServiceUnavailable(error) from error
            mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
            with driver.session(database=login.database, default_access_mode=mode) as opened:
                yield opened
    except exceptions.Neo4jError as error:
        raise Neo4jFailed(_explain(error, login)) from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        raise Unreachable(
            f"Cannot reach Neo4j at {login.uri}. Is it running, and are the address and scheme right?"
        ) from error
    except exceptions.DriverError as error:
        raise Neo4jFailed(f"Neo4j at {login.uri}: {_first_line(str(error))}") from error


def _driver(login: Login, warnings: bool) -> neo4j.Driver:
    return neo4j.GraphDatabase.driver(
        login.uri,
        auth=(login.username, login.password) if login.password else None,
        connection_timeout=_CONNECT_SECONDS,
        connection_acquisition_timeout=2 * _CONNECT_SECONDS,
        max_transaction_retry_time=_RETRY_SECONDS,
        notifications_min_severity="WARNING" if warnings else "OFF",
        telemetry_disabled=True,
    )


def _explain(error: exceptions.Neo4jError, login: Login) -> str:
    match (error.code or "").rpartition(".")[2]:
        case "Unauthorized" | "AuthenticationRateLimit":
            return f"Neo4j at {login.uri} refused the password of user {login.username}. {login.advice}"
        case "CredentialsExpired":
            return f"Neo4j at {login.uri} wants a new password for {login.username}. Set one in Browser."
        case "DatabaseNotFound":
            return f"Neo4j at {login.uri} has no database {login.database}. Check NEO4J_DATABASE."
        case "AccessMode":
            return "This query would change the database. Add --write to allow that."
        case "ParameterMissing":
            return f"{_first_line(error.message)}. Give each as --param NAME=VALUE."
        case kind:
            return f"Neo4j reports {kind}: {_first_line(error.message)}"


def _first_line(message: str | None) -> str:
    return (message or "").strip().partition("\n")[0]
