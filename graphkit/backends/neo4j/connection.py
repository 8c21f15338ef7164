"""Which server to talk to: the one in the NEO4J_* variables, or else the one that `up` started."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from graphkit.backends.neo4j import server
from graphkit.backends.neo4j.driver import Login
from graphkit.backends.neo4j.home import Home, home_folder
from graphkit.exceptions import Neo4jFailed

_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:\d{1,5})?/?(\?[^@\s]*)?")
_ADVICE = "Check NEO4J_USERNAME and NEO4J_PASSWORD."


def find_login(home: Home = None) -> Login:
    """Each variable that is set wins. The local server's password is never sent to NEO4J_URI."""
    if uri := os.environ.get("NEO4J_URI", "").strip():
        if not _URI.fullmatch(uri):  # It may hold a password, so the message does not repeat it.
            raise Neo4jFailed(
                "NEO4J_URI should look like bolt://HOST:7687 or neo4j+s://HOST, without a name or password."
            )
        login = Login(uri, "neo4j", None, None, _ADVICE)
    elif local := server.status(home):
        login = local.login()
    else:
        raise Neo4jFailed(
            f"Neo4j is not running in {home_folder(home)}. "
            "Start it with `graphkit neo4j up`, or set NEO4J_URI and NEO4J_PASSWORD."
        )
    if password := os.environ.get("NEO4J_PASSWORD"):
        login = replace(login, password=password, advice=_ADVICE)
    username = os.environ.get("NEO4J_USERNAME") or login.username
    return replace(login, username=username, database=os.environ.get("NEO4J_DATABASE") or None)
