"""A PostgreSQL server of the tests' own, which listens only on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support import missing


def programs():
    """The folder of PostgreSQL's programs. Debian keeps it off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else missing("PostgreSQL's initdb is not installed")


@pytest.fixture(scope="session")
def psql():
    """Runs a script and returns its result as CSV."""
    if os.name != "posix":
        pytest.skip("needs Unix sockets")
    folder, user = programs(), "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    environment = {"PATH": os.environ["PATH"], "PGCLIENTENCODING": "UTF8"}
    with tempfile.TemporaryDirectory() as home:  # A socket's path must be short, and open to that user.
        if user:
            shutil.chown(home, user)

        def run(program, *arguments, script=""):
            done = subprocess.run(
                [folder / program, *arguments],
                input=script.encode(),
                capture_output=True,
                cwd=home,
                env=environment,
                user=user,
            )
            assert done.returncode == 0, done.stderr.decode()
            return done.stdout.decode()

        run(
            "initdb",
            "data",
            "--username=tests",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        settings = f"-c listen_addresses='' -c unix_socket_directories='{home}' -c fsync=off"
        run("pg_ctl", "start", "--pgdata=data", "--log=log", "--options", settings)
        try:
            options = ["--no-psqlrc", "--quiet", "--csv", "--set=ON_ERROR_STOP=1", f"--host={home}"]
            yield lambda script: run("psql", *options, "postgres", "tests", script=script)
        finally:
            run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")
