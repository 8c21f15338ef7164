"""The folder of a local server: its data, logs, password and settings, and a record of the last start."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock

from graphkit.exceptions import Neo4jFailed
from graphkit.local_paths import local_path

Home = str | os.PathLike[str] | None

HOST = "127.0.0.1"
_SETTINGS = """\
# Written by graphkit at every start.
server.default_listen_address={host}
server.bolt.enabled=true
server.bolt.listen_address={host}:{start.bolt_port}
server.bolt.advertised_address={host}:{start.bolt_port}
server.http.enabled=true
server.http.listen_address={host}:{start.http_port}
server.http.advertised_address={host}:{start.http_port}
dbms.usage_report.enabled=false
client.allow_telemetry=false
# Even so, Browser would load analytics scripts and fonts from other hosts.
dbms.security.http_static_content_security_policy_header=default-src 'self'; img-src 'self' data:; \
style-src 'self' 'unsafe-inline'; connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'none'
server.directories.import=import
server.memory.pagecache.size={megabytes}m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
"""
_GDS_SETTINGS = """\
server.directories.plugins={plugins}
dbms.security.procedures.unrestricted=gds.*
"""


class Start(msgspec.Struct):
    """The content of `server.json`."""

    pid: int | None = None
    bolt_port: int = 7687
    http_port: int = 7474
    memory: int = 2
    gds: bool = False


def home_folder(home: Home) -> Path:
    """The given home, else GRAPHKIT_NEO4J_HOME, else a folder among the user's application data."""
    chosen = (
        home or os.environ.get("GRAPHKIT_NEO4J_HOME") or platformdirs.user_data_path("graphkit") / "neo4j"
    )
    return local_path(chosen).resolve()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep a second `up` waiting, and refuse a folder where another server's files could be overwritten."""
    taken = [name for name in ("conf", "data", "password", "server.json") if (folder / name).exists()]
    marker = folder / ".graphkit"
    if taken and not marker.exists():
        raise Neo4jFailed(
            f"{folder / taken[0]} is not graphkit's, so it was left alone. Choose another --home."
        )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        marker.touch()
        with FileLock(folder / ".lock"):
            yield
    except OSError as error:
        raise Neo4jFailed(f"Cannot start Neo4j: {error.filename or folder}: {error.strerror}.") from error


def last_start(folder: Path) -> Start:
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=Start)
    except (OSError, msgspec.DecodeError):
        return Start()


def configure(folder: Path, start: Start, plugins: Path | None) -> None:
    for name in ("conf", "data", "import", "logs", "web"):  # Without `web`, even empty, there is no Browser.
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    settings = _SETTINGS.format(host=HOST, start=start, megabytes=start.memory * 512)
    if plugins:
        settings += _GDS_SETTINGS.format(plugins=plugins.as_posix())
    (folder / "conf" / "neo4j.conf").write_text(settings, encoding="utf-8")


def record_start(folder: Path, start: Start) -> None:
    (folder / "server.json").write_bytes(msgspec.json.encode(start))
