import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

from graphkit.analysis.trends.changes import directions, verdicts
from graphkit.analysis.trends.measures import DEADLINES
from graphkit.analysis.trends.members import GROUPINGS
from graphkit.exceptions import BadOption, NotFound
from graphkit.reports.trends import FIELDS
from tests.forums import MEMORY, MISSING, code
from tests.support import build, post, posts_of, topic

JANUARY, FEBRUARY, MARCH, MAY = 0, 31, 60, 121  # Days of 2024.


def request(number, day, helper=None, hours=1, **fields):
    """A problem that nobody replies to, or that `helper` solves after so many hours."""
    posts = [post(f"asker{number % 7}", code(MEMORY.format(number), "I get this error. How can I fix it?"))]
    posts += [post(helper, "Halve the batch size.", accepted_answer=True)] if helper else []
    record = topic(number, "Training runs out of memory", *posts, day=day, **fields)
    if helper:
        posts_of(record)[1]["created_at"] = (
            pd.Timestamp(record["created_at"]) + pd.Timedelta(hours=hours)
        ).isoformat()
    return record


@pytest.fixture(scope="module")
def months(tmp_path_factory):
    """January is served well, February badly and March well. April is empty, and May has just begun."""
    january = [request(n, JANUARY + n - 1, "ada" if n <= 15 else "bo", n, tags=["old"]) for n in range(1, 21)]
    february = [request(n, FEBRUARY + n - 21, "cy" if n > 35 else None) for n in range(21, 41)]
    march = [
        request(n, MARCH + n - 41, ["ada", "cy", "di", "ed"][n % 4], tags=["new"]) for n in range(41, 61)
    ]
    may = [request(61, MAY, "ada", 2), request(62, MAY, "ada", 100), request(63, MAY), request(64, MAY + 9)]
    return build(tmp_path_factory.mktemp("months"), *january, *february, *march, *may)


def column(rows, name):
    return rows[name].astype(object).where(rows[name].notna(), None).tolist()


def test_every_period_has_a_row_with_its_outcomes_and_its_change(months):
    rows = months.trends("month")
    assert list(rows) == list(FIELDS)
    assert column(rows, "period") == ["2024-01", "2024-02", "2024-03", "2024-04", "2024-05"]
    assert column(rows, "requests") == [20, 20, 20, 0, 4]
    assert column(rows, "solved_share") == [1, 0.25, 1, None, 0.5]
    assert rows.loc[1, ["solved_share_low", "solved_share_high"]].tolist() == [0.112, 0.469]
    assert column(rows, "solved_share_change") == [None, -0.75, 0.75, None, None]
    assert column(rows, "requests_change") == [None, 0, 0, -20, None]
    assert column(rows, "partial") == [False, False, False, False, True]
    assert column(rows, "verdict") == [None, "worse", "better", None, None]
    assert column(months.trends("quarter"), "period") == ["2024-Q1", "2024-Q2"]
    assert column(months.trends("month", limit=2), "period") == ["2024-04", "2024-05"]


def test_requests_that_still_wait_count_in_the_times(months):
    rows = months.trends("month")
    # Without them, February would take 1 hour and May 2. May's newest request has not waited at all yet.
    assert column(rows, "median_hours_to_fix") == [10, None, 1, None, 100]
    assert column(rows, "median_hours_to_first_reply") == [10, None, 1, None, 100]
    assert column(rows, "replied_in_day_share") == [1, 0.25, 1, None, 0.333]


def test_a_view_that_ends_early_still_knows_how_long_its_requests_have_waited(months):
    [row] = months.trends("month", since="2024-05-01", until="2024-05-01").to_dict("records")
    assert (row["median_hours_to_fix"], row["resolved_in_week_share"], row["partial"]) == (100, 0.667, True)


def test_people_are_new_to_the_forum_and_not_to_the_view(months):
    people = ["askers", "resolvers", "new_resolvers", "top_resolver", "top_resolver_share", "absence_factor"]
    rows = months.trends("month")
    assert rows.loc[[0, 2], people].to_numpy().tolist() == [
        [7, 2, 2, "ada", 0.75, 1],
        [7, 4, 2, "ada", 0.25, 2],
    ]
    assert months.trends("month", since="2024-03")["new_resolvers"][0] == 2
    assert column(months.trends("month", "tag").query("group == 'new'"), "new_resolvers") == [2]
    assert column(months.trends(), "new_resolvers") == [None]


def test_a_filter_that_cuts_a_period_makes_it_partial(months):
    assert column(months.trends("month", since="2024-01-10", until="2024-03-10"), "partial") == [
        True,
        False,
        True,
    ]
    assert column(months.trends("month", since="2024-02", until="2024-03"), "partial") == [False, False]


def test_the_sentence_says_only_what_the_data_bear(months):
    def said(**filters):
        return " ".join(months.trends("month", **filters).attrs["summary"])

    assert said(until="2024-03") == (
        "2024-03 was better than 2024-02: 100% of requests had a reply within a day, against 25%; "
        "100% had a fix or answer within a week, against 25%."
    )
    assert said(until="2024-03-15").startswith("2024-02 was worse than 2024-01")
    assert "2024-03 so far was better than 2024-02" in said(until="2024-03-15")
    assert said().startswith("2024-04 is not judged")
    assert said(until="2024-03", outcome="solved") == said(until="2024-01") == ""
    assert months.trends("month", outcome=["solved", "unanswered"])["verdict"].isna().all()


