"""The manual's Data Explorer query, on a real PostgreSQL."""

import csv
import io
import re

import pytest

import graphkit
from graphkit.model import schema
from tests.sources.data_explorer import database
from tests.support import ROOT, SITE, build, post, posts_of, topic

(QUERY,) = re.findall(r"(?ms)^```sql\n(.*?)^```", (ROOT / "docs/inputs.md").read_text(encoding="utf-8"))
CATEGORIES = [{"id": 1, "name": "Help, général"}, {"id": 2, "name": "Staff", "read_restricted": True}]
GONE = "2024-03-01T00:00:00Z"


def public():
    error = '<p>It stops, with "this":</p>\n<pre><code>RuntimeError: CUDA out of memory\n</code></pre>'
    topics = [
        topic(
            1,
            "Out of memory, again",
            post("zoë", error, name="Zoë Ö", like_count=2),
            post("bo", "Did you restart?"),
            post("cy", "Lower the batch size; 8 is enough.", accepted_answer=True, reply_to_post_number=1),
            post("system", "", post_type=3, action_code="autoclosed.enabled", user_id=-1, cooked=""),
            tags=["cuda", "c++"],
            closed=True,
        ),
        topic(
            2,
            "显卡 is not found",
            post("bo", "Why is my card not found?"),
            post("cy", "", post_type=3, action_code="pinned.enabled", cooked=""),
            post(None, "Reinstall the driver.", reply_to_post_number=1),
            post("dee", "SECRET flagged", hidden=True),
            post("cy", "Please keep it civil.", post_type=2),
        ),
        topic(3, "Welcome", post("cy", "Read this first."), archetype="banner"),
    ]
    for each in topics:
        each |= {"category_id": 1, "category_name": CATEGORIES[0]["name"], "views": 10}
        each.setdefault("closed", False)
        for row in posts_of(each):
            row.update({"like_count": 0, "updated_at": row["created_at"]} | row)
    return topics


def everything():
    topics = public()
    extra = topic(2, "", *[post("cy", "SECRET")] * 7)
    whisper, deleted = posts_of(extra)[5:]
    posts_of(topics[1]).extend([whisper | {"post_type": 4}, deleted | {"deleted_at": GONE}])
    return [
        *topics,
        topic(4, "SECRET", post("eve", "SECRET"), archetype="private_message"),
        topic(5, "SECRET", post("eve", "SECRET"), category_id=2),
        topic(6, "SECRET", post("eve", "SECRET"), category_id=1, deleted_at=GONE),
    ]


def download(psql, folder, rows):
    """Run the query as Data Explorer does, so many `rows` at a time, until it returns nothing."""
    assert ";" not in QUERY  # Data Explorer refuses a query that has one.
    folder.mkdir()
    after = "0"
    while True:
        text = psql(
            "BEGIN READ ONLY; SET LOCAL statement_timeout = 10000;\n"
            f"WITH query AS (\n{QUERY.replace(':after', after)}\n) SELECT * FROM query LIMIT {rows};"
        )
        if not (ids := [row["id"] for row in csv.DictReader(io.StringIO(text))]):
            return folder
        (folder / f"after-{after}.csv").write_bytes(text.encode())
        after = ids[-1]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The graph of the same forum's JSON."""
    return build(tmp_path_factory.mktemp("served"), *public())


def test_its_downloads_give_the_graph_that_the_forums_json_gives(psql, tmp_path, served):
    psql(database.script(everything(), CATEGORIES, "since"))
    files = download(psql, tmp_path / "csv", rows=3)
    assert not any(b"SECRET" in file.read_bytes() for file in files.iterdir())
    graph = graphkit.build(files, tmp_path / "g", base_url=SITE, strict=True)
    assert graph.table("Topic")["complete"].tolist() == [True, True, True]
    for name in schema.TABLES:
        assert graph.tables.arrow(name).to_pylist() == served.tables.arrow(name).to_pylist(), name


@pytest.mark.parametrize("marks", database.MARKS)
def test_it_finds_the_marks_wherever_the_forum_keeps_them(psql, tmp_path, marks):
    psql(database.script(everything(), CATEGORIES, marks))
    (file,) = download(psql, tmp_path / "csv", rows=10_000).iterdir()
    rows = list(csv.DictReader(io.StringIO(file.read_text(encoding="utf-8"))))
    assert {row["accepted_answer"] for row in rows} <= {"t", "f"}
    accepted = [row["id"] for row in rows if row["accepted_answer"] == "t"]
    assert (len(rows), accepted) == (10, [] if marks == "no plugin" else ["100003"])
