"""A batch of questions, however it was saved."""

import gzip
import json

import pandas as pd
import pytest

import graphkit
from graphkit.exceptions import BadArgument, BadInput
from graphkit.sources.batches import batch_rows, read_batch
from tests.support import shared

ROWS = [
    {
        "id": 1,
        "title": "Größe – überschritten",
        "body": 'Export fails;\nit says "no", twice',
        "username": None,
    },
    {"id": 2, "title": None, "body": "Source of the jam", "username": "ada"},
    {"id": None, "title": "Jammed", "body": None, "username": None},
]
FRAME = pd.DataFrame(ROWS)
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\r\n" for row in ROWS)
SAVED = {
    "lines": LINES.encode(),
    "windows-1252": LINES.encode("cp1252"),
    "utf-16": LINES.encode("utf-16"),
    "joined, with marks": b"".join(line.encode("utf-8-sig") for line in LINES.splitlines()),
    "compressed": gzip.compress(LINES.encode()),
    "array": json.dumps(ROWS, indent=2).encode(),
    "wrapped": json.dumps({"count": 3, "questions": ROWS}).encode(),
    "NaN": json.dumps(FRAME.to_dict("records")).encode(),
    "to_json": FRAME.to_json().encode(),
    "to_csv": FRAME.to_csv().encode(),
    "tabs and NULL": FRAME.to_csv(sep="\t", na_rep="NULL").encode("utf-16"),
    "excel": ("My questions\r\n;;\r\n" + FRAME.rename(columns=str.title).to_csv(sep=";")).encode("cp1252"),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "batch").write_bytes(data)
        return batch_rows(read_batch(tmp_path / "batch"))

    return read


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_questions(read, way):
    assert read(SAVED[way]) == ROWS


@pytest.mark.parametrize("data", [b'["Jam", "Oil, please"]', b'question\nJam\n\n"Oil, please"\n'])
def test_bare_questions(read, data):
    assert [row["body"] for row in read(data)] == ["Jam", "Oil, please"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"body": "fine"}\n{"body": ', "line 2: not valid JSON"),
        (b'{"body": "fine"}\n{"id": 1}', "line 2: expected an object"),
        (b'[["a", "Jam"], ["b", "Oil"]]', "line 1: expected an object"),
        (b"id,body\n1,Oil, please\n", "line 2: more cells than columns"),
        (b'id,body\n1,"Oil\n2,Jam\n', "line 2: a quotation mark"),
        (b"id,words\n1,Jam\n", "line 1: expected JSON, or a CSV table with a title or a body"),
        (b"Why is it jammed?\n", "expected JSON, or a CSV table"),
        (gzip.compress(LINES.encode())[:-20], "cut off"),
    ],
)
def test_damage_is_an_error_that_names_the_place(read, data, message):
    with pytest.raises(BadInput, match=f"batch: .*{message}"):
        read(data)


def test_a_batch_saved_as_windows_1252_finds_its_topic(cli):
    case = shared("cases/batch-cp1252")
    graphkit.build(case / "intl.jsonl")
    [answer] = json.loads(cli("ask", "--batch", case / "q.jsonl", "--format", "json").stdout)
    assert (answer["id"], answer["topics"][0]["topic_id"]) == ("Frage-ä", 1)


def test_the_username_is_the_asker_of_questions_that_name_none(cli, sample):
    batch = "body,username\nCUDA out of memory,\nCUDA out of memory,someone\n"
    options = ("--username", "@Vram_Vole", "--graph", sample.path, "--format", "json")
    answers = json.loads(cli("ask", "--batch", "-", *options, input=batch).stdout)
    assert ["vram_vole" in [each["username"] for each in a["experts"]] for a in answers] == [False, True]


def test_ask_many_takes_strings_and_frames(sample):
    error = "CUDA out of memory"
    frame = pd.DataFrame({"Title": [pd.NA], "body": [error]}, index=["first"])
    for given in (error, [error], iter([error]), frame["body"], frame, {"body": error}, [frame.iloc[0]]):
        [answer] = sample.ask_many(given)
        pd.testing.assert_frame_equal(answer.topics, sample.ask(error).topics)
    assert sample.ask_many(frame)[0].id == "first"
    assert sample.ask_many([{"title": float("nan")}])[0].topics.empty  # The sample has topics about NaN.
    with pytest.raises(BadArgument, match="These have: words"):
        sample.ask_many(pd.DataFrame({"words": [error]}))
