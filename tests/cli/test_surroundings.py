"""Odd paths, old terminals and closed pipes."""

import contextlib
import csv
import io
import json
import os
import subprocess
import sys

import pytest
import typer

import graphkit
from graphkit.backends.neo4j.home import home_folder
from graphkit.cli.app import app
from graphkit.reports import REPORTS
from tests.sources.live.forum import Forum
from tests.sources.live.support import FAST, questions
from tests.support import build, post, topic, write_lines

TITLE = "Größe “显存” überschritten"
TOPICS = [
    topic(n, TITLE, post("ada", "<pre>OSError: jam</pre>"), post("bo", "Oil it.", accepted_answer=True))
    for n in (1, 2)
]
COMMAND = [sys.executable, "-m", "graphkit"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal and file names")


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    return build(tmp_path_factory.mktemp("surroundings"), *TOPICS).path.parent


@posix
@pytest.mark.parametrize(
    "name",
    [
        *("run-2026-12-25T10:05", "s3://bucket/x", "file:a%20b#c?d", "~nobody-here"),
        pytest.param("caf\udce9", marks=pytest.mark.skipif(sys.platform != "linux", reason="not a name")),
    ],
)
def test_a_path_is_always_a_local_file(cli, tmp_path, name):
    (tmp_path / name).mkdir(parents=True)
    write_lines(tmp_path / name / "dump.jsonl", TOPICS)
    graph = f"--graph={name}.graph"
    (tmp_path / f"{name}.graph").mkdir()
    (tmp_path / f"{name}.graph/corrections.txt").write_text("topic 77 fix 2")
    for command in (
        ["run", name, f"--out={name}.out"],
        ["update"],
        ["export", "--as=csv", f"--out={name}.out"],
        ["review", f"--write={name}.csv"],
    ):
        result = cli(*command, graph)
        assert result.exit_code == 0, result.stderr
    assert json.loads(cli("stats", graph, "--format=json").stdout)["topics"] == 2
    assert all(
        (tmp_path / f"{name}{end}").exists() for end in (".out/index.html", ".out/csv/nodes.csv", ".csv")
    )


def test_the_home_folder_is_expanded_in_every_path(cli, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("GRAPHKIT_NEO4J_HOME", "~/server")
    write_lines(home / "dump.jsonl", TOPICS)
    write_lines(home / "asked.jsonl", [{"title": "jam"}])
    (home / "forum.toml").touch()
    (home / "own.cypher").write_text("RETURN 1")
    for command in (
        ["run", "~/dump.jsonl", "--config=~/forum.toml", "--out=~/pages"],
        ["ask", "--batch=~/asked.jsonl"],
        ["review", "--write=~/sheet.csv"],
        ["query", "~/own.cypher", "--show"],
        ["neo4j", "favourites", "--out=~/pages"],
    ):
        result = cli(*command, "--graph=~/g")
        assert result.exit_code == 0, result.stderr
    graph = graphkit.update("~/dump.jsonl", "~/g", config="~/forum.toml")
    assert graph.path == graphkit.load("~/g").path == home / "g"
    assert graph.export("~/pages", "gexf") == home / "pages/forum.gexf"
    assert len(graph.review(write="~/again.csv")) == 2
    graph.to_pyvis().write_html("~/network.html")
    assert home_folder(None) == home.resolve() / "server"
    assert list(tmp_path.iterdir()) == [home]


def test_fetch_saves_to_a_local_folder_and_names_the_next_command(cli, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "my home"))
    monkeypatch.setenv("no_proxy", "*")
    with contextlib.closing(Forum(questions(1))) as forum:
        result = cli("fetch", forum.url, "--to=~/dump", "--graph=~/g", "--rate", FAST)
        assert graphkit.fetch(forum.url, "~/dump", rate=FAST).folder == tmp_path / "my home/dump"
    assert f'graphkit run "{tmp_path / "my home/dump"}" --graph "{tmp_path / "my home/g"}"' in result.stderr
    assert [entry.name for entry in tmp_path.iterdir()] == ["my home"]


def on_terminal(forum, encoding, *arguments):
    import pty

    screen, terminal = pty.openpty()
    environment = os.environ | {
        "PYTHONIOENCODING": encoding,
        "NO_COLOR": "1",
        "TERM": "dumb",
        "COLUMNS": "200",
    }
    with subprocess.Popen([*COMMAND, *arguments], cwd=forum, env=environment, stdout=terminal) as process:
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "rb", buffering=0) as opened, contextlib.suppress(OSError):
            while more := opened.read(4096):
                shown += more
    assert process.returncode == 0
    return shown.decode(encoding)


@posix
def test_a_terminal_shows_what_it_can_and_the_rest_is_spelled_out(forum):
    tree = on_terminal(forum, "latin-1", "chains", "--topic", "1")
    assert r'Größe "\u663e\u5b58" überschritten' in tree
    assert "* #2 bo" in tree
    table = on_terminal(forum, "ascii", "solutions").splitlines()
    assert len({len(line) for line in table[-3:]}) == 1
    [row, _] = csv.DictReader(io.StringIO(on_terminal(forum, "ascii", "topics", "--format=csv")))
    assert row["title"].encode().decode("unicode-escape") == TITLE


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_no_command_or_help_fails_on_an_old_terminal(forum, monkeypatch, encoding):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    monkeypatch.chdir(forum)
    root = typer.main.get_command(app)
    names = [
        [],
        *([name] for name in root.commands),
        *(["neo4j", n] for n in root.get_command(None, "neo4j").commands),
    ]
    statuses = {
        **{(*name, "--help"): 0 for name in names},
        **{(name, *["1"] * (name == "thread")): 0 for name in REPORTS},
        ("ask", TITLE): 0,
        (TITLE,): 2,
        ("stats", "--graph", TITLE): 1,
    }
    for arguments, status in statuses.items():
        shown = Terminal()
        for name in ("stdout", "stderr"):
            monkeypatch.setattr(sys, name, io.TextIOWrapper(shown, encoding, write_through=True))
        with pytest.raises(SystemExit) as ended:
            app(list(arguments), prog_name="graphkit")
        assert (ended.value.code, bool(shown.getvalue())) == (status, True), arguments


def test_a_page_gets_a_name_that_the_locale_can_spell(tmp_path, monkeypatch):
    graph = build(tmp_path, topic(1, TITLE, post("zoë显", "Hello.")))
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "latin-1")
    assert graph.export(tmp_path, user="zoë显").name == "user-zoë_.html"


def test_a_pipe_gets_utf8_whatever_the_locale(forum):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "topics", "--format=csv"], cwd=forum, env=environment, capture_output=True
    )
    assert TITLE in done.stdout.decode()


@posix
@pytest.mark.parametrize("arguments", [["stats"], ["--help"]])
def test_a_closed_pipe_ends_the_command_quietly(forum, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments], cwd=forum, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@posix
def test_closed_streams_are_no_fault(forum):
    done = subprocess.run(["sh", "-c", '"$@" ask - <&- >&-', "sh", *COMMAND], cwd=forum, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
