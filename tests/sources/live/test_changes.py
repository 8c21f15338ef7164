"""Changes that no list shows, and answers that leave posts out."""

from datetime import UTC, datetime

import pytest

import graphkit
from tests.sources.live.server import Reply
from tests.sources.live.support import FAST, question, questions, saved
from tests.support import START, post, posts_of, topic

EMPTY = Reply(200, {"post_stream": {"posts": []}})


@pytest.mark.parametrize("settings", [{}, {"mega_from": 30}])
def test_an_empty_answer_is_asked_for_again(serve, fetch, dump, settings):
    forum = serve([question(1, 64)], **settings)
    forum.fault(r"/t/1/posts\.json", None, EMPTY)
    assert fetch(forum.url).failed == {}
    assert posts_of(saved(dump)[1]) == posts_of(forum.topics[1])


@pytest.mark.parametrize("settings", [{}, {"mega_from": 30}])
def test_posts_that_never_come_are_flagged_and_got_next_time(serve, fetch, dump, tmp_path, settings):
    forum = serve([question(1, 39), question(2, day=99)], **settings)
    forum.fault(r"/t/1/posts\.json", EMPTY, EMPTY, EMPTY)
    assert fetch(forum.url).failed == {1: "The forum lists posts that it does not send; 20 came."}
    assert graphkit.build(dump, graph=tmp_path / "g").table("Topic")["complete"].tolist() == [False, True]
    assert fetch(forum.url).failed == {}
    assert posts_of(saved(dump)[1]) == posts_of(forum.topics[1])


def test_a_part_of_a_topic_does_not_replace_the_whole(serve, fetch, dump):
    forum = serve([question(1, 29)])
    fetch(forum.url)
    forum.topics[1] = question(1, 30)
    forum.fault(r"/t/1/posts\.json", EMPTY, EMPTY, EMPTY)
    assert list(fetch(forum.url).failed) == [1]
    assert len(posts_of(saved(dump)[1])) == 30
    fetch(forum.url)
    assert len(posts_of(saved(dump)[1])) == 31


@pytest.mark.parametrize("stream", [{}, {"stream": []}])
def test_a_topic_that_comes_without_posts_is_not_saved(forum, fetch, dump, stream):
    forum.fault(r"/t/3\.json", *[Reply(200, {"id": 3, "post_stream": {"posts": [], **stream}})] * 3)
    assert list(fetch(forum.url).failed) == [3]
    assert 3 not in saved(dump)


def merge(forum, source, target):
    moved = posts_of(forum.topics.pop(source))
    posts = posts_of(forum.topics[target])
    posts += [p | {"topic_id": target, "post_number": len(posts) + n} for n, p in enumerate(moved, 1)]
    forum.permalinks[source] = f"/t/topic-{target}/{target}"


def test_a_merged_topic_leaves_the_graph_and_fails_no_run(cli, forum, dump):
    command = ("fetch", forum.url, "--to", dump, "--rate", FAST)
    cli(*command)
    cli("build", dump)
    merge(forum, 2, 4)
    first, second = cli(*command), cli(*command)
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert "Topic 2 skipped: merged into topic 4" in first.stderr
    assert "Topic 2" not in second.stderr
    topics = graphkit.update(dump).table("Topic")
    assert dict(zip(topics["id"], topics["posts"], strict=True)) == {1: 2, 3: 2, 4: 4, 5: 2}


def test_the_address_of_a_merged_topic_gets_the_topic_that_has_its_posts(forum, fetch, dump):
    merge(forum, 2, 4)
    assert fetch(f"{forum.url}/t/topic-2/2").skipped == {2: "merged into topic 4"}
    assert list(saved(dump)) == [4]


def test_a_topic_whose_address_leads_to_another_page_is_gone(forum, serve, fetch):
    fetch(forum.url)
    elsewhere = serve(questions(9))
    forum.permalinks = {2: "/c/help/1", 3: f"{elsewhere.url}/t/topic-9/9"}
    del forum.topics[2], forum.topics[3]
    report = fetch(forum.url)
    assert (report.failed, report.skipped) == ({}, dict.fromkeys([2, 3], "moved to another page"))
    assert not elsewhere.requests


def test_a_categorys_run_notices_what_has_left_it(serve, fetch):
    forum = serve([question(n, category_id=n % 2 + 1) for n in range(1, 5)])
    fetch(forum.url)
    del forum.topics[1], forum.topics[2]
    assert list(fetch(forum.url, category=1).skipped) == [2]


def edit(record, text):
    posts_of(record)[0] |= {
        "cooked": f"<p>{text}</p>",
        "version": 2,
        "updated_at": "2024-06-01T00:00:00.000Z",
    }


def test_an_edit_to_a_recent_waiting_topic_reaches_the_graph(serve, fetch, dump, tmp_path):
    asked = "Training stops with RuntimeError: CUDA out of memory. How can I fix this?"
    forum = serve([topic(n, f"Error {n} in training", post("asker", asked)) for n in (1, 2)])
    fetch(forum.url)
    graph = graphkit.build(dump, graph=tmp_path / "g")
    assert graph.table("Topic")["outcome"].tolist() == ["unanswered", "unanswered"]
    edit(forum.topics[1], f"{asked}</p><p>EDIT: fixed it by lowering the batch size to 8.")
    report = fetch(forum.url)
    assert (report.updated, report.unchanged, report.rechecked, report.posts) == (1, 1, 2, 1)
    assert graphkit.update(dump, graph.path).table("Topic")["outcome"].tolist() == ["solved", "unanswered"]


@pytest.mark.parametrize("filters", [{}, {"search": "start"}])
def test_old_and_solved_topics_are_left_alone(serve, fetch, filters):
    forum = serve([question(1), question(2, day=80), question(3, day=90), question(4, day=100), question(5)])
    posts_of(forum.topics[3])[1]["accepted_answer"] = True
    posts_of(forum.topics[5])[1]["created_at"] = "2024-04-01T00:00:00.000Z"
    fetch(forum.url)
    forum.downloads()
    fetch(forum.url, **filters)
    assert sorted(forum.downloads()) == [2, 4, 5]


def test_a_topic_dated_in_the_future_does_not_make_the_others_old(serve, fetch):
    today = (datetime.now(UTC) - START).days
    forum = serve([question(1, day=today - 1), question(2, day=today + 999)])
    fetch(forum.url)
    assert fetch(forum.url).rechecked == 2


def test_a_topic_that_was_recent_at_the_last_run_gets_one_more_look(serve, fetch):
    forum = serve([question(1)])
    fetch(forum.url)
    edit(forum.topics[1], "EDIT: fixed")
    forum.topics[2] = question(2, day=200)
    assert fetch(forum.url).updated == 1
    forum.downloads()
    fetch(forum.url)
    assert forum.downloads() == [2]
