"""One error has one id, however it is pasted; different errors never share one."""

import json
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest

from graphkit.text.errors.find import find_errors
from tests.support import shared

PARAGRAPHS = Path(__file__).with_name("kinds.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]
KINDS = [[line.replace("⏎", "\n") for line in paragraph.split("\n")] for paragraph in PARAGRAPHS]


@pytest.mark.parametrize("lines", KINDS, ids=lambda lines: lines[0][:50])
def test_forms_of_one_error_share_an_id(lines):
    found = [find_errors(line) for line in lines]
    signatures = [[error.signature for error in errors] for errors in found]
    assert [len(errors) for errors in found] == [1] * len(lines), signatures
    assert len({errors[0].id for errors in found}) == 1, signatures


def test_different_errors_stay_apart():
    ids = [error.id for lines in KINDS for error in find_errors(lines[0])]
    assert len(set(ids)) == len(KINDS)


def test_labelled_error_lines():
    text = shared("data/error-lines.jsonl").read_text(encoding="utf-8")
    by_kind, by_id = defaultdict(list), defaultdict(list)
    for number, row in enumerate(map(json.loads, text.splitlines())):
        by_kind[row["kind"]].append(number)
        for error in find_errors(f"My script stops with this:\n{row['text']}\nAny ideas?"):
            by_id[error.id].append(number)
    same, joined = (
        {p for group in groups.values() for p in combinations(group, 2)} for groups in (by_kind, by_id)
    )
    assert len(same & joined) / len(joined) >= 0.98
    assert 2 * len(same & joined) / (len(same) + len(joined)) >= 0.92
