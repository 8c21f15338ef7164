"""`--format markdown` and `--format latex`. The Markdown is rendered, and the LaTeX is read as text."""

import json
import re

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphkit.cli.documents import latex, markdown
from graphkit.cli.documents.table import TextColumn
from graphkit.cli.options import Format
from graphkit.cli.output import print_rows
from graphkit.reports import REPORTS
from graphkit.reports.declaration import Column
from graphkit.text.latex import escaped
from tests.forums import MARKUP

ARGUMENTS = {
    "thread": ["109"],
    "trends": ["--by", "year"],
    "ask": ["CUDA out of memory"],
    "queue": ["--days", "0"],
}
TEXT = st.lists(
    st.sampled_from(
        [*"|\\`*_[]()<>&#$%^~{}!-@ ax", "\n", "||", "\\|", "a_b", "https://a.example/x|y", "&amp;"]
    ),
    max_size=12,
).map("".join)


def rendered(text):
    return BeautifulSoup(MarkdownIt("commonmark").enable("table").render(text), "html.parser")


def cells(table):
    return [[cell.get_text() for cell in row.select("th, td")] for row in table.select("tr")]


def column(heading, *texts, **settings):
    return TextColumn(heading, texts, [None] * len(texts), **settings)


@pytest.mark.parametrize("command", [*REPORTS, "ask"])
def test_every_report_has_both_formats(cli, sample, command):
    words = [command, *ARGUMENTS.get(command, []), "--graph", sample.path, "--format"]
    page, source = rendered(cli(*words, "markdown").stdout), cli(*words, "latex").stdout
    assert page.select("blockquote" if command == "thread" else "tbody tr")
    assert len(re.findall(r"\\begin\{(?:tabular|longtable)\}", source)) == len(page.select("table"))
    assert source.count("\\begin") == source.count("\\end") - source.count("\\endhead") > 0
    assert source.isascii()


def test_evaluate_has_a_table_for_each_check(cli, marked_forum):
    result = cli("evaluate", "--check", "marks", "--graph", marked_forum.path, "--format", "markdown")
    [table] = rendered(result.stdout).select("table")
    assert cells(table)[0] == ["measure", "cases", "graphkit", "95% interval", "baseline"]
    assert re.fullmatch(r"\d+% to \d+%", cells(table)[1][3])


def test_markdown_has_the_rows_with_links_and_numbers_to_the_right(cli, small):
    words = ["topics", "--graph", small.path, "--limit", "3", "--format"]
    rows, result = json.loads(cli(*words, "json").stdout), cli(*words, "markdown")
    [table] = rendered(result.stdout).select("table")
    assert [row[:2] for row in cells(table)[1:]] == [[str(row["topic_id"]), row["title"]] for row in rows]
    assert [link["href"] for link in table.select("td:nth-child(2) a")] == [row["url"] for row in rows]
    assert [cell.get("style") for cell in table.select("th")[:2]] == ["text-align:right", None]
    assert "3 of 5 rows" in result.stderr


@pytest.mark.parametrize("command", [["topics"], ["resolvers"], ["errors"], ["solutions"], ["thread", "1"]])
def test_forum_text_stays_text_in_markdown(cli, hostile, command):
    page = rendered(cli(*command, "--graph", hostile.path, "--format", "markdown").stdout)
    assert "onerror" in page.get_text()
    assert not page.select("img, script")
    assert all(link["href"].startswith("https://") for link in page.select("a"))


@given(TEXT)
def test_any_text_is_one_markdown_cell(text):
    [table] = rendered(markdown.table([column("a", text.strip()), column("b", "end")])).select("table")
    assert cells(table) == [["a", "b"], [" ".join(text.split()), "end"]]


@given(st.one_of(TEXT, st.text(max_size=30)))
def test_any_text_gives_latex_without_a_command_or_a_special_character_of_its_own(text):
    rest = re.sub(r"\\nonlatin\{[^\x00-\x1f!-\x7f]+\}\{\[\w+\]\}", "", escaped(text))
    rest = re.sub(r"\\[a-zA-Z]+\{\}|\$(?:\\[a-z]+|-)\$|\\texttt\{\\char34\}|\\[#$%&_{}]", "", rest)
    rest = re.sub(r"\\[`'^~=u.\"rHvc]\{\\?\w\}|\{[][*`',-]*\}", "", rest)
    assert rest.isascii()
    assert not set(rest) & set("\\{}$&#^_%~[]<>|\n")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[1] a<b", r"{[}1{]} a\textless{}b"),
        ("Łódź, α ≤ 2", r"\L{}\'{o}d\'{z}, $\alpha$ $\leq$ 2"),
        ("内存不足 🙂 here", r"\nonlatin{内存不足 🙂}{[CJK]} here"),
        ("/usr/lib/python/os", r"/usr/\allowbreak{}lib/\allowbreak{}python/\allowbreak{}os"),
    ],
)
def test_latex_spelling(text, written):
    assert escaped(text) == written


def test_a_short_latex_table_is_plain():
    table = latex.table([column("name", "a_b", "Юля"), column("change", "-3", "-", is_number=True)])
    assert table.splitlines()[0] == r"\providecommand{\nonlatin}[2]{#2}"
    assert "\\begin{tabular}{@{}\n  l\n  r\n@{}}" in table
    assert "a\\_b & $-$3 \\\\\n\\nonlatin{Юля}{[Cyrillic]} & -- \\\\" in table


def test_a_long_latex_table_wraps_its_text_breaks_over_pages_and_says_what_it_leaves_out(capsys):
    frame = pd.DataFrame({"id": range(30), "title": MARKUP * 9, **dict.fromkeys("abcdef", "2024-01-01")})
    columns = ["id", "title", *(Column(name, spare=True) for name in "abcdef")]
    print_rows(frame, Format.LATEX, 0, columns)
    printed = capsys.readouterr()
    assert r"\begin{longtable}" in printed.out
    assert printed.out.count(r"\dimexpr\linewidth") == 1
    assert printed.out.count(r"\dots{}") == 30
    assert "A page has no room for: e, f." in printed.err
