"""A private Neo4j Community server on this machine, without Docker."""

from __future__ import annotations

import os
import secrets
import socket
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from graphkit.arguments import checked
from graphkit.backends.neo4j import runtime
from graphkit.backends.neo4j.driver import Login, Unreachable, session
from graphkit.backends.neo4j.home import (
    HOST,
    Home,
    Start,
    configure,
    home_folder,
    last_start,
    locked,
    record_start,
)
from graphkit.exceptions import Neo4jFailed
from graphkit.progress import task

_USERNAME = "neo4j"
_START_SECONDS = 300
_STOP_SECONDS = 120
_JAVA_OPTIONS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Dfile.encoding=UTF-8",
    "-XX:+ExitOnOutOfMemoryError",
    # A first push runs while Java still compiles the server. These two cut that work.
    "-XX:+UseParallelGC",
    "-XX:InlineSmallCode=500",
)


@dataclass(frozen=True)
class Server:
    """A running local server."""

    home: Path
    pid: int
    bolt_uri: str
    browser_url: str
    username: str
    password_file: Path
    gds: bool  # It has the Graph Data Science plug-in.

    def login(self) -> Login:
        try:
            password = self.password_file.read_text(encoding="utf-8").strip()
        except OSError as error:
            raise Neo4jFailed(f"Cannot read {self.password_file}: {error.strerror}.") from error
        advice = f"If you changed it, write the new one to {self.password_file}."
        return Login(self.bolt_uri, self.username, password, None, advice)


@checked
def up(
    home: Home = None,
    *,
    bolt_port: int | None = None,
    http_port: int | None = None,
    memory: int | None = None,
    gds: bool | None = None,
    progress: bool = False,
) -> Server:
    """Start the server unless it is running, and wait until it answers queries. It outlives this process.

    `memory` is in GB, half for the heap and half for the page cache. `gds` adds the Graph Data Science
    plug-in. What is not given stays as it was at the last start: at first, ports 7687 and 7474, 2 GB, and no
    plug-in.
    """
    folder = home_folder(home)
    with locked(folder):
        last = last_start(folder)
        start = Start(
            last.pid,
            bolt_port or last.bolt_port,
            http_port or last.http_port,
            memory or last.memory,
            last.gds if gds is None else gds,
        )
        if server := status(folder):
            if start != last:
                raise Neo4jFailed(
                    f"Neo4j is already running at {server.bolt_uri}, with other settings. "
                    "Stop it first with `graphkit neo4j down`."
                )
            _wait_for_bolt(server)
            return server
        _check_ports(start)
        program, jars = runtime.java(), runtime.jars(progress=progress)
        plugins = runtime.gds_jars(progress=progress) if start.gds else None
        # The server comes first, so that of a library that both bring, its version is used.
        java = [program, "-cp", os.pathsep.join(str(some / "*") for some in (jars, plugins) if some)]
        with task("Starting Neo4j", shown=progress):
            configure(folder, start, plugins)
            _set_first_password(folder, java)
            return _launch(folder, start, java)


@checked
def status(home: Home = None) -> Server | None:
    """The server that `up` started in this home, or None if it is not running."""
    folder = home_folder(home)
    start = last_start(folder)
    return _server(folder, start.pid, start) if start.pid and _serves(start.pid, folder) else None


@checked
def down(home: Home = None) -> bool:
    """Stop the server that `up` started in this home, and say whether it was running. The data stays."""
    server = status(home)
    if not server:
        return False
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(server.pid)
        process.terminate()
        if not _ends(process):
            process.kill()
            _ends(process)
    return True


def _server(folder: Path, pid: int, start: Start) -> Server:
    bolt, browser = f"bolt://{HOST}:{start.bolt_port}", f"http://{HOST}:{start.http_port}/browser/"
    return Server(folder, pid, bolt, browser, _USERNAME, folder / "password", start.gds)


def _serves(pid: int, folder: Path) -> bool:
    """Process ids are reused, so a process is ours only if its command line names this home."""
    try:
        return f"--home-dir={folder}" in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def _ends(process: psutil.Process) -> bool:
    """Wait for it. In a container without an init process, nobody collects it and it stays a zombie."""
    deadline = time.monotonic() + _STOP_SECONDS
    while time.monotonic() < deadline:
        _, alive = psutil.wait_procs([process], timeout=0.2)
        if not alive or (process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1):
            return True
    return False


def _check_ports(start: Start) -> None:
    if start.bolt_port == start.http_port:
        raise Neo4jFailed(f"--bolt-port and --http-port must differ; both are {start.bolt_port}.")
    for option, port in (("--bolt-port", start.bolt_port), ("--http-port", start.http_port)):
        try:
            socket.create_server((HOST, port)).close()
        except OSError as error:
            cause = "reserved" if isinstance(error, PermissionError) else "in use"
            raise Neo4jFailed(f"Port {port} is {cause}. Choose another with {option}.") from error


def _set_first_password(folder: Path, java: list[str]) -> None:
    file = folder / "password"
    if (folder / "data" / "databases" / "system").exists():
        if not file.exists():
            raise Neo4jFailed(f"{file} is missing. Restore it, or delete {folder / 'data'} and push again.")
        return
    file.unlink(missing_ok=True)
    file.touch(mode=0o600)
    file.write_text(secrets.token_hex(16) + "\n", encoding="utf-8")
    # The tool reads `@file` itself, which keeps the password out of the process list.
    command = [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", f"@{file}"]
    if _spawn(folder, command).wait():
        raise _failed(folder, "could not set its password")


def _launch(folder: Path, start: Start, java: list[str]) -> Server:
    options = [*_JAVA_OPTIONS, f"-Xmx{start.memory * 512}m"]
    arguments = [f"--home-dir={folder}", f"--config-dir={folder / 'conf'}"]
    process = _spawn(folder, [*java, *options, "org.neo4j.server.CommunityEntryPoint", *arguments])
    try:
        start.pid = process.pid
        record_start(folder, start)
        server = _server(folder, process.pid, start)
        _wait_for_bolt(server)
    except BaseException:
        process.terminate()
        process.wait()
        raise
    return server


def _spawn(folder: Path, command: list[str]) -> psutil.Popen:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment |= {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")}
    with (folder / "logs" / "console.log").open("ab") as log:
        return psutil.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _wait_for_bolt(server: Server) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with suppress(Unreachable), session(server.login(), write=False) as opened:
            opened.run("RETURN 1").consume()
            return
        time.sleep(0.25)
        if not _serves(server.pid, server.home):
            raise _failed(server.home, "stopped while starting")
    raise _failed(server.home, f"did not answer within {_START_SECONDS} s")


def _failed(folder: Path, what: str) -> Neo4jFailed:
    return Neo4jFailed(f"Neo4j {what}. The logs are in {folder / 'logs'}.")
