"""The text of posts goes to disk during a build, and comes back as it was."""

import tempfile

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit import GraphkitError
from graphkit.model.bodies import BODY, Bodies, WithBodies
from tests.support import build, post, topic

POSTS = st.lists(st.fixed_dictionaries(dict.fromkeys(BODY, st.none() | st.text(max_size=5))), max_size=4)
COLUMNS = pa.schema(dict.fromkeys(BODY, pa.large_string()))


def table(posts):
    """A slice of a larger table, whose strings so begin inside their buffers."""
    return pa.Table.from_pylist([dict.fromkeys(BODY, "before"), *posts], COLUMNS).slice(1)


@given(st.lists(POSTS, max_size=4), st.randoms())
def test_any_rows_come_back_as_they_went_in(batches, random):
    posts = [each for batch in batches for each in batch]
    rows = random.choices(range(len(posts)), k=len(posts))
    assert Bodies().plus(map(table, batches))[np.array(rows, int)].arrow().to_pylist() == [
        posts[row] for row in rows
    ]


@given(POSTS, POSTS, POSTS)
def test_adding_posts_leaves_earlier_bodies_as_they_were(first, second, third):
    bodies = Bodies().plus([table(first)])
    grown = [bodies.plus([table(more)]) for more in (second, third)]
    assert [each.arrow().to_pylist() for each in (bodies, *grown)] == [first, first + second, first + third]


def test_a_table_and_its_bodies_are_read_as_one():
    posts = [{"text": word, "id": number, "code": "", "layout": None} for number, word in enumerate("abc")]
    source = WithBodies(pa.table({"id": [0, 1, 2]}), Bodies().plus([table(posts)]), list(posts[0]))
    assert (
        source.read().to_pylist()
        == posts
        == [row for batch in source.batches(2) for row in batch.to_pylist()]
    )
    assert source.take(np.array([2, 0]), ["text"]).to_pydict() == {"text": ["c", "a"]}


def test_checksums_tell_null_from_empty_and_text_from_code():
    posts = [("a", "", None), ("a", "", ""), ("", "a", None), ("a", "", None)]
    sums = Bodies().plus([table(dict(zip(BODY, each, strict=True)) for each in posts)]).checksums
    assert sums.duplicated().tolist() == [False, False, False, True]


def test_a_temporary_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(GraphkitError, match=r"temporary file in .*gone: No such file.*TMPDIR"):
        build(tmp_path, topic(1, "No sound", post("ada", "It is mute.")))
