"""What a local server runs on: a Java that suits it, and the makers' jars, resolved once by Maven."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

from graphkit.exceptions import Neo4jFailed
from graphkit.local_paths import local_path
from graphkit.progress import task

Artifact = tuple[str, str, str]  # Maven's group, name and version.

NEO4J_VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"  # The newest Browser on Maven Central.
GDS_VERSION = "2.13.9"  # 2.13 is the series for Neo4j 5.26.
JAVA_VERSIONS = (17, 21)

_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_SERVER = [("org.neo4j", "neo4j", NEO4J_VERSION), ("org.neo4j.client", "neo4j-browser", BROWSER_VERSION)]
# The parts that its makers bundle as the open edition of the plug-in.
_GDS = [
    ("org.neo4j.gds", part, GDS_VERSION)
    for part in ("proc", "proc-sysinfo", "opengds-extension", "open-model-catalog", "open-write-services")
]
_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphkit</groupId><artifactId>server</artifactId><version>1</version><packaging>pom</packaging>
  <dependencies>{}</dependencies>
</project>
"""
_DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
_OTHERWISE = "or set NEO4J_URI and NEO4J_PASSWORD to use another server"


def java() -> str:
    """The `java` of JAVA_HOME, or else of PATH, whichever is a version that Neo4j supports."""
    java_home = os.environ.get("JAVA_HOME")
    candidates = (
        java_home and shutil.which("java", path=local_path(java_home) / "bin"),
        shutil.which("java"),
    )
    found = []
    for program in dict.fromkeys(filter(None, candidates)):
        version = _java_version(program)
        if version in JAVA_VERSIONS:
            return program
        found.append(f"{program} is Java {version}" if version else f"{program} does not run")
    raise Neo4jFailed(
        f"Neo4j needs Java 17 or 21, but {' and '.join(found) or 'no java was found'}. "
        "Install one (apt install openjdk-21-jre-headless, brew install openjdk@21) "
        f"and point JAVA_HOME at it, {_OTHERWISE}."
    )


def jars(*, progress: bool) -> Path:
    """The folder of the server's jars, in the user's cache. The first call downloads them."""
    folder = f"neo4j-{NEO4J_VERSION}-browser-{BROWSER_VERSION}"
    return _cached(folder, _SERVER, "Neo4j", 140, progress)


def gds_jars(*, progress: bool) -> Path:
    """The same for the Graph Data Science plug-in."""
    return _cached(f"gds-{GDS_VERSION}", _GDS, "Graph Data Science", 32, progress)


def _cached(name: str, artifacts: list[Artifact], what: str, megabytes: int, progress: bool) -> Path:
    folder = platformdirs.user_cache_path("graphkit") / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), task(f"Downloading {what} ({megabytes} MB, once)", shown=progress):
            if not folder.is_dir():
                _download(folder, artifacts, what)
    return folder


def _java_version(program: str) -> int | None:
    try:
        banner = subprocess.run(
            [program, "-version"], capture_output=True, text=True, errors="replace"
        ).stderr
    except OSError:
        return None
    match = re.search(r'version "(?:1\.)?(\d+)', banner)
    return int(match[1]) if match else None


def _download(folder: Path, artifacts: list[Artifact], what: str) -> None:
    """Fill a temporary folder and rename it, so that an interrupted download leaves no half of a server."""
    maven = shutil.which("mvn")
    if not maven:
        raise Neo4jFailed(
            f"Maven is needed once, to download {what}, but mvn is not on PATH. "
            f"Install it (apt install maven, brew install maven), {_OTHERWISE}."
        )
    log = folder.with_name("maven.log")
    with tempfile.TemporaryDirectory(dir=folder.parent) as work, log.open("wb") as output:
        dependencies = "".join(_DEPENDENCY.format(*artifact) for artifact in artifacts)
        Path(work, "pom.xml").write_text(_POM.format(dependencies), encoding="utf-8")
        command = [maven, "--batch-mode", _COPY_JARS, "-DincludeScope=runtime", "-DoutputDirectory=jars"]
        if subprocess.run(
            command, cwd=work, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        ).returncode:
            raise Neo4jFailed(
                f"Maven could not download {what}; {log} says why. "
                f"Check the network and any proxy in ~/.m2/settings.xml, {_OTHERWISE}."
            )
        Path(work, "jars").rename(folder)
