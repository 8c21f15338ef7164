"""JSON in every layout and shape."""

import json
import pickle
import re
from types import SimpleNamespace

import msgspec
import pandas as pd
import pytest

from graphkit import sources
from graphkit.sources.discourse.any_json import RecordFinder
from graphkit.sources.discourse.api_json import served_topic
from graphkit.sources.files import cutting, json_items, json_window
from tests.sources.reading import forum, lines, read, rows, save
from tests.support import SITE, post, shared, topic


def camel(value):
    if isinstance(value, dict):
        return {re.sub(r"_(.)", lambda m: m[1].upper(), k): camel(v) for k, v in value.items()}
    return [camel(v) for v in value] if isinstance(value, list) else value


def flat(t):
    """A topic as scrapers often keep it: posts that do not name it, directly under it."""
    posts = [{k: v for k, v in p.items() if k != "topic_id"} for p in t["post_stream"]["posts"]]
    return {"id": t["id"], "title": t["title"], "posts": posts}


def explorer():
    names = list(rows()[0])
    return {"success": True, "errors": [], "columns": names, "rows": [[r[n] for n in names] for r in rows()]}


SHAPES = {
    "indented array": json.dumps(forum(), indent=2),
    "flattened indentation": json.dumps(forum(), indent=0),
    "minified array": json.dumps(forum(), separators=(",", ":")),
    "concatenated": "".join(map(json.dumps, forum())),
    "concatenated and indented": "\n".join(json.dumps(t, indent=4) for t in forum()),
    "concatenated arrays with marks": "".join("\ufeff" + json.dumps([t]) for t in forum()),
    "array of arrays and nulls": [[t, None] for t in forum()],
    "trailing comma": "[" + "".join(json.dumps(t) + ",\n" for t in forum()) + "]",
    "CRLF and empty lines": "\r\n" + lines(forum()).replace("\n", "\r\n\r\n"),
    "comments in a Markdown fence": "```json\n// Saved today\n# by hand\n" + lines(forum()) + "```",
    "padded labels": lines(forum()).replace("Slow copies", "Slow\xa0copies\\u0000").replace('"bo"', '" bo "'),
    "wrapper": {"scraped_at": "today", "data": {"count": 3, "topics": forum()}},
    "wrapper with an id and a title": {"id": "run-7", "title": "All", "results": forum()},
    "keyed by id": {str(t["id"]): t for t in forum()},
    "each wrapped": lines({"status": 200, "topic": t} for t in forum()),
    "camelCase": camel({"all_topics": forum()}),
    "posts under topics": [flat(t) for t in forum()],
    "topic beside posts": [
        {"topic": {"id": t["id"], "title": t["title"]}, "posts": flat(t)["posts"]} for t in forum()
    ],
    "topics beside posts": {
        "topics": [{"id": t["id"], "title": t["title"], "posts_count": 1} for t in forum()],
        "posts": [p for t in forum() for p in t["post_stream"]["posts"]],
    },
    "loose posts": lines(rows()),
    "latest posts": {"latest_posts": rows()[::-1]},
    "a batch of posts with its own id": {"id": 3, "posts": rows()},
    "authors as objects": [
        {**r, "username": None, "user_id": None, "author": {"id": r["user_id"], "username": r["username"]}}
        for r in rows()
    ],
    "Data Explorer": explorer(),
    "NaN": pd.DataFrame(rows()).to_dict("records"),
    "pandas lists": pd.DataFrame(rows()).to_dict("list"),
    **{
        f"pandas {orient}": pd.DataFrame(rows()).to_json(orient=orient)
        for orient in ("columns", "records", "index", "split", "table")
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_alike(same_as_clean, shape):
    same_as_clean(SHAPES[shape])


@pytest.mark.parametrize("shape", [s for s in SHAPES if s not in ("pandas lists", "pandas columns")])
def test_a_file_larger_than_memory_reads_alike(same_as_clean, monkeypatch, shape):
    monkeypatch.setattr(json_window, "_READ_BYTES", 7)
    monkeypatch.setattr(json_items, "_WHOLE_WRAPPER_BYTES", 1000)
    monkeypatch.setattr(cutting, "PIECE_BYTES", 100)
    same_as_clean(SHAPES[shape])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(same_as_clean, encoding):
    same_as_clean(lines(forum()).encode(encoding))


def test_the_name_does_not_matter(same_as_clean):
    same_as_clean(forum(), "forum.csv")


def test_pieces_are_bounded_and_picklable(tmp_path, monkeypatch):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 5_000)
    dump = save(tmp_path, "a.json", [topic(n, "T", post("ada", "x")) for n in range(1, 201)])
    pieces = [pickle.dumps(piece) for piece in sources.pieces([dump], lambda size: None)]
    assert max(map(len, pieces)) < 8_000
    assert sum(len(sources.decode(pickle.loads(piece)).topics) for piece in pieces) == 200


def test_a_further_page_of_a_topic_names_it_through_its_posts(reads):
    (found,) = reads({"post_stream": {"posts": forum()[0]["post_stream"]["posts"][1:]}}).topics
    assert (found.id, [p.post_number for p in found.posts], found.stream) == (1, [2, 3], None)


@pytest.fixture(params=["typed", "lenient"])
def one(request, reads):
    """Read one topic, on each of the two paths."""

    def read_one(*posts, **fields):
        served = topic(5, "T", *(posts or [post("ada", "x")]), **fields)
        (found,) = reads(served if request.param == "typed" else camel(served)).topics
        return found

    return read_one


def test_three_shapes_of_accepted_answer(one):
    assert one(post("ada", "x", accepted_answer=True)).posts[0].accepted
    assert one(accepted_answer={"post_number": 2}).accepted_post_numbers == [2]
    answers = [{"id": 9, "topic_id": 5, "post_number": n, "cooked": "<p>cut</p>"} for n in (2, 4)]
    assert one(accepted_answers=answers).accepted_post_numbers == [2, 4]


def test_tags(one):
    assert one(tags=["jit"]).tags == one(tags=[{"id": 1, "name": "jit", "slug": "j"}]).tags == ["jit"]
    assert (one(tags=[]).tags, one().tags) == ([], None)


def test_likes_are_zero_only_where_the_format_has_them(one):
    summaries = ([{"id": 2, "count": 3}, {"id": 6, "count": 1}], [{"id": 2}], [], None)
    found = one(*(post("ada", "x", actions_summary=summary) for summary in summaries))
    assert [p.likes for p in found.posts] == [3, 0, 0, None]


def test_hidden_deleted_and_private(one):
    flags = ({"hidden": True}, {"user_deleted": True}, {"deleted_at": "2024-02-02T00:00:00Z"}, {})
    found = one(*(post("ada", "x", **flag) for flag in flags), archetype="private_message")
    assert [(p.post_number, p.hidden) for p in found.posts if not p.deleted_at] == [
        (1, True),
        (2, True),
        (4, False),
    ]
    assert found.private
    assert found.stream == [p.id for p in found.posts if not p.deleted_at]


def test_previews_add_nothing(one):
    assert one(suggested_topics=forum(), related_topics=forum()).id == 5


@pytest.mark.parametrize(
    ("avatar", "site"),
    [
        ("/user_avatar/forum.example/ada/{size}/1.png", SITE),
        ("/help/user_avatar/forum.example/ada/{size}/1.png", f"{SITE}/help"),
        ("https://cdn.example/x1/user_avatar/forum.example/ada/{size}/1.png", SITE),
        ("/letter_avatar_proxy/v4/letter/a/1/{size}.png", None),
    ],
)
def test_avatars_state_the_site(one, avatar, site):
    assert one(post("ada", "x", avatar_template=avatar)).site == site


@pytest.mark.parametrize(
    ("stated", "site"),
    [
        ({"base_url": f"{SITE}/help/"}, f"{SITE}/help"),
        ({"url": f"{SITE}/help/t/fan/1.json"}, f"{SITE}/help"),
        ({"url": f"{SITE}/c/gpu/5.json"}, SITE),
        ({"url": "https://code.example/ada/scraper"}, None),
    ],
)
def test_wrappers_state_the_site(reads, stated, site):
    assert {t.site for t in reads({**stated, "topics": forum()}).topics} == {site}


def test_half_an_emoji_is_replaced(reads):
    (found,) = reads({"data": topic(1, "cut \ud83d", post("ada", "x"))}).topics
    assert found.title == "cut \N{REPLACEMENT CHARACTER}"


def test_both_paths_agree_on_a_real_forum():
    piece = next(sources.pieces([shared("data/urho3d.jsonl.xz")], lambda size: None))
    items = [item.data for part in piece for item in part.items]
    lenient = RecordFinder(None)
    lenient.search([camel(json.loads(item)) for item in items])
    assert len(items) > 50
    assert lenient.topics == [served_topic(item) for item in items]


@pytest.mark.parametrize(
    ("name", "topics", "posts", "warnings"),
    [
        ("pytorch-dump/whole", 8, 18, 0),
        ("pytorch-dump/cut-off", 8, 18, 5),
        ("delving-posts.tar.xz", 635, 4661, 0),
        ("redash-pages.tar.xz", 315, 1159, 0),
    ],
)
def test_real_dumps(name, topics, posts, warnings):
    found = read(shared(f"data/{name}"))
    distinct = {p.id or (t.id, p.post_number) for t in found.topics for p in t.posts}
    assert (len(found.ids), len(distinct), len(found.summary.warnings)) == (topics, posts, warnings)
    assert found.summary.skipped is None


def test_msgspec_still_words_its_errors_as_the_fast_cutting_expects(monkeypatch):
    """The wording is not documented. If this fails, reading is still right, but several times slower."""
    monkeypatch.setattr(json_window, "_tolerant_size", lambda view: pytest.fail("the slow path was taken"))
    assert json_window._value_size(memoryview(b'{"a": [1]},{"b": 2}')) == 10
    assert json_window._value_size(memoryview(b'{"a": [1')) is None


def test_any_other_wording_of_msgspec_gives_the_same_records(same_as_clean, monkeypatch):
    def refuse(view):
        raise msgspec.DecodeError("no")

    monkeypatch.setattr(json_window, "_SKIPPER", SimpleNamespace(decode=refuse))
    monkeypatch.setattr(json_window, "_READ_BYTES", 7)
    same_as_clean(SHAPES["indented array"])
