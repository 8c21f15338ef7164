import pytest
from hypothesis import settings
from typer.testing import CliRunner

import graphkit
from tests import helpdesk as desk
from tests import marked_forum as marked
from tests.forums import hostile_topics, small_topics
from tests.support import build, shared

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The graph of the bundled fictional forum."""
    from graphkit.sample import SAMPLE

    return graphkit.build(SAMPLE, graph=tmp_path_factory.mktemp("sample") / "forum.graph")


@pytest.fixture(scope="session")
def urho3d(tmp_path_factory):
    """The graph of a real forum with solved marks."""
    return graphkit.build(shared("data/urho3d.jsonl.xz"), graph=tmp_path_factory.mktemp("urho3d") / "g.graph")


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    return build(tmp_path_factory.mktemp("small"), *small_topics())


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    return build(tmp_path_factory.mktemp("hostile"), *hostile_topics())


@pytest.fixture(scope="session")
def helpdesk(tmp_path_factory):
    """A graph with waiting requests, some of which another topic's fix would help."""
    return build(tmp_path_factory.mktemp("helpdesk"), *desk.topics())


@pytest.fixture(scope="session")
def marked_forum(tmp_path_factory):
    """A graph with marks, links and reply targets to hide. Never written to."""
    return build(tmp_path_factory.mktemp("marked"), *marked.topics())


@pytest.fixture
def marked_copy(marked_forum, tmp_path):
    """A copy of it at the default path of the `cli` fixture."""
    return marked.copy_of(marked_forum, tmp_path)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command in process, in an empty folder. The result has exit_code, stdout and stderr."""
    from graphkit.cli.app import app

    monkeypatch.chdir(tmp_path)

    def run(*arguments, **options):
        return CliRunner().invoke(app, [str(a) for a in arguments], catch_exceptions=False, **options)

    return run
