import webbrowser

import pytest

from graphkit.backends import files
from graphkit.exceptions import GraphkitError, NotFound
from tests.support import SITE, build, post, topic


def test_export_writes_one_file_and_nothing_else(cli, small, tmp_path):
    result = cli("export", "--graph", small.path)
    assert (result.exit_code, result.stdout.strip()) == (0, "exports/index.html")
    assert [path.name for path in tmp_path.rglob("*")] == ["exports", "index.html"]


def test_the_same_graph_gives_the_same_page(sample, sample_page, tmp_path):
    assert sample.export(tmp_path).read_bytes() == sample_page.read_bytes()


@pytest.mark.parametrize("found", [True, False])
def test_open_shows_the_page_or_says_where_it_is(cli, small, tmp_path, monkeypatch, found):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or found)
    result = cli("export", "--graph", small.path, "--topic", 2, "--open")
    assert opened == [(tmp_path / "exports" / "topic-2.html").as_uri()]
    assert ("Found no browser" in result.stderr) is not found


@pytest.mark.parametrize("options", [("--as", "csv", "--topic", 1), ("--as", "gexf", "--open")])
def test_options_that_do_not_go_together(cli, small, tmp_path, options):
    assert cli("export", "--graph", small.path, *options).exit_code == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("option", ["--topic", "--cluster", "--user", "--error"])
def test_an_unknown_focus_is_named(cli, small, tmp_path, option):
    result = cli("export", "--graph", small.path, option, "98765")
    assert result.exit_code == 1
    assert "98765" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_someone_who_is_only_mentioned_has_no_page(tmp_path):
    mention = '<p>Ask <a class="mention" href="/u/ghost">@ghost</a></p>'
    graph = build(tmp_path, topic(1, "Fans stop", post("ansel", mention)))
    with pytest.raises(NotFound, match="ghost is only mentioned"):
        graph.export(tmp_path, user="ghost")


def test_a_file_in_the_way_is_left_alone(cli, small, tmp_path):
    (tmp_path / "exports").write_text("mine")
    result = cli("export", "--graph", small.path)
    assert (result.exit_code, (tmp_path / "exports").read_text()) == (1, "mine")
    assert "a file is in the way" in result.stderr


@pytest.mark.parametrize("kind", ["graphml", "csv"])
def test_a_failed_export_leaves_the_earlier_one(small, sample, tmp_path, monkeypatch, kind):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    small.export(tmp_path, kind)
    before = contents()
    monkeypatch.setattr(files, "_named", fill_the_disk)
    with pytest.raises(GraphkitError, match="No space left"):
        sample.export(tmp_path, kind)
    assert contents() == before


def test_other_files_in_the_csv_folder_are_kept(small, tmp_path):
    (tmp_path / "csv").mkdir()
    (tmp_path / "csv" / "notes.txt").write_text("mine")
    assert (small.export(tmp_path, "csv") / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("user", ["mquenne", "person-1"])
def test_a_page_about_a_person_is_not_named_after_them(read, small, tmp_path, user):
    page = small.export(tmp_path, user=user, anonymize=True)
    reader = read(page)
    assert (page.name, reader.title) == ("user-person-1.html", "person-1")
    assert reader.texts(".heading a.out") == []
    assert reader.visit("threads/1").page.get_attribute(".heading a.out", "href") == f"{SITE}/t/topic/1"
