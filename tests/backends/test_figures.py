import subprocess
import sys
import warnings
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure

from graphkit.exceptions import BadOption, NotFound
from graphkit.reports.declaration import Report
from tests.forums import MARKUP_NAME
from tests.support import build, post, topic

FIGURES = [
    ("trends", {"by": "quarter"}),
    ("trends", {"group": "category"}),
    ("trends", {"by": "year", "group": "family", "limit": 2}),
    *((report, {"limit": 4}) for report in ("resolvers", "errors", "families", "chains")),
]


def words_of(file):
    return [text.text for text in ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}text")]


def assert_nothing_is_cut_off(figure):
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    labels = [text.get_window_extent().x1 / figure.dpi for axes in figure.axes for text in axes.texts]
    assert min(drawn.x0, drawn.y0) >= 0
    assert max([drawn.x1, *labels]) <= width == 3.3
    assert drawn.y1 <= height


@pytest.mark.parametrize(("report", "options"), FIGURES)
def test_every_figure_has_labelled_axes_and_fits_a_column(sample, report, options):
    figure = sample.plot(report, **options)
    assert isinstance(figure, Figure)
    assert figure.axes[-1].get_xlabel()
    assert all(axes.get_ylabel() or axes.texts for axes in figure.axes)
    figure.draw_without_rendering()
    assert_nothing_is_cut_off(figure)


def test_bars_and_lines_are_the_figures_of_the_report(sample):
    rows, (requests, shares, *_) = sample.trends("year"), sample.plot("trends", by="year").axes
    assert sum(bar.get_height() for bars in requests.containers for bar in bars) == rows["requests"].sum()
    assert shares.lines[1].get_ydata().tolist() == rows["solved_share"].tolist()
    assert [label.get_text() for label in shares.figure.axes[-1].get_xticklabels()] == rows["period"].tolist()
    [best] = sample.resolvers(since=2025).head(1).itertuples()
    [axes] = sample.plot("resolvers", since=2025, limit=1).axes
    assert [bar.get_width() for bar in axes.patches] == [
        *filter(None, (best.accepted, best.inferred, best.unconfirmed))
    ]


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("PDF", b"%PDF"), ("png", b"\x89PNG")])
def test_the_command_and_the_library_write_the_same_bytes(cli, small, tmp_path, monkeypatch, suffix, start):
    result = cli("errors", "--graph", small.path, "--plot", f"new/a.{suffix}")
    assert "CUDA out of memory" in result.stdout
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True}):
        small.plot("errors", f"b.{suffix}")
        assert matplotlib.rcParams["font.size"] == 30
    assert (tmp_path / f"new/a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
    assert (tmp_path / f"b.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize("command", ["trends --by year --limit 1", "chains --patterns --limit 1", "errors"])
def test_a_figure_and_its_table_share_one_result(cli, sample, monkeypatch, command):
    arguments, calls, run = [*command.split(), "--graph", sample.path], [], Report.__call__
    table = cli(*arguments).stdout
    monkeypatch.setattr(Report, "__call__", lambda *given, **more: calls.append(1) or run(*given, **more))
    assert cli(*arguments, "--plot", "a.svg").stdout == table
    assert len(calls) == 1


def test_forum_text_stays_text(tmp_path, cli):
    names = [r"$\frac{1}{$ and $x^2$", MARKUP_NAME, "显存不足" * 40, "W" * 300, "bell\x07 \U000f0001"]
    fixes = [post(name, "Halve the batch size.", accepted_answer=True) for name in names]
    graph = build(
        tmp_path, *(topic(n, "It fails", post("al", "Why?"), fix) for n, fix in enumerate(fixes, 1))
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure = graph.plot("resolvers", tmp_path / "a.svg")
        result = cli("resolvers", "--graph", graph.path, "--plot", "a.pdf")
    shown = " ".join(words_of(tmp_path / "a.svg"))
    assert all(text in shown for text in (names[0], MARKUP_NAME, "显存不足", "WWW…", r"bell\x07"))
    assert result.stderr.count("no installed font") == 1
    with warnings.catch_warnings(action="ignore"):
        assert_nothing_is_cut_off(figure)


def test_an_anonymized_figure_and_its_table_name_nobody(cli, small, tmp_path):
    result = cli("resolvers", "--graph", small.path, "--user", "mquenne", "--anonymize", "--plot", "a.svg")
    small.plot("resolvers", "b.svg", user="mquenne", anonymize=True)
    for text in (result.output, (tmp_path / "a.svg").read_text(), (tmp_path / "b.svg").read_text()):
        assert "person-1" in text
        assert "mquenne" not in text


def test_what_cannot_be_drawn_says_why_and_writes_nothing(cli, small, tmp_path):
    for arguments, code, words in [
        (
            ["errors", "--since", "2099", "--plot", "a.svg"],
            1,
            "Nothing to draw. No topic passes --since 2099.",
        ),
        (["trends", "--group", "tag", "--plot", "a.svg"], 1, "Nothing to draw. No request here has a tag."),
        (["errors", "--plot", "a.jpg"], 2, "must end in .svg, .pdf or .png"),
        (["chains", "--plot", "a.svg"], 2, "Add --patterns"),
    ]:
        result = cli(*arguments, "--graph", small.path)
        assert (result.exit_code, words in result.stderr) == (code, True), result.stderr
    assert not list(tmp_path.iterdir())
    with pytest.raises(BadOption, match="Choose from: trends"):
        small.plot("queue")
    with pytest.raises(NotFound, match="Nothing to draw"):
        small.plot("trends", by="month", since=2099)


def test_only_drawing_imports_matplotlib_and_a_notebook_needs_no_pyplot(small):
    script = (
        "import sys, graphkit, graphkit.cli.app; graph = graphkit.load(sys.argv[1]); graph.trends()\n"
        "print('matplotlib' in sys.modules, graph.plot('errors')._repr_png_()[0][1:4])\n"
        "print('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, small.path]).split() == [
        b"False",
        b"b'PNG'",
        b"False",
    ]