@pytest.mark.parametrize("requests", [10, 50, 1000])
def test_two_periods_of_an_unchanged_forum_rarely_get_a_verdict(requests):
    random = np.random.default_rng(0)

    def periods():
        hits = {f"{name}_hits": random.binomial(requests, 0.7, 20_000) for name, _ in DEADLINES.values()}
        cases = {f"{name}_cases": requests for name, _ in DEADLINES.values()}
        return pd.DataFrame({**hits, **cases, "marks": "used"})

    assert 0.02 < (verdicts(directions(periods(), periods())) != "unclear").mean() < 0.06


@pytest.mark.parametrize(("group", "report"), [("error", "errors"), ("family", "families")])
def test_groups_have_the_figures_of_their_own_report(sample, group, report):
    shared = ["topics", "requests", "accepted", "inferred", "unconfirmed", "solved_share", "resolved_share"]
    ours, theirs = sample.trends(group=group), getattr(sample, report)()
    theirs = theirs.set_index(theirs["id"].astype(str)).loc[ours["group_id"], shared]
    pd.testing.assert_frame_equal(ours[shared], theirs.reset_index(drop=True), check_dtype=False)
    assert len(ours) == len(getattr(sample, report)()) > 3


@pytest.mark.parametrize("group", GROUPINGS)
def test_the_periods_of_a_group_add_up_to_it(sample, group):
    whole, years = sample.trends(group=group), sample.trends("year", group)
    assert years.groupby("group_id", sort=False)["requests"].sum().tolist() == whole["requests"].tolist()
    outcomes = ["accepted", "inferred", "unconfirmed", "waiting", "open", "unanswered"]
    assert years[outcomes].sum(axis=1).tolist() == years["requests"].tolist()
    assert sample.trends("year", group, since=2099).empty


def test_an_error_that_came_up_after_the_fix_stays_open(tmp_path):
    posts = [post("al", code(MEMORY.format(1))), post("bo", "Halve it.", accepted_answer=True)]
    graph = build(tmp_path, topic(1, "Out of memory", *posts, post("cy", code(MISSING))))
    rows = graph.trends(group="error").sort_values("group")
    assert rows[["accepted", "open", "resolvers"]].to_numpy().tolist() == [[1, 0, 1], [0, 1, 0]]


def test_the_start_of_marks_is_found_despite_earlier_ones_and_whatever_the_view(urho3d):
    rows = urho3d.trends("year")
    assert rows["accepted"][0] > 0
    assert column(rows, "marks") == ["unused", "unused", "start", "used", "used", "used", "used"]
    assert "around 2016-12" in rows.attrs["basis"]
    assert column(urho3d.trends("year", since=2018), "marks") == ["used"] * 3
    [sentence] = urho3d.trends("year", until=2017).attrs["summary"]
    assert sentence.endswith("Fixes are not compared, because solved marks came into use.")


def test_a_dump_of_answered_topics_without_dates_or_authors_says_so(tmp_path):
    records = [request(number, 0, "ada") for number in range(1, 101)]
    for record in records:
        for part in (record, *posts_of(record)):
            part.update(created_at=None, username=None, user_id=None)
    graph = build(tmp_path, *records)
    rows = graph.trends()
    assert column(rows, "solved_share") == [1]
    assert rows[["median_hours_to_fix", "askers", "resolvers", "absence_factor"]].isna().all(axis=None)
    assert all(
        words in rows.attrs["basis"] for words in ("only topics with a reply", "no dates", "no authors")
    )
    with pytest.raises(NotFound, match="no dates"):
        graph.trends("year")


def test_an_absurd_date_makes_no_periods(tmp_path):
    rows = build(tmp_path, *(request(n, n) for n in range(1, 6)), request(6, 20_000)).trends("year")
    assert rows[["period", "topics"]].to_numpy().tolist() == [["2024", 5]]
    assert "usable date, which are in no row: 1." in rows.attrs["basis"]


def test_a_wrong_period_or_grouping_names_the_right_ones(months):
    with pytest.raises(BadOption, match=r"for --group\. Choose from: year, quarter, month"):
        months.trends(by="tag")
    assert months.trends(group="Fix-Kind").equals(months.trends(group="fix_kind"))


def test_the_table_fits_80_columns_and_json_and_csv_hold_every_row(cli, months):
    options = ["trends", "--graph", months.path, "--by", "month"]
    table = cli(*options, env={"COLUMNS": "80"})
    assert max(map(len, table.output.splitlines())) <= 80
    assert all(words in table.stdout for words in ("2024-05*", "11–47", "not reached", "is not judged"))
    as_json = json.loads(cli(*options, "--format", "json").stdout)
    as_csv = list(csv.DictReader(io.StringIO(cli(*options, "--format", "csv").stdout)))
    assert [row["partial"] for row in as_json] == [row["partial"] == "True" for row in as_csv]
    assert (len(as_json), as_json[0]["group"]) == (5, None)


@pytest.mark.parametrize(
    "options", [["--group", "error"], ["--group", "tag", "--by", "year"], ["--since", "2099"]]
)
def test_every_layout_prints(cli, hostile, options):
    result = cli("trends", "--graph", hostile.path, *options)
    assert result.exit_code == 0
    assert ("solved" in result.stdout) != ("No rows." in result.stderr)
