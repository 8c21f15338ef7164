import json
import socket
import stat
import subprocess
import sys

import httpx
import psutil
import pytest

from graphkit.backends import neo4j
from graphkit.backends.neo4j import runtime
from graphkit.exceptions import Neo4jFailed
from tests.backends.neo4j.support import failure, free_ports, rows


def up(cli, home, bolt=None):
    free, http = free_ports(2)
    return cli("neo4j", "up", "--home", home, "--bolt-port", bolt or free, "--http-port", http)


def program(folder, name, script):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """A folder that is all of PATH, on a machine that has downloaded nothing yet."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "bin"


def test_it_listens_on_loopback_only_and_reports_nothing(server):
    sockets = psutil.Process(server.pid).net_connections()
    listening = [s.laddr.ip.removeprefix("::ffff:") for s in sockets if s.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"] * 2
    settings = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert rows(settings) == [{"value": "false"}] * 2


def test_browser_is_told_this_servers_bolt_port(server):
    root = server.browser_url.removesuffix("browser/")
    assert httpx.get(root, trust_env=False).json()["bolt_direct"] == server.bolt_uri


def test_the_password_is_only_in_a_private_file(server, cli):
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    said = cli("neo4j", "up").output + cli("neo4j", "status").output
    assert str(server.password_file) in said
    logs = [log.read_text() for log in (server.home / "logs").iterdir()]
    for text in (said, *logs, *psutil.Process(server.pid).cmdline(), repr(server.login())):
        assert server.login().password not in text


def test_up_again_keeps_the_running_server(server, cli):
    assert server.browser_url in cli("neo4j", "up").stdout
    assert "graphkit neo4j down" in failure(up(cli, server.home))
    assert neo4j.status() == server


def test_the_plug_in_is_remembered_and_changes_only_at_a_start(server, cli):
    assert "Graph Data Science" in cli("neo4j", "up").stdout
    assert rows("RETURN gds.version() AS version") == [{"version": runtime.GDS_VERSION}]
    assert "graphkit neo4j down" in failure(cli("neo4j", "up", "--no-gds"))


def test_data_ports_and_password_outlive_a_restart(java_and_maven, cli, tmp_path):
    home = tmp_path / "second"
    try:
        assert up(cli, home).exit_code == 0
        first = neo4j.status(home)
        password = first.login().password
        neo4j.query("CREATE (:Note {text: 'kept'})", write=True, home=home)
        assert cli("neo4j", "down", "--home", home).stdout == "Neo4j has stopped.\n"
        assert not psutil.pid_exists(first.pid)
        assert (
            json.loads(cli("neo4j", "status", "--home", home, "--format", "json").stdout)["running"] is False
        )
        assert "graphkit neo4j up" in failure(cli("query", "RETURN 1", "--home", home))

        second = neo4j.up(home)
        assert "`graphkit neo4j up --gds`" in failure(cli("query", "help-pagerank", "--home", home))
        assert (second.bolt_uri, second.login().password) == (first.bolt_uri, password)
        assert neo4j.query("MATCH (n:Note) RETURN n.text AS text", home=home)["text"].tolist() == ["kept"]
    finally:
        neo4j.down(home)


def test_down_spares_a_process_that_took_over_the_id(cli, tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        (tmp_path / "server.json").write_text(json.dumps({"pid": other.pid}))
        assert "not running" in cli("neo4j", "status", "--home", tmp_path).stdout
        assert "not running" in cli("neo4j", "down", "--home", tmp_path).stdout
        other.communicate(b"\n")
    assert other.returncode == 0


def test_a_port_in_use_is_named(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use. Choose another with --bolt-port." in failure(up(cli, tmp_path, port))


def test_another_installation_is_not_overwritten(cli, tmp_path):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "neo4j.conf").write_text("mine")
    assert "left alone" in failure(up(cli, tmp_path))
    assert (tmp_path / "conf" / "neo4j.conf").read_text() == "mine"


def test_missing_or_unsuitable_java_is_named(tools, cli, tmp_path):
    assert "no java was found" in failure(up(cli, tmp_path / "home"))
    program(tools, "java", """echo 'java version "1.8.0_402"' >&2""")
    assert f"needs Java 17 or 21, but {tools / 'java'} is Java 8" in failure(up(cli, tmp_path / "home"))


def test_path_is_tried_when_java_home_is_too_new(tools, tmp_path, monkeypatch):
    program(tmp_path / "new" / "bin", "java", """echo 'openjdk version "25" 2025-09-16' >&2""")
    program(tools, "java", """echo 'openjdk version "21.0.4" 2024-07-16' >&2""")
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "new"))
    assert runtime.java() == str(tools / "java")


def test_a_failed_download_is_named_and_not_taken_for_a_server(tools):
    with pytest.raises(Neo4jFailed, match="mvn is not on PATH"):
        runtime.jars(progress=False)
    program(tools, "mvn", "/bin/mkdir jars; exit 1")
    for _ in range(2):
        with pytest.raises(Neo4jFailed, match=r"maven\.log says why"):
            runtime.jars(progress=False)


def test_a_server_that_dies_while_starting_points_to_its_logs(tools, cli, tmp_path):
    program(tools, "java", """echo 'openjdk version "17.0.9"' >&2""")
    program(tools, "mvn", "/bin/mkdir jars")
    assert f"stopped while starting. The logs are in {tmp_path / 'home' / 'logs'}" in failure(up(cli, "home"))
