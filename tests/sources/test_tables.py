"""CSV tables, and values as spreadsheets spell them."""

from datetime import UTC, datetime

import pandas as pd
import pytest

from graphkit.sources.files import cutting
from graphkit.sources.files.dates import parse_time
from graphkit.sources.files.values import whole_number
from tests.sources.reading import forum, read, rows, save, table

CLEAN = table(rows())
HEADER = CLEAN.splitlines(keepends=True)[0]


def with_dates(pattern, posts=None):
    return [
        {**r, "created_at": format(datetime.fromisoformat(r["created_at"]), pattern)} for r in posts or rows()
    ]


FORMS = {
    "plain": CLEAN,
    "no last line break": CLEAN.rstrip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": table(rows(), lineterminator="\r", quoting=1),
    "semicolons": table(rows(), delimiter=";"),
    "separator line": "sep=;\n" + table(rows(), delimiter=";"),
    "tabs in UTF-16": table(rows(), delimiter="\t").encode("utf-16"),
    "byte order mark": table(rows(), quoting=1).encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "title and empty rows": '"Posts, by id",,\n\n,,\n' + CLEAN + "\n,,,\nTotal,6\n",
    "units and totals": HEADER + "count,,text\n" + CLEAN.removeprefix(HEADER) + "Total,,,,9,,71,\n(6 rows)\n",
    "two exports joined": table(rows()[:2]) + "\ufeff" + table(rows()[2:]),
    "headings in words": HEADER.replace("_", " ").title() + CLEAN.removeprefix(HEADER),
    "NULL": table([{k: "NULL" if v is None else v for k, v in r.items()} for r in rows()]),
    "t and f": table([{**r, "accepted_answer": "ft"[r["accepted_answer"]]} for r in rows()]),
    "pandas index and floats": pd.DataFrame(rows()).to_csv(),
    "pandas topics": pd.DataFrame(forum()).to_csv(),
    "pandas flattened topics": pd.json_normalize(forum()).to_csv(),
    "day first": table(with_dates("%d/%m/%Y %H:%M")),
    "month first": table(with_dates("%m/%d/%y %I:%M %p")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(same_as_clean, form):
    same_as_clean(FORMS[form], "posts.csv")


def test_a_late_date_settles_the_order_of_earlier_pieces(same_as_clean, monkeypatch):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 1)
    same_as_clean(FORMS["day first"], "posts.csv")


def test_ambiguous_dates_are_not_guessed(reads):
    found = reads(table(with_dates("%d/%m/%Y", rows()[:3])), "posts.csv")
    assert [p.created_at for _, p in found.posts.values()] == [None] * 3
    assert "line 2: created_at '02/01/2024' could be day or month first; save dates as" in found.warning


def test_a_table_of_topics_describes_a_table_of_posts(tmp_path):
    save(tmp_path, "posts.csv", "topic_id,post_number,cooked\n1,1,<p>x</p>\n")
    save(tmp_path, "topics.csv", 'id,title,category_id,tags\n1,Fan,5,"{gpu,heat}"\n')
    _, described = read(tmp_path).topics
    assert (described.title, described.category_id, described.tags) == ("Fan", 5, ["gpu", "heat"])


@pytest.mark.parametrize(
    ("tail", "said"),
    [
        ('1,4,"<p>cut', "line 3: bad row: cut off, or a quotation mark is never closed"),
        ("1,4", "line 3: bad row: cut off after 2 of 3 cells"),
        ("1,4,<p>a, b</p>\n", "line 3: bad row: 4 cells under 3 columns"),
        ("1,four,<p>a</p>\n", "line 3: post_number 'four' is not a whole number"),
        (",4,<p>a</p>\n", "line 3: a post has no topic_id"),
    ],
)
def test_a_bad_row_costs_only_itself(reads, tail, said):
    found = reads("topic_id,post_number,cooked\n1,1,<p>x</p>\n" + tail, "posts.csv")
    assert list(found.posts) == [(1, 1)]
    assert said in found.warning


def test_a_missing_or_doubled_column_is_named(reads):
    assert "also needs cooked" in reads("id,topic_id,post_number,prose\n1,1,1,x\n").summary.skipped
    assert "table without rows" in reads(HEADER).summary.skipped
    assert "two columns are called id" in reads("id,id,topic_id,post_number,cooked\n1,2,1,1,x\n").warning


def test_a_cell_may_hold_megabytes(reads):
    (found,) = reads(table([{**rows()[0], "cooked": "log\n" * 600_000}]), "posts.csv").topics
    assert found.posts[0].cooked.count("log") == 600_000


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-02-13T09:30:00.000Z",
        "2024-02-13T10:30:00+01:00",
        "2024-02-13 09:30:00 UTC",
        "2024-02-13 04:30:00 -0500",
        "2024-02-13 09:30",
        "2024/02/13 09:30",
        "20240213T093000Z",
        "13.02.2024 09:30",
        "2/13/2024 9:30 AM",
        "13-Feb-24 09:30",
        "February 13, 2024,  9:30am",
        "Tue, 13 Feb 2024 09:30:00 GMT",
        "Tue Feb 13 2024 10:30:00 GMT+0100 (Central European Standard Time)",
        "2024-02-13 01:30 PST",
        1707816600,
        "1707816600000",
        1707816600_000_000_000,
        45335.39583333333,
        {"$date": "2024-02-13T09:30:00Z"},
    ],
)
def test_dates(spelling):
    assert parse_time(spelling) == datetime(2024, 2, 13, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling", ["soon", "Feb 13", "09:30", "2024-13-45", 7, True, "2024-02-13 09:30 IST"]
)
def test_what_is_not_one_moment_is_refused(spelling):
    with pytest.raises(ValueError, match=r"date|time zone"):
        parse_time(spelling)


@pytest.mark.parametrize(
    "spelling",
    [1234567.0, "1234567.0", " 1234567 ", "1,234,567", "1.234.567,00", "1 234 567", "1.234567E+06"],
)
def test_whole_numbers(spelling):
    assert whole_number(spelling) == 1234567


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("12.000", "could be 12 or 12000"),
        ("1.2E+06", "lost digits"),
        (12.5, "not a whole"),
        (10**30, "too large"),
    ],
)
def test_doubtful_numbers_are_refused(spelling, cause):
    with pytest.raises(ValueError, match=cause):
        whole_number(spelling)
