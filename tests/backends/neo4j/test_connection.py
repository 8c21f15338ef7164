import socket

import pytest

from tests.backends.neo4j.support import failure, free_ports


@pytest.fixture(params=["push", "query"])
def command(request, sample):
    return ["neo4j", "push", "--graph", sample.path] if request.param == "push" else ["query", "RETURN 1"]


@pytest.fixture
def variables(server, monkeypatch, tmp_path):
    """Reach the test server as one would reach any other."""
    monkeypatch.setenv("GRAPHKIT_NEO4J_HOME", str(tmp_path / "unused"))
    monkeypatch.setenv("NEO4J_URI", server.bolt_uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.login().password)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_the_variables_name_a_server(variables, server, cli, monkeypatch, scheme):
    monkeypatch.setenv("NEO4J_URI", server.bolt_uri.replace("bolt", scheme))
    assert cli("query", "RETURN 7 AS n", "--format", "csv").stdout.split() == ["n", "7"]


def test_a_wrong_password(variables, cli, command, monkeypatch):
    monkeypatch.setenv("NEO4J_USERNAME", "nobody")  # Repeated failures would lock the real user out.
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-secret")
    line = failure(cli(*command))
    assert "refused the password" in line
    assert "not-the-secret" not in line


def test_the_local_password_is_not_sent_to_neo4j_uri(server, cli, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", server.bolt_uri)
    assert "NEO4J_PASSWORD" in failure(cli("query", "RETURN 1"))


def test_a_stopped_server(cli, command, monkeypatch):
    uri = f"bolt://127.0.0.1:{free_ports(1)[0]}"
    monkeypatch.setenv("NEO4J_URI", uri)
    assert f"Cannot reach Neo4j at {uri}" in failure(cli(*command))


@pytest.mark.parametrize("code", [socket.EAI_NONAME, socket.EAI_SERVICE])
def test_a_host_that_cannot_be_looked_up(cli, monkeypatch, code):
    def look_up(*arguments):
        raise socket.gaierror(code, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{free_ports(1)[0]}")
    assert "Cannot reach Neo4j" in failure(cli("query", "RETURN 1"))


def test_an_unknown_database(variables, cli, command, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "elsewhere")
    assert "has no database elsewhere" in failure(cli(*command))


def test_the_browser_port_in_place_of_bolt(variables, server, cli, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", server.browser_url.replace("http", "bolt").removesuffix("/browser/"))
    assert "Cannot reach Neo4j" in failure(cli("query", "RETURN 1"))


@pytest.mark.parametrize(
    "uri", ["http://{host}", "{host}", "bolt://neo4j:hunter22@{host}", "bolt://127.0.0.1:x"]
)
def test_a_malformed_uri_is_not_repeated(server, cli, monkeypatch, uri):
    monkeypatch.setenv("NEO4J_URI", uri.format(host=server.bolt_uri.removeprefix("bolt://")))
    line = failure(cli("query", "RETURN 1"))
    assert "NEO4J_URI should look like" in line
    assert "hunter22" not in line
