import json

from tests.helpdesk import OIL
from tests.support import build, post, topic


def test_recent_requests_come_newest_first_without_the_closed_or_the_resolved(cli, helpdesk):
    rows = json.loads(cli("queue", "--graph", helpdesk.path, "--format", "json").stdout)
    assert [(row["topic_id"], row["days_waiting"]) for row in rows] == [
        (46, 0),
        (45, 2),
        (43, 4),
        (42, 5),
        (41, 10),
    ]
    assert {row["outcome"] for row in rows} == {"unanswered"}
    assert helpdesk.queue(days=0)["topic_id"].tolist()[-1] == 40
    assert helpdesk.queue(since="2024-01-01")["topic_id"].tolist()[-1] == 40


def test_queue_gaps_and_ask_name_the_same_likely_fix(helpdesk):
    queue, gaps = helpdesk.queue(days=0), helpdesk.gaps().query("kind == 'solved_elsewhere'")
    in_queue = dict(queue[["topic_id", "likely_fix_url"]].dropna().to_numpy())
    asked = {each: helpdesk.ask(topic=each).fixes.query("likely_fix") for each in queue["topic_id"]}
    assert in_queue == dict(gaps[["topic_id", "fix_url"]].to_numpy()) != {}
    assert in_queue == {each: fixes["url"][0] for each, fixes in asked.items() if len(fixes)}


def test_people_are_those_of_ask_and_filters_choose_only_the_requests(helpdesk):
    [row] = helpdesk.queue(tag="print").to_dict("records")
    assert (row["topic_id"], row["likely_fix_topic_id"], row["likely_fix_basis"]) == (42, 10, "marked")
    assert row["people"] == helpdesk.ask(topic=42, limit=3).experts["username"].tolist()
    assert row["people"][0] == "bo"


def test_a_request_waits_from_its_askers_last_post(tmp_path):
    again = post(
        "ada", "I tried that, but it still fails. Any other idea?", created_at="2024-04-08T00:00:00Z"
    )
    details = post("bo", "Which version do you use? Can you post the log?")
    graph = build(
        tmp_path,
        topic(
            1,
            "Spool jams",
            post("ada", "My spool fails with an error. How can I fix it?"),
            post("bo", OIL),
            again,
        ),
        topic(2, "Fan fails", post("cy", "My fan fails with an error. How can I fix it?"), details, day=100),
    )
    assert graph.queue()[["topic_id", "outcome", "days_waiting"]].to_numpy().tolist() == [[1, "open", 2]]


def test_a_forum_without_dates_or_with_nothing_waiting(cli, helpdesk, tmp_path):
    asked = post(None, "My spool fails with an error. How can I fix it?", created_at=None)
    [row] = build(tmp_path, topic(1, "Spool jams", asked)).queue().to_dict("records")
    assert (row["topic_id"], row["days_waiting"], row["people"]) == (1, None, [])
    result = cli("queue", "--graph", helpdesk.path, "--outcome", "solved", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
