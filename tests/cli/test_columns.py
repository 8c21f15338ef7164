"""`--columns` picks and orders the fields of any report."""

import json

import pytest

from graphkit.reports import REPORTS


@pytest.fixture
def run(cli, sample):
    return lambda *words: cli(*words, "--graph", sample.path)


@pytest.mark.parametrize("name", REPORTS)
def test_every_report_gives_the_named_fields_in_order(run, name):
    command = [name, *["109"] * (name == "thread"), "--format", "json"]
    whole = json.loads(run(*command).stdout)
    first, *_, last = whole if isinstance(whole, dict) else whole[0]
    chosen = json.loads(run(*command, "--columns", f"{last}, {first}").stdout)
    whole, chosen = ([rows] if isinstance(rows, dict) else rows for rows in (whole, chosen))
    assert [list(row.items()) for row in chosen] == [
        [(last, row[last]), (first, row[first])] for row in whole
    ]


def test_a_table_keeps_its_headings_and_shows_shares_and_times_in_words(run):
    names = "label,confirmed,solved_share,median_hours_to_solution"
    lines = run("families", "--columns", names, "--format", "markdown").stdout.splitlines()
    heading, _, first = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines[:3])
    assert heading == ["label", "confirmed", "solved share", "time to fix"]
    assert first == ["CUDA out of memory", "5", "86%", "2 h"]


def test_a_named_column_is_not_dropped_for_lack_of_room(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    printed = run("families", "--columns", "label,reason")
    assert "reason" in printed.stdout
    assert "wider terminal" not in printed.stderr


@pytest.mark.parametrize("names", ["label,colour", "label,", ""])
def test_an_unknown_field_is_named_with_those_that_exist(run, names):
    printed = run("families", "--columns", names)
    assert printed.exit_code == 2
    assert "Choose from: id, label" in printed.stderr
    assert not printed.stdout
