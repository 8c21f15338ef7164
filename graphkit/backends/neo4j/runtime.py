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
from graphkit.progress import task

NEO4J_VERSION = "5.26.30"
BROWSER_VERSION = "5.24.0"  # The newest Browser on Maven Central.
JAVA_VERSIONS = (17, 21)

_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphkit</groupId><artifactId>server</artifactId><version>1</version><packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{NEO4J_VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{BROWSER_VERSION}</version>
    </dependency>
  </dependencies>
</project>
"""
_OTHERWISE = "or set NEO4J_URI and NEO4J_PASSWORD to use another server"


def java() -> str:
    """The `java` of JAVA_HOME, or else of PATH, whichever is a version that Neo4j supports."""
    java_home = os.environ.get("JAVA_HOME")
    candidates = (java_home and shutil.which("java", path=Path(java_home, "bin")), shutil.which("java"))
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
    folder = platformdirs.user_cache_path("graphkit") / f"neo4j-{NEO4J_VERSION}-browser-{BROWSER_VERSION}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), task("Downloading Neo4j (140 MB, once)", shown=progress):
            if not folder.is_dir():
                _download(folder)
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


def _download(folder: Path) -> None:
    """Fill a temporary folder and rename it, so that an interrupted download leaves no half of a server."""
    maven = shutil.which("mvn")
    if not maven:
        raise Neo4jFailed(
            "Maven is needed once, to download Neo4j, but mvn is not on PATH. "
            f"Install it (apt install maven, brew install maven), {_OTHERWISE}."
        )
    log = folder.with_name("maven.log")
    with tempfile.TemporaryDirectory(dir=folder.parent) as work, log.open("wb") as output:
        Path(work, "pom.xml").write_text(_POM, encoding="utf-8")
        command = [maven, "--batch-mode", _COPY_JARS, "-DincludeScope=runtime", "-DoutputDirectory=jars"]
        if subprocess.run(
            command, cwd=work, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        ).returncode:
            raise Neo4jFailed(
                f"Maven could not download Neo4j {NEO4J_VERSION}; {log} says why. "
                f"Check the network and any proxy in ~/.m2/settings.xml, {_OTHERWISE}."
            )
        Path(work, "jars").rename(folder)
