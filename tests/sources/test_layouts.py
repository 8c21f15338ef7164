"""Scrapers' layouts: posts as text, without numbers, under other names, or in memory."""

import re

import numpy as np
import pandas as pd
import pytest

import graphkit
from graphkit.facts.copies import read_copies
from graphkit.facts.merge import merge
from graphkit.sources import gather
from tests.sources.reading import forum, lines, read, rows, save, table
from tests.support import ROOT, SITE, shared

URL = f"{SITE}/t/fan/7"
ASKED, ANSWERED = {"author": "ada", "content": "It hums."}, {"author": "bo", "content": "Oil it."}

LAYOUTS = {
    "rows": [{"topic_id": 7, "post_number": n, **post} for n, post in enumerate((ASKED, ANSWERED), 1)],
    "numbers in addresses": [{"url": f"{URL}/1", **ASKED}, {"url": f"{URL}/2", **ANSWERED}],
    "posts in order": {"url": URL, "posts": [ASKED, ANSWERED]},
    "an id and a title": {"id": 7, "title": "Fan", "posts": [ASKED, ANSWERED]},
    "nothing but texts": {"topic_id": 7, "posts": ["It hums.", "Oil it."]},
    "replies under the question": {"link": URL, **ASKED, "replies": [ANSWERED]},
    "numbered replies": {"topic_id": 7, **ASKED, "replies": [{**ANSWERED, "post_number": 2}]},
    "replies inside a post": {"url": URL, "post_number": 1, **ASKED, "replies": [{**ANSWERED, "post_no": 2}]},
    "question and answers": {"thread_id": 7, "question": ASKED, "answers": [ANSWERED]},
    "Markdown": f"url,raw\n{URL}/1,It hums.\n{URL}/2,Oil it.\n",
    "HTML under any name": "body,topic_id,post_number\n<p>It hums.</p>,7,1\n<p>Oil it.</p>,7,2\n",
    "pandas": {"topic_id": [7, 7], "post_number": [1, 2], "text": ["It hums.", "Oil it."]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_posts(reads, layout):
    found = reads(LAYOUTS[layout])
    assert {place: post.cooked for place, (_, post) in found.posts.items()} == {
        (7, 1): "<p>It hums.</p>",
        (7, 2): "<p>Oil it.</p>",
    }
    assert (found.summary.warnings, found.summary.skipped) == ([], None)


def test_a_post_may_begin_like_a_remark_under_a_table(reads):
    text = "content,topic_id,post_number\nNote that it hums,7,1\n# Export,7,2\nTotal,14,3\nSource: 2024\n"
    assert list(reads(text).posts) == [(7, 1), (7, 2)]


@pytest.mark.parametrize(
    ("said", "post_type"),
    [
        ({"post_type": "Whisper"}, 4),
        ({"is_whisper": "yes"}, 4),
        ({"post_type": "reply"}, 1),
        ({"action_code": "closed.enabled"}, 3),
        ({"content": ""}, 3),
        ({"content": "", "likes": 2}, 1),
        ({"content": "This topic was automatically closed 3 days after the last reply."}, 3),
        ({"content": "2 posts were split to a new topic: Fans"}, 3),
        ({"content": "This topic is now closed.\n\nOil it."}, 1),
    ],
)
def test_whispers_and_notices_are_known_without_their_number(reads, said, post_type):
    found = reads({"topic_id": 7, "post_number": 2, **ANSWERED, **said})
    assert (found.posts[7, 2][1].post_type, found.summary.warnings) == (post_type, [])


@pytest.mark.parametrize(
    "removal",
    [
        "id,title,archetype\n1,Export fails,private_message\n",
        "title,id,archetype\nExport fails,1,Private message\n",
        "topic_id,archetype\n1,private_message\n",
        "id,title,deleted\n1,Fan,true\n",
        "topic_id,deleted_at\n1,2025-01-01\n",
        "topic_id,post_number,deleted_at\n1,1,2025-01-01\n2,1,\n",
        {"topic_id": 1, "post_number": 1, "content": "hunter2", "is_deleted": True},
        {"topic_id": 1, "post_number": 1, "content": "hunter2", "is_private": True},
    ],
)
def test_any_file_can_take_a_post_out(tmp_path, removal):
    save(tmp_path, "dump/posts.csv", "topic_id,post_number,content\n1,1,hunter2\n2,1,It hums.\n")
    save(tmp_path, "dump/removal", removal)
    seen = read_copies([tmp_path / "dump"])
    assert merge(seen.facts).bodies.arrow()["text"].to_pylist() == ["It hums."]


@pytest.mark.parametrize("form", [lines, table])
def test_rows_that_cannot_be_read_are_named_with_what_they_lack(reads, form):
    skipped = reads(form([{"Link": URL, "Question": "Why?", "Answer": "Dust."}])).summary.skipped
    assert "the fields Link, Question, Answer; a post also needs post_number, cooked (or raw" in skipped


def test_a_row_without_a_number_among_others_is_a_warning(reads):
    found = reads(lines([{"url": URL, **ASKED}, {"url": f"{URL}/2", **ANSWERED}]))
    assert found.warning.endswith("line 1: a post has no post_number; its fields are url, author, content")


def test_a_scrapers_notes_and_the_list_of_private_posts_are_no_posts(reads):
    records = [
        {"topic_id": 1, "message": "ok", "data": forum()[0]},
        {"topic_id": 2, "error": 404, "message": "Not found"},
        {"private_posts": [{"topic_id": 3, "post_number": 1, "cooked": "<p>hunter2</p>"}]},
    ]
    found = reads(lines(records))
    assert (found.ids, found.summary.warnings) == ([1], [])


def test_posts_of_several_topics_are_not_numbered_by_their_order(reads):
    found = reads({"id": 1, "title": "All", "posts": [{"topic_id": 7, **ASKED}, {"topic_id": 8, **ANSWERED}]})
    assert (found.ids, "has no post_number" in found.warning) == ([], True)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('<?xml version="1.0"?>\n<posts>\n <row Id="1" Body="topic-title"/>', "Stack Exchange dump"),
        ("Id,PostTypeId,Title,Body\n1,1,Fan,Why?\n", "Stack Exchange dump"),
        ("--\n-- PostgreSQL database dump\n--\n", "database dump"),
    ],
)
def test_other_dumps_are_refused_by_name(reads, content, name):
    assert name in reads(content).summary.skipped


