"""Cut-off and damaged JSON, and the limits."""

import gzip
import json
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphkit.sources.files import limits
from tests.sources.reading import forum, lines, read, rows, save, tar, zipped
from tests.support import post, topic

# Each layout: what stands before, between and after the topics, and how each one is written.
LAYOUTS = {
    "indented": ("[\n", ",\n", "\n]", {"indent": 2}),
    "flattened": ("[\n", ",\n", "\n]", {"indent": 0}),
    "minified": ("[", ",", "]", {"separators": (",", ":")}),
    "lines": ("", "\n", "", {}),
    "concatenated": ("", "", "", {"sort_keys": True, "ensure_ascii": False}),
    "wrapped": ('{"v": 1, "data": {"topics": [', ", ", '], "n": 3}}', {}),
}


def laid_out(topics, layout):
    """The file, and where each topic begins and ends in it."""
    before, between, after, options = LAYOUTS[layout]
    data, spans = before.encode(), []
    for number, t in enumerate(topics):
        data += between.encode() * bool(number)
        start = len(data)
        data += json.dumps(t, **options).encode()
        spans.append((start, len(data)))
    return data + after.encode(), spans


awkward = st.text('ab "\\{}[],:\n\té😀', max_size=12) | st.just('{"post_stream": {"posts": [')
forums = st.lists(st.lists(awkward, min_size=1, max_size=3), min_size=1, max_size=4).map(
    lambda threads: [
        topic(
            number,
            texts[0],
            *(post("ada", text) for text in texts),
            accepted_answers=[{"id": 7, "topic_id": 99, "post_number": 2, "cooked": "x"}],
            suggested_topics=[{"id": 98, "title": "Other", "posts_count": 1}],
        )
        for number, texts in enumerate(threads, 1)
    ]
)


@settings(max_examples=200)
@given(forums, st.sampled_from(list(LAYOUTS)), st.randoms(use_true_random=False))
def test_any_cut_yields_exactly_the_whole_topics_before_it(tmp_path_factory, topics, layout, random):
    data, spans = laid_out(topics, layout)
    cut = random.randint(1, len(data) - 1)
    found = read(save(tmp_path_factory.getbasetemp(), "cut.json", data[:cut]))
    whole = [t for t, (_, end) in zip(topics, spans, strict=True) if end <= cut]
    expected = [(t["id"], len(t["post_stream"]["posts"])) for t in whole]
    assert [(t.id, len(t.posts)) for t in found.topics if t.posts] == expected
    is_valid = not LAYOUTS[layout][0] and not any(start < cut < end for start, end in spans)
    assert len(found.summary.warnings) == (0 if is_valid else 1)


@settings(max_examples=150)
@given(st.sampled_from(list(LAYOUTS)), st.randoms(use_true_random=False), st.binary(max_size=8))
def test_damage_inside_one_topic_costs_no_other(tmp_path_factory, layout, random, noise):
    data, (_, (start, end), _) = laid_out(forum(), layout)
    at = random.randint(start + 1, end - 1)
    data = data[:at] + noise + data[random.randint(at, end - 1) :]
    found = read(save(tmp_path_factory.getbasetemp(), "hit.json", data))
    assert [len(t.posts) for t in found.topics if t.id in (1, 40)][-2:] == [3, 1]
    assert len(found.summary.warnings) <= 1


def test_the_warning_names_file_place_and_cause(reads, tmp_path):
    text = json.dumps(forum(), indent=2)
    start = text[: text.index('"id": 14,')].count("\n")
    cut = text[: text.index("Nothing is")]
    line, column = cut.count("\n") + 1, len(cut.splitlines()[-1]) + 1
    place = f"line {line}, column {column}"
    assert (
        reads(cut).warning
        == f"{tmp_path}/dump.json: {place}: cut off in the record that begins on line {start}"
    )


def test_a_slip_at_the_very_end_is_not_called_a_cut(reads):
    found = reads(lines(forum()).removesuffix("}\n") + ",}\n")
    assert found.ids == [1, 14]
    assert "invalid JSON" in found.warning


