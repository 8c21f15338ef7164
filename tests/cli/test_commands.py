import csv
import io
import json
import subprocess
import sys

import pytest

import graphkit
from tests.support import build, post, topic, write_lines

CONTRACT = {
    "resolvers": {"username", "score", "accepted", "inferred", "self_solved"},
    "chains": {"topic_id", "post_numbers", "usernames", "reaches_solution"},
    "solutions": {"topic_id", "post_number", "username", "basis", "confidence"},
    "errors": {"id", "signature", "topic_ids"},
    "clusters": {"id", "label", "topic_ids"},
}


@pytest.mark.parametrize("command", CONTRACT)
def test_every_format_has_the_promised_fields_and_obeys_the_limit(cli, sample, command):
    def output(*options):
        return cli(command, "--graph", sample.path, *options)

    rows = json.loads(output("--format", "json", "--limit", 0).stdout)
    assert CONTRACT[command] <= rows[0].keys()
    assert json.loads(output("--format", "json", "--limit", 2).stdout) == rows[:2]
    assert [
        list(row) for row in csv.DictReader(io.StringIO(output("--format", "csv", "--limit", 2).stdout))
    ] == [list(rows[0])] * 2
    in_table = len({row["topic_id"] for row in rows}) if command == "chains" else len(rows)
    assert f"2 of {in_table} rows" in output("--limit", 2).stderr


@pytest.mark.parametrize("command", [*CONTRACT, "gaps"])
def test_tables_fit_a_narrow_terminal(cli, sample, command):
    lines = cli(command, "--graph", sample.path, env={"COLUMNS": "80"}).stdout.splitlines()
    assert 40 < max(map(len, lines)) <= 80


def test_a_topic_is_drawn_as_a_tree(cli, tmp_path):
    replies = [
        post("bo", "Oil it.", accepted_answer=True),
        post("cy", "Hit it.", reply_to_post_number=1),
        post("ada", "Thanks!", reply_to_post_number=2),
    ]
    build(tmp_path, topic(7, "Jammed", post("ada", "Why?"), *replies))
    assert [
        line.rstrip() for line in cli("chains", "--topic", "https://forum.example/t/7/2").stdout.splitlines()
    ] == [
        "Jammed",
        "https://forum.example/t/topic-7/7",
        "Question, solved (marked).",
        "",
        "● #1 ada [question]  2024-01-08",
        "│ Why?",
        "├─● #2 bo [answer]  to #1  2024-01-08",
        "│ │ Oil it.",
        "│ │ ✔ accepted solution",
        "│ ○ #4 ada [confirmation]  to #2  2024-01-08",
        "│   Thanks!",
        "└─○ #3 cy [answer]  to #1  2024-01-08",
        "    Hit it.",
        "",
        "● marks the chain from the question to the solution.",
    ]


def test_forum_text_stays_text(cli, tmp_path):
    hostile = "=cmd|[red]x[/] :bomb: \x1b]0;t\x07\x9b"
    answer = post("+" + hostile, hostile, accepted_answer=True)
    build(
        tmp_path, *(topic(i, hostile, post("ada", f"<pre>OSError: {hostile}</pre>"), answer) for i in (1, 2))
    )
    for command in (
        ["resolvers"],
        ["chains"],
        ["chains", "--topic", 1],
        ["solutions"],
        ["ask", "cmd red bomb"],
    ):
        printed = cli(*command).stdout
        assert r"=cmd|[red]x[/] :bomb: \x1b]0;t\x07\x9b" in printed
        assert not {"\x1b", "\x07", "\x9b"} & set(printed + cli(*command, "--format", "csv").stdout)
    row = next(csv.DictReader(io.StringIO(cli("solutions", "--format", "csv").stdout)))
    assert (row["title"][:5], row["username"][:2]) == ("'=cmd", "'+")
    assert json.loads(cli("solutions", "--format", "json").stdout)[0]["title"] == hostile


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["stats", "--graph", "nowhere"], 1, "No graph at nowhere"),
        (["build", "nowhere.json"], 1, "nowhere.json"),
        (["chains", "--topic", "5"], 1, "no topic 5"),
        (["ask", "--batch", "nowhere.jsonl"], 1, "nowhere.jsonl: No such file"),
        (["resolvers", "--since", "soon"], 2, "not a date"),
        (["ask"], 2, "either a question or --batch"),
        (["errors", "--limit", "-1"], 2, "--limit"),
    ],
)
def test_faults_are_one_message_and_an_exit_status(cli, tmp_path, arguments, status, message):
    build(tmp_path, topic(1, "T", post("ada", "a")))
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_damaged_file_warns_and_strict_makes_it_a_failure(cli, tmp_path):
    dump = write_lines(tmp_path / "dump.jsonl", [topic(i, "T", post("ada", "a")) for i in (1, 2)])
    dump.write_bytes(dump.read_bytes()[:-20])
    assert cli("build", "dump.jsonl", "--strict").exit_code == 1
    assert not (tmp_path / "forum.graph").exists()
    result = cli("build", "dump.jsonl")
    assert (result.exit_code, result.stderr.count("Warning: dump.jsonl: line 2")) == (0, 1)


def test_help_version_and_completion_load_no_heavy_library():
    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "graphkit", *arguments], capture_output=True
        )
        assert not any(name in done.stderr for name in (b" pandas", b" numpy", b" httpx", b" neo4j\n"))
        return done.stdout.decode()

    assert "--install-completion" in run("--help")
    assert run("--version") == f"graphkit {graphkit.__version__}\n"


def test_a_report_loads_no_other_command_layout_or_backend(small):
    script = (
        "import sys; from graphkit.cli.app import app\n"
        "app(['queue', '--graph', sys.argv[1]], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, small.path], text=True).split()
    assert "graphkit.reports.queue" in loaded
    unused = ("backends", "cli.ask", "cli.building", "cli.layouts.trends", "cli.layouts.threads")
    assert not {f"graphkit.{name}" for name in unused} & set(loaded)