def test_the_forums_own_html_wins_over_a_copy_in_text(tmp_path):
    copies = [
        {"topic_id": 7, "post_number": n, key: value}
        for n in range(1, 9)
        for key, value in (("cooked", f"<pre>make {n}</pre>"), ("content", f"make {n}"))
    ]
    seen = read_copies([save(tmp_path, "a.json", copies)])
    assert merge(seen.facts).bodies.arrow()["text"].to_pylist() == [""] * 8


def frame():
    return pd.DataFrame(rows()).assign(created_at=lambda posts: pd.to_datetime(posts["created_at"]))


IN_MEMORY = {
    "topics": forum,
    "a generator": lambda: (topic for topic in forum()),
    "one dict": lambda: {"topics": forum()},
    "a Series of dicts": lambda: pd.Series(forum()),
    "a DataFrame": frame,
    "nullable types": lambda: frame().convert_dtypes().assign(updated_at=pd.NaT, tags=[np.array(["a"])] * 6),
    "an index": lambda: frame().set_index(["topic_id", "post_number"]),
    "chunks": lambda: (part for _, part in frame().groupby("topic_id")),
    "rows": lambda: [row for _, row in frame().iterrows()],
    "a DataFrame of topics": lambda: pd.DataFrame(forum()),
}


@pytest.mark.parametrize("given", IN_MEMORY)
def test_what_is_in_memory_reads_like_a_file(reads, given):
    found = read(*gather(IN_MEMORY[given]()))
    assert (found.posts, found.summary.warnings) == (reads(forum()).posts, [])


def test_build_and_update_take_dataframes_and_dicts_beside_files(tmp_path):
    first, second, third = forum()
    graph = graphkit.build([save(tmp_path, "a.json", first), second], tmp_path / "g", workers=1)
    assert graph.stats()["posts"] == 5
    posts = pd.DataFrame([*third["post_stream"]["posts"], {"topic_id": 40, "cooked": "<p>Lost</p>"}])
    graph = graphkit.update(posts, graph.path, workers=1)
    assert graph.stats()["posts"] == 6
    assert graph.warnings[0].startswith("the DataFrame: row 2: a post has no post_number")


def test_a_dataframe_with_other_columns_is_refused_with_their_names(tmp_path):
    with pytest.raises(graphkit.GraphkitError, match="fields title, question; a post also needs topic_id"):
        graphkit.build(pd.DataFrame({"title": ["Fan"], "question": ["Why?"]}), tmp_path / "g")


def test_the_shared_case_in_plain_text(tmp_path):
    graph = graphkit.build(shared("cases/plain-text-content"), tmp_path / "g", strict=True, workers=1)
    assert [graph.stats()[key] for key in ("topics", "posts", "accepted_solutions")] == [1, 2, 1]
    assert graph.table("Error")["signature"].tolist() == ["KeyError: 'teal'"]


def test_the_manuals_lines_of_pandas(tmp_path, monkeypatch):
    pair = {"link": URL, "title": "Fan", "question": "It hums."}
    save(tmp_path, "pairs.jsonl", lines({**pair, "answer": answer} for answer in ("Oil it.", "Dust it.")))
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/inputs.md").read_text("utf-8"))
    exec(example, names := {})
    posts = names["graph"].table("Post")
    assert posts["text"].tolist() == ["It hums.", "Oil it.", "Dust it."]
    assert posts["url"][2].startswith(f"{SITE}/t/")
