"""The filters work alike everywhere, and totals are counted again inside a view."""

import json
import lzma

import pytest

import graphkit
from graphkit.model import schema
from graphkit.reports import REPORTS, find_report
from graphkit.reports.filters import FILTERS
from tests.support import build, post, shared, topic

JAMMED = "<p>It fails:</p><pre>OSError: the widget is jammed</pre>"
LISTS = [name for name in REPORTS if name not in ("stats", "thread", "evaluate")]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    def fix(name):
        return post(name, 'Oil it, as in <a href="/t/4">this</a>.', accepted_answer=True)

    return build(
        tmp_path_factory.mktemp("view"),
        topic(1, "Widget jams", post("ada", JAMMED), fix("bo"), category_name="Hardware", tags=["Oil"]),
        topic(2, "Widget jams again", post("cy", JAMMED), fix("bo"), category_name="hardware"),
        topic(
            3, "The widget jams too", post("dee", JAMMED), fix("eve"), day=400, category_id=7, tags=["oil"]
        ),
        topic(
            4,
            "Program crashes",
            post("ada", "Why does it crash out of\nmemory in C++?"),
            day=401,
            category_id=7,
        ),
    )


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"since": 2025}, [3, 4]),
        ({"until": "2024-01-02"}, [1]),
        ({"category": "HARDWARE"}, [1, 2]),
        ({"category": [7, "hardware"], "tag": "oil"}, [1, 3]),
        ({"error": "is jammed"}, [1, 2, 3]),
        ({"user": "@Bo"}, [1, 2]),
        ({"user": "ada"}, [1, 4]),
        ({"outcome": "unanswered,open"}, [4]),
        ({"intent": ["problem", "question"], "outcome": "solved"}, [1, 2, 3]),
        ({"match": "CRASH c++"}, [4]),
        ({"match": '"out of memory"'}, [4]),
        ({"match": '"memory out"'}, []),
        ({"match": "ram"}, []),
        ({"match": "again oil"}, [2]),
        ({"match": r"\E("}, []),
    ],
)
def test_filters_select_topics(forum, filters, ids):
    assert sorted(forum.where(**filters).topics()["topic_id"]) == ids
    assert sorted(forum.topics(**filters)["topic_id"]) == ids


def test_totals_and_ranks_count_only_what_is_in_the_view(forum):
    view = forum.where(since=2025)
    assert forum.resolvers()["username"].tolist() == ["bo", "eve"]
    assert view.resolvers()[["rank", "username"]].to_numpy().tolist() == [[1, "eve"]]
    assert view.errors()[["topics", "accepted", "top_resolvers"]].to_numpy().tolist() == [[1, 1, ["eve"]]]
    assert sorted(view.table("User")["username"]) == ["ada", "dee", "eve"]
    assert view.ask("OSError: the widget is jammed").topics["topic_id"][0] == 3
    assert view.where(tag="oil").stats()["topics"] == 1


def test_a_period_ends_the_views_now(forum):
    assert f"{forum.where(until=2024).stats()['now']:%F}" == "2024-12-31"
    assert forum.where(until=2030).stats()["now"] == forum.stats()["now"]


@pytest.mark.parametrize("filters", [{"tag": "oil"}, {"until": 2024}, {"since": 2030}])
def test_a_view_is_a_sound_graph_and_answers_every_report(forum, filters):
    view = forum.where(**filters)
    for name, relationship in schema.RELATIONSHIPS.items():
        for end in ("source", "target"):
            assert view.table(name)[end].isin(view.table(getattr(relationship, end).name)["id"]).all(), name
    assert len(view.to_networkx()) == sum(len(view.table(name)) for name in schema.LABELS)
    assert list(view.stats()) == list(find_report("stats").fields)
    for name in LISTS:
        assert list(getattr(view, name)()) == list(find_report(name).fields), name
    topics = view.table("Topic")
    assert view.chains(patterns=True)["topics"].sum() == topics["fix_post_number"].count()
    assert view.ask("widget jams").topics["topic_id"].isin(topics["id"]).all()


def test_a_view_of_everything_changes_no_figure(sample):
    view = sample.where(since=1999)
    assert view.stats() == sample.stats()
    for name in schema.TABLES:
        assert view.tables.arrow(name).equals(sample.tables.arrow(name)), name


@pytest.mark.parametrize("command", [*REPORTS, "ask", "export"])
def test_every_report_takes_every_filter(cli, command):
    usage = cli(command, "--help").stdout
    assert [name for name in FILTERS if f"--{name} " not in usage] == []


@pytest.mark.parametrize(
    ("option", "status", "said"),
    [
        (["--category", "Software"], 1, "It has: Hardware, 7."),
        (["--tag", "grease"], 1, "It has: Oil."),
        (["--user", "adda"], 1, "The closest names: ada."),
        (["--error", "flux capacitor"], 1, "The most reported: “OSError: the widget is jammed”"),
        (["--cluster", 99], 1, "Its ids run from 1 to"),
        (["--outcome", "fixed"], 2, "Choose from: solved, answered, waiting, open, unanswered."),
        (["--since", 2030], 0, "The forum has 4 topics, begun from 2024-01-02 to 2025-02-05."),
        (["--outcome", "waiting"], 0, "3 solved, 1 unanswered."),
    ],
)
def test_a_filter_that_matches_nothing_says_what_exists(cli, forum, option, status, said):
    result = cli("errors", "--graph", forum.path, *option)
    assert (result.exit_code, result.stdout) == (status, "")
    assert said in result.stderr


def test_an_export_holds_the_view(cli, forum, tmp_path):
    assert cli("export", "--graph", forum.path, "--as", "csv", "--user", "eve").exit_code == 0
    assert "again" not in "".join(file.read_text() for file in (tmp_path / "exports/csv").iterdir())
    with pytest.raises(graphkit.GraphkitError, match="No topic passes --since 2030"):
        forum.export(tmp_path, since=2030)
    with pytest.raises(graphkit.GraphkitError, match="does not pass the filters"):
        forum.thread(1, since=2025)


def test_a_year_of_a_real_forum_equals_a_count_of_the_raw_data(cli, urho3d):
    with lzma.open(shared("data/urho3d.jsonl.xz")) as lines:
        topics = [t for t in map(json.loads, lines) if t["created_at"].startswith("2018")]
    posts = [p for t in topics for p in t["post_stream"]["posts"] if p["post_type"] in (1, 2)]
    stats = json.loads(
        cli("stats", "--since", 2018, "--until", 2018, "--graph", urho3d.path, "--format", "json").stdout
    )
    assert [stats[key] for key in ("topics", "posts", "users", "accepted_solutions")] == [
        len(topics),
        len(posts),
        len({p["user_id"] for p in posts} - {None}),
        sum(p["accepted_answer"] for p in posts),
    ]
