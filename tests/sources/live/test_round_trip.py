"""Fetch then build equals a direct build."""

import json
import lzma

import pytest

import graphkit
from graphkit.exceptions import BadInput, FetchFailed
from graphkit.model import schema
from graphkit.sample import SAMPLE
from tests.sources.live.server import HANG_UP, TEXT, Reply
from tests.sources.live.support import question, read_lines, saved
from tests.support import build, post, posts_of, shared, topic, write_lines


def assert_same(graph, other, but=()):
    for name in schema.TABLES.keys() - but:
        assert graph.tables.arrow(name).equals(other.tables.arrow(name)), name


def test_the_sample_from_a_subfolder_install(serve, fetch, dump, tmp_path, sample):
    forum = serve(read_lines(SAMPLE.read_bytes().splitlines()), folder="/help", most_per_page=30)
    report = fetch(forum.url)
    assert (report.new, report.skipped, report.failed, report.warnings) == (len(forum.topics), {}, {}, [])
    assert report.requests == len(forum.requests)
    assert_same(graphkit.build(dump, graph=tmp_path / "g", base_url="https://gpu-help.example"), sample)


def test_urho3d_through_faults(serve, fetch, dump, tmp_path, urho3d):
    with lzma.open(shared("data/urho3d.jsonl.xz")) as lines:
        forum = serve(read_lines(lines), mega_from=100)
    faults = [Reply(502), None, HANG_UP, None, Reply(429, b"Slow down.", TEXT), Reply(200, b'{"post_str')]
    for pattern in (r"/latest\.json", r"/t/\d+\.json", r"/t/\d+/posts\.json"):
        forum.fault(pattern, *faults * 3)
    report = fetch(forum.url)
    assert (report.new, report.posts) == (4486, sum(len(posts_of(t)) for t in forum.topics.values()))
    assert any(request.get("post_number") for request in forum.requests)
    fetched = graphkit.build(dump, graph=tmp_path / "g", base_url=urho3d.tables.manifest.base_url)
    assert_same(fetched, urho3d, but={"Category"})  # The dump does not name its categories.
    assert fetched.tables.frame("Category")["name"].notna().all()


def test_a_build_learns_the_address_from_the_download(forum, fetch, dump, tmp_path):
    fetch(forum.url)
    manifest = graphkit.build(dump, graph=tmp_path / "g", strict=True).tables.manifest
    assert (manifest.base_url, manifest.warnings, manifest.skipped) == (forum.url, [], None)


@pytest.mark.parametrize("settings", [{}, {"most_posts": 7}, {"mega_from": 50}])
def test_long_threads_are_whole(serve, fetch, dump, settings):
    forum = serve([question(1, 19), question(2, 20), question(3, 130)], **settings)
    fetch(forum.url)
    for topic_id, kept in saved(dump).items():
        assert posts_of(kept) == posts_of(forum.topics[topic_id])
        assert kept["post_stream"]["stream"] == forum.topics[topic_id]["post_stream"]["stream"]
    assert not forum.asked(r"/t/1/posts\.json")
    assert max(len(request.query.get("post_ids[]", [])) for request in forum.requests) <= 20


def test_a_mega_topic_with_gaps(serve, fetch, dump):
    mega = question(1, 10_100)
    del posts_of(mega)[15:60]
    fetch(serve([mega]).url)
    assert posts_of(saved(dump)[1]) == posts_of(mega)


def test_a_post_deleted_during_the_download_leaves_the_stream(serve, fetch, dump):
    forum = serve([question(1, 29)])
    forum.fault(r"/t/1/posts\.json", lambda request: posts_of(forum.topics[1]).pop(24) and None)
    fetch(forum.url)
    assert saved(dump)[1]["post_stream"]["stream"] == [post["id"] for post in posts_of(forum.topics[1])]


def test_completing_another_dump(serve, fetch, dump, tmp_path):
    link = topic(4, "See elsewhere", post("asker", '<p><a href="/t/gone/99">this</a></p>'))
    whole = [question(1, 44), question(2, 3), question(3, 20), link]
    forum = serve(whole)
    first_pages = json.loads(json.dumps(whole))
    for page in first_pages:
        del posts_of(page)[20:]
    theirs = write_lines(tmp_path / "theirs.jsonl", first_pages)
    partial = graphkit.build(theirs, graph=tmp_path / "partial", base_url=forum.url)

    assert fetch(forum.url, complete=partial.path).new == 2
    assert sorted(forum.downloads()) == [1, 3]
    assert fetch(forum.url, complete=partial.path).unchanged == 2
    together = graphkit.build([theirs, dump], graph=tmp_path / "together")
    assert_same(together, build(tmp_path / "direct", *whole, base_url=forum.url))


def test_completing_needs_the_same_forum_and_no_filter(forum, fetch, sample):
    with pytest.raises(FetchFailed, match=r"is the graph of https://gpu-help\.example"):
        fetch(forum.url, complete=sample.path)
    with pytest.raises(BadInput, match="in one way"):
        fetch(forum.url, complete=sample.path, tag="nccl")
