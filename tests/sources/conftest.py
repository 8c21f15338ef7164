import pytest

from tests.sources.reading import forum, lines, read, save


@pytest.fixture
def reads(tmp_path):
    """Save some content under a name, and read it."""
    return lambda content, name="dump.json": read(save(tmp_path, name, content))


@pytest.fixture
def same_as_clean(tmp_path, reads):
    """Assert that some content reads like the forum's clean JSON Lines, without a word of complaint."""
    clean = read(save(tmp_path, "clean/forum.jsonl", lines(forum()))).posts
    assert len(clean) == 6

    def check(content, name="dump.json"):
        found = reads(content, name)
        assert (found.summary.warnings, found.summary.skipped) == ([], None)
        assert found.posts == clean

    return check
