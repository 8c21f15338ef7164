from functools import partial
from pathlib import Path

import graphkit
from graphkit.sources.live import default_folder
from tests.sources.live.server import NOT_FOUND, Reply
from tests.sources.live.support import FAST, question, questions, saved
from tests.support import build


def test_the_summary(cli, forum):
    forum.fault(r"/t/3\.json", NOT_FOUND)
    result = cli("fetch", forum.url, "--to", "dump", "--since", "2024-01-03", "--rate", FAST)
    assert result.exit_code == 0
    assert result.stdout == (
        f"Topics of {forum.url} in dump: 3 new, 0 updated, 0 unchanged (6 posts in 9 requests).\n"
    )
    assert "Topic 3 skipped: deleted or private" in result.stderr
    assert "graphkit run dump" in result.stderr


def test_the_folder_is_named_after_the_forum(cli, forum):
    cli("fetch", f"{forum.url}/latest", "--max-topics", 2, "--rate", FAST)
    assert sorted(saved(default_folder(forum.url))) == [4, 5]


def test_failed_topics_fail_the_command_and_are_tried_next_time(cli, serve):
    forum = serve(questions(13))
    forum.fault(r"/t/\d+\.json", *[Reply(400)] * 12)
    result = cli("fetch", forum.url, "--rate", FAST)
    assert result.exit_code == 1
    assert "2 more failed" in result.stderr
    assert "12 new, 0 updated, 1 unchanged" in cli("fetch", forum.url, "--rate", FAST).stdout


def test_a_wall_is_one_line(cli, serve):
    result = cli("fetch", serve([], key="theirs").url)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "login wall" in result.stderr
    assert result.stderr.count("\n") == 1


def test_complete_reads_the_default_graph(cli, serve):
    forum = serve(questions(2, replies=3))
    cut = question(2, replies=3)
    cut["post_stream"]["posts"].pop()
    build(Path(), forum.topics[1], cut, base_url=forum.url)
    assert cli("fetch", forum.url, "--complete", "--to", "rest", "--rate", FAST).exit_code == 0
    assert saved(Path("rest")) == {2: forum.topics[2]}


def test_run_a_second_time_fetches_and_updates(cli, serve, monkeypatch):
    monkeypatch.setattr(graphkit, "fetch", partial(graphkit.fetch, rate=FAST))
    forum = serve(questions(3))
    assert "Built forum.graph: 3 topics" in cli("run", forum.url).stdout
    gone = forum.topics.pop(2)
    forum.topics |= {n: question(n) for n in (4, 5)}
    assert "Updated forum.graph: 4 topics (+1)" in cli("run", forum.url).stdout
    assert graphkit.load().table("Topic")["id"].tolist() == [1, 3, 4, 5]
    forum.topics[2] = gone | {"archetype": "regular"}
    assert "5 topics (+1)" in cli("update", forum.url).stdout