def test_many_bad_lines_make_one_warning(reads):
    first, second, third = lines(forum()).splitlines(keepends=True)
    found = reads("Saved on Monday\n" + first + "Too many requests\n" + second + third[:90] + "\n" + third)
    assert found.ids == [1, 14, 40]
    assert found.warning.endswith(
        "line 1, column 1: invalid JSON (expecting value) (and 2 more, up to line 5)"
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_resumed_after_a_cut(reads, layout):
    data, spans = laid_out(forum()[:2], layout)
    found = reads(data[: spans[1][1] - 30] + laid_out(forum()[2:], layout)[0])
    assert found.ids == [1, 40]
    assert len(found.summary.warnings) == 1


def test_a_cut_table_keeps_its_whole_rows(reads):
    names = list(rows()[0])
    text = json.dumps({"columns": names, "rows": [[row[name] for name in names] for row in rows()]})
    found = reads(text[: text.index("Why so slow")])
    assert (found.ids, len(found.posts)) == ([1, 14], 5)
    assert "cut off" in found.warning


def test_a_bad_post_costs_only_itself(reads):
    topics = forum()
    del topics[1]["post_stream"]["posts"][0]["post_number"]
    found = reads(lines(topics))
    assert len(found.posts) == 5
    assert "line 2: post 1400001 has no post_number; its fields are id, topic_id" in found.warning


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["id", "name", "posts", "cooked", "topic", "rows", "columns"]), inner
        )
    ),
    max_leaves=6,
)
KEYS = [*rows()[0], "tags", "post_stream", "category", "categories", "user", "actions_summary", "link_counts"]


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(KEYS), junk, max_size=3), st.booleans())
def test_no_value_raises_or_costs_another_topic(tmp_path_factory, changes, in_post):
    topics = forum()
    (topics[1]["post_stream"]["posts"][0] if in_post else topics[1]).update(changes)
    found = read(save(tmp_path_factory.getbasetemp(), "junk.json", [*topics, {**rows()[3], **changes}]))
    assert {1, 40} <= set(found.ids)
    assert all(isinstance(p.cooked, str) and abs(p.id or 0) < 2**63 for t in found.topics for p in t.posts)


@pytest.mark.parametrize(
    "deep",
    ["[" * 200_000, '{"a":' * 200_000, '{"a":' * 40 + "1" + "}" * 40, '{"post_stream":' * 200_000],
    ids=["arrays", "objects", "whole", "records"],
)
def test_nesting_is_limited(reads, deep):
    found = reads(lines(forum()) + deep)
    assert found.ids == [1, 14, 40]
    assert "line 4" in found.warning
    assert "limit" in found.warning


def test_record_size_is_limited(reads, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 9 * limits.MB)
    found = reads(lines([topic(2, "Log", post("ada", "x" * 10 * limits.MB)), *forum()]))
    assert found.ids == [1, 14, 40]
    assert found.warning.endswith("line 1, column 1: a record of over 9 MB, which is the limit")


def test_a_hopeless_file_is_given_up(reads, monkeypatch):
    monkeypatch.setattr(limits, "DAMAGED_PLACES", 5)
    assert "given up at line" in reads(lines(forum()) + "{oops\n" * 50).warning


@pytest.mark.parametrize(
    "pack",
    [
        lzma.compress,
        lambda data: gzip.compress(zipped({"a.json": data})),
        lambda data: tar({"a.json": data}, "xz"),
    ],
    ids=["xz", "zip.gz", "tar.xz"],
)
def test_expansion_is_limited(reads, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_EXPANSION", limits.MB)
    found = reads(pack(lines(forum()).encode() + b" " * 8 * limits.MB))
    assert found.ids == [1, 14, 40]
    assert "unpacks to over 500 times its size" in found.warning


def test_nesting_of_archives_is_limited(reads):
    data = lines(forum()).encode()
    for _ in range(limits.ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert reads(data).ids == [1, 14, 40]
    assert "nested over 6 deep" in reads(gzip.compress(data)).warning
