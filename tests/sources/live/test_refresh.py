"""Second runs: after a change, an interruption or a crash."""

import signal
import subprocess
import sys

import pytest

from graphkit.exceptions import FetchFailed
from graphkit.sources.live.folder import opened
from tests.sources.live.server import FORBIDDEN, NOT_FOUND, Reply, redirect
from tests.sources.live.support import FAST, question, questions, saved
from tests.support import posts_of


def test_a_second_run_gets_only_what_changed(serve, fetch, dump):
    forum = serve([*questions(9, tags=["a", "b"]), question(99, day=99, tags=[])])
    posts_of(forum.topics[99])[1]["accepted_answer"] = True
    fetch(forum.url)
    forum.downloads()
    forum.topics[1] = question(1, replies=2)
    posts_of(forum.topics[2])[1]["accepted_answer"] = True
    del posts_of(forum.topics[3])[1]
    forum.topics[4]["title"] = "A better title"
    forum.topics[5]["like_count"] = 1
    forum.topics[6] |= {"views": 1000, "tags": ["b", "a"]}
    (dump / "topics/7.json").unlink()
    forum.topics[10] = question(10)

    report = fetch(forum.url)
    assert sorted(forum.downloads()) == [1, 2, 3, 4, 5, 7, 10]
    assert (report.new, report.updated, report.unchanged) == (2, 5, 4)
    assert all(posts_of(topic) == posts_of(forum.topics[n]) for n, topic in saved(dump).items())
    assert fetch(forum.url).unchanged == 11


def test_a_wider_selection_keeps_what_a_narrower_one_got(forum, fetch):
    fetch(forum.url, search="start", max_topics=2)
    report = fetch(forum.url)
    assert (report.new, report.updated, report.unchanged) == (3, 0, 2)


def test_refresh_gets_edits_that_no_list_shows_and_can_be_resumed(forum, fetch, dump):
    forum.topics[99] = question(99)
    fetch(forum.url)
    posts_of(forum.topics[1])[0]["cooked"] = "<p>Edited</p>"
    assert fetch(forum.url).updated == 0
    forum.fault(r"/t/2\.json", Reply(429, headers={"Retry-After": "86400"}))
    with pytest.raises(FetchFailed):
        fetch(forum.url, refresh=True)
    assert fetch(forum.url).updated == 2
    assert posts_of(saved(dump)[1])[0]["cooked"] == "<p>Edited</p>"


def test_deleted_and_private_topics_are_reported_and_skipped(forum, fetch, dump):
    for topic_id, reply in {1: NOT_FOUND, 2: FORBIDDEN, 3: NOT_FOUND._replace(status=410)}.items():
        forum.fault(rf"/t/{topic_id}\.json", reply)
    assert fetch(forum.url).skipped == {1: "deleted or private", 2: "private", 3: "deleted"}
    assert sorted(saved(dump)) == [4, 5]


def test_a_topic_deleted_since_is_set_aside_and_an_unlisted_one_stays(forum, fetch, dump):
    fetch(forum.url)
    copy = (dump / "topics/2.json").read_bytes()
    del forum.topics[2]
    forum.unlisted.add(3)
    assert fetch(forum.url, max_topics=1).skipped == {}
    assert fetch(forum.url).skipped == {2: "deleted or private"}
    assert sorted(saved(dump)) == [1, 3, 4, 5]
    assert (dump / ".removed/2.json").read_bytes() == copy


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_download_goes_on(serve, fetch, dump, name):
    forum = serve(questions(5, replies=25))
    forum.fault(r"/t/3/posts\.json", lambda request: process.send_signal(signal.Signals[name]) or Reply(503))
    command = [sys.executable, "-m", "graphkit", "fetch", forum.url, "--to", dump, "--rate", str(FAST)]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        said = process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert "Traceback" not in said
    assert ("Run the command again" in said) == (name == "SIGINT")
    assert sorted(saved(dump)) == [4, 5]

    forum.downloads()
    fetch(forum.url)
    assert forum.downloads() == [3, 2, 1]
    assert saved(dump) == forum.topics


@pytest.mark.parametrize(("kept", "again"), [(-25, 1), (10, 5), (0, 5)])
def test_a_damaged_state_file_only_costs_downloads(forum, fetch, dump, kept, again):
    fetch(forum.url)
    state = dump / ".fetch-state.jsonl"
    state.write_bytes(state.read_bytes()[:kept])
    assert fetch(forum.url).updated == again
    assert fetch(forum.url).unchanged == 5


@pytest.mark.parametrize("lost", [".fetch-state.jsonl", "categories.json"])
def test_two_forums_are_not_mixed(forum, serve, fetch, dump, lost):
    fetch(forum.url)
    (dump / lost).unlink()
    with pytest.raises(FetchFailed, match=f"holds {forum.url}, not "):
        fetch(serve(questions(5, text="Elsewhere")).url)
    assert saved(dump) == forum.topics


def test_a_forum_that_moved_keeps_its_folder(forum, serve, fetch):
    fetch(forum.url)
    moved = serve(questions(5), folder="/help")
    forum.fault(".*", redirect(f"{moved.url}/latest.json"))
    report = fetch(forum.url)
    assert (report.base_url, report.unchanged) == (moved.url, 5)
    assert report.warnings == [f"The forum has moved to {moved.url}; use that address."]
    assert fetch(moved.url).unchanged == 5


@pytest.mark.parametrize("file", ["topics/1.json", "categories.json"])
def test_someone_elses_files_are_not_overwritten(forum, fetch, dump, file):
    (dump / "topics").mkdir(parents=True)
    (dump / file).write_text("{}")
    with pytest.raises(FetchFailed, match="that fetch did not write"):
        fetch(forum.url)
    assert (dump / file).read_text() == "{}"


def test_one_download_at_a_time(forum, fetch, dump):
    with opened(dump), pytest.raises(FetchFailed, match="Another fetch"):
        fetch(forum.url)


def test_a_file_in_place_of_the_folder(forum, fetch, dump):
    dump.write_text("mine")
    with pytest.raises(FetchFailed, match="cannot write there"):
        fetch(forum.url)
