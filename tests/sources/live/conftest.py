from functools import partial

import pytest

import graphkit
from tests.sources.live.forum import Forum
from tests.sources.live.support import FAST, questions


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    """No key of the developer's, and no proxy between a test and its server."""
    monkeypatch.delenv("DISCOURSE_API_KEY", raising=False)
    monkeypatch.delenv("DISCOURSE_API_USERNAME", raising=False)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def serve():
    """Starts forums, and stops them after the test."""
    started = []

    def start(*arguments, **settings):
        started.append(Forum(*arguments, **settings))
        return started[-1]

    yield start
    for forum in started:
        forum.close()


@pytest.fixture
def forum(serve):
    """Topics 1 to 5, a day apart."""
    return serve(questions(5))


@pytest.fixture
def dump(tmp_path):
    return tmp_path / "dump"


@pytest.fixture
def fetch(dump):
    """Downloads into `dump`, without the polite pace."""
    return partial(graphkit.fetch, to=dump, rate=FAST)
