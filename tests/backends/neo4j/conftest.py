import os
import shutil

import pytest

from graphkit.backends import neo4j
from graphkit.backends.neo4j import runtime
from graphkit.exceptions import Neo4jFailed
from tests.backends.neo4j.support import free_ports, wipe
from tests.support import missing


@pytest.fixture(scope="package", autouse=True)
def home(tmp_path_factory):
    """The default home. These tests empty their database, so they must never find anyone's real server."""
    folder = tmp_path_factory.mktemp("neo4j") / "a home"
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("GRAPHKIT_NEO4J_HOME", str(folder))
        yield folder


@pytest.fixture(scope="package")
def java_and_maven():
    try:
        runtime.java()
    except Neo4jFailed as error:
        missing(str(error))
    if not shutil.which("mvn"):
        missing("Maven is not on PATH")


@pytest.fixture(scope="package")
def server(home, java_and_maven):
    bolt, http = free_ports(2)
    yield neo4j.up(home, bolt_port=bolt, http_port=http, gds=True)
    neo4j.down(home)


@pytest.fixture
def empty(server):
    wipe()


@pytest.fixture(scope="module")
def pushed(server, sample):
    """The sample, which the database holds for a whole module of tests that leave it as it is."""
    wipe()
    neo4j.push(sample)
    return sample
