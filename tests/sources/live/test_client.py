"""Pace, retries, keys and walls."""

import threading
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import httpx
import pytest

from graphkit import __version__
from graphkit.exceptions import FetchFailed
from graphkit.sources.live import client, pace
from graphkit.sources.live.access import Access
from tests.sources.live.server import FORBIDDEN, HANG_UP, HTML, TEXT, Reply, redirect
from tests.sources.live.support import question, questions, saved

KEY = "0123456789abcdef-fictional"


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only in sleep, for client and server alike."""
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("DISCOURSE_API_KEY", KEY + "\n")
    monkeypatch.setenv("DISCOURSE_API_USERNAME", "zoë")


def gaps(requests):
    return [later.time - earlier.time for earlier, later in pairwise(requests)]


@pytest.mark.parametrize("limit", [(200, 60), (50, 10)])
def test_the_default_pace_is_under_discourses_limits(serve, fetch, clock, limit):
    forum = serve(questions(210), limit=limit)
    assert (fetch(forum.url, rate=None).new, forum.refused) == (210, 0)


def test_the_default_pace_with_a_key(serve, fetch, clock, key):
    forum = serve(questions(70), limit=(60, 60))
    assert (fetch(forum.url, rate=None).new, forum.refused) == (70, 0)


def test_searches_are_further_apart(serve, fetch, clock):
    forum = serve(questions(5), search_page=1)
    fetch(forum.url, search="start", rate=None)
    assert min(gaps(forum.asked("/search.json"))) > 4


def test_a_stricter_forum_slows_the_pace_for_good(serve, fetch, clock):
    forum = serve(questions(150), limit=(12, 10))
    assert fetch(forum.url, rate=None).new == 150
    assert 0 < forum.refused <= 4


def test_the_user_agent_is_honest(forum, fetch):
    fetch(forum.url)
    (agent,) = {request.headers["User-Agent"] for request in forum.requests}
    assert agent.startswith(f"graphkit/{__version__} ")


@pytest.mark.parametrize(
    ("reply", "wait"),
    [
        (Reply(429, b"Slow down.", {**TEXT, "Retry-After": "9"}), 9),
        (Reply(429, {"error_type": "rate_limit", "extras": {"wait_seconds": 41}}), 41),
        (Reply(429, b"<h1>429</h1>", HTML), 2),
        (Reply(429, [], {"Retry-After": "soon"}), 2),
        (Reply(503, headers={"Retry-After": "120"}), 120),
    ],
)
def test_it_waits_as_long_as_it_is_told(forum, fetch, clock, reply, wait):
    forum.fault(r"/t/3\.json", reply)
    assert fetch(forum.url, rate=None).new == 5
    assert gaps(forum.asked(r"/t/3\.json")) == [pytest.approx(wait)]


def test_a_wait_given_as_a_date():
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert pace.asked_wait(httpx.Headers({"Retry-After": later}), b"") == pytest.approx(3600, abs=60)


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([Reply(429)] * client.TRIES, "lower --rate"),
        ([Reply(429, headers={"Retry-After": "7200"})], "120 min"),
    ],
)
def test_a_limit_that_does_not_lift_ends_the_run(forum, fetch, dump, replies, message):
    forum.fault(r"/t/3\.json", *replies)
    with pytest.raises(FetchFailed, match=message):
        fetch(forum.url)
    assert sorted(saved(dump)) == [4, 5]


@pytest.mark.parametrize(
    "fault",
    [
        Reply(500),
        HANG_UP,
        Reply(200, b'{"id": 3, "post_'),
        Reply(200, b'{"id": 3}', {"Content-Length": 500}),
        Reply(200, b"not gzip", {"Content-Encoding": "gzip"}),
    ],
)
def test_passing_faults_are_retried(forum, fetch, dump, fault):
    forum.fault(r"/t/3\.json", fault)
    fetch(forum.url)
    assert saved(dump) == forum.topics


def test_an_answer_that_does_not_come_in_time_is_asked_for_again(forum, fetch, dump):
    finished = threading.Event()

    def too_late(request):
        finished.wait(60)
        return Reply(404)

    forum.fault(r"/t/3\.json", too_late)
    fetch(forum.url, timeout=0.5)
    finished.set()
    assert saved(dump) == forum.topics


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(500), "HTTP 500, 6 times in a row"),
        (Reply(400), "HTTP 400"),
        (Reply(200, {"id": 3}), "missing required field `post_stream`"),
        (Reply(200, [3]), "not what Discourse sends"),
        (Reply(200, b'{"a":' + b"[" * 100_000), "not what Discourse sends"),
        (Reply(200, question(4)), "another topic"),
        (Reply(200, b" " * 300_000), "larger than"),
        (Reply(200, b"<p>Maintenance</p>", HTML), "a web page, not JSON"),
        (redirect("/t/3.json"), "redirects more than 5 times"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_broken_topic_does_not_stop_the_rest(forum, fetch, monkeypatch, reply, cause):
    monkeypatch.setattr(client, "PAGE_BYTES", 200_000)
    forum.fault(r"/t/3\.json", *[reply] * client.TRIES)
    report = fetch(forum.url)
    assert (report.new, list(report.failed)) == (4, [3])
    assert cause in report.failed[3]


def test_an_outage_ends_the_run_at_once(forum, fetch):
    forum.fault(r"/t/4\.json", lambda request: forum.fault(".*", *[Reply(502)] * 99))
    with pytest.raises(FetchFailed, match="HTTP 502"):
        fetch(forum.url)
    assert set(forum.downloads()) == {4, 5}


def test_a_server_that_is_not_there(forum, fetch, dump):
    forum.close()
    with pytest.raises(FetchFailed, match="Cannot reach 127"):
        fetch(forum.url)
    assert not dump.exists()


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(403, {"error_type": "not_logged_in"}), "login wall.*DISCOURSE_API_KEY"),
        (Reply(401, b"", TEXT), "login wall"),
        (redirect("/login"), "login wall"),
        (redirect("/session/sso?return_path=/"), "login wall"),
        (Reply(403, b"<p>Wait</p>", {**HTML, "cf-mitigated": "challenge"}), "bot challenge"),
        (Reply(503, b"<title>Just a moment...</title>", HTML), "bot challenge"),
        (Reply(200, b'<script id="anubis_challenge">', HTML), "bot challenge"),
        (Reply(403, b"No crawlers.", TEXT), "blocks this address or program"),
        (Reply(404, b"<p>Nothing</p>", HTML), "No Discourse forum .* subfolder"),
        (Reply(200, b"<p>A blog</p>", HTML), "No Discourse forum"),
        (Reply(200, {"releases": []}), "not what Discourse sends"),
    ],
)
def test_walls_are_named_and_not_pushed_against(forum, fetch, reply, message):
    forum.fault(".*", reply)
    with pytest.raises(FetchFailed, match=message):
        fetch(forum.url)
    assert len(forum.requests) == 1


def test_a_topic_about_challenges_is_not_one(serve, fetch):
    assert fetch(serve([question(1, text="Stuck on: checking your browser")]).url).new == 1


def test_a_key_opens_a_private_forum_and_is_not_saved(serve, fetch, dump, key):
    forum = serve(questions(3), key=KEY)
    assert fetch(forum.url).new == 3
    assert forum.requests[0].headers["Api-Username"].encode("latin-1").decode() == "zoë"
    assert not any(KEY.encode() in file.read_bytes() for file in dump.rglob("*") if file.is_file())


def test_a_key_withdrawn_midway_does_not_make_topics_look_private(serve, fetch, dump, key):
    forum = serve(questions(3), key=KEY)
    fetch(forum.url)
    forum.fault(r"/t/3\.json", lambda request: setattr(forum, "key", "another"))
    with pytest.raises(FetchFailed, match="refused the API key"):
        fetch(forum.url, refresh=True)
    assert saved(dump) == forum.topics


@pytest.mark.parametrize("path", ["/latest.json", "/t/3.json"])
def test_the_key_does_not_follow_a_redirect_to_another_host(forum, serve, fetch, key, path):
    other = serve(questions(5), host="localhost")
    forum.fault(path, redirect(other.url + path))
    assert fetch(forum.url).new == 5
    assert all(request.headers["Api-Key"] == KEY for request in forum.requests)
    assert other.requests
    assert not any(name.startswith("Api-") for request in other.requests for name in request.headers)


def test_a_wall_after_a_redirect_says_that_the_key_stayed_behind(forum, serve, fetch, key):
    other = serve([])
    other.fault(".*", FORBIDDEN)
    forum.fault(".*", redirect(f"{other.url}/latest.json"))
    with pytest.raises(FetchFailed, match="key was not sent there"):
        fetch(forum.url)


def test_the_key_never_travels_unencrypted(key):
    assert not Access("https://forum.example").headers(httpx.URL("http://forum.example/latest.json"))
    with pytest.raises(FetchFailed, match="unencrypted"):
        Access("http://forum.example")


def test_the_key_is_never_printed(forum, fetch, key, monkeypatch, capsys):
    forum.fault(r"/search\.json", Reply(200, {"grouped_search_result": {"error": f"\x1b[2J{KEY} is busy"}}))
    fetch(forum.url, search="start", progress=True)
    assert r"\x1b[2J[key] is busy; trying again" in capsys.readouterr().err
    monkeypatch.setenv("DISCOURSE_API_KEY", f"{KEY}\n{KEY}")
    with pytest.raises(FetchFailed, match="character") as caught:
        fetch(forum.url)
    assert KEY not in str(caught.value)
