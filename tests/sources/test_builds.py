"""Saved data through the whole build."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphkit
from tests.sources.reading import forum, lines, rows, save, table, zipped
from tests.support import SITE, post, shared, topic


def fingerprint(folder, *inputs):
    graph = graphkit.build(inputs, graph=folder / "g.graph", base_url=SITE, strict=True, workers=1)
    return graph.tables.manifest.fingerprint


def later():
    """Topic 1 saved again, after an edit and a further reply."""
    old = forum()[0]["post_stream"]["posts"]
    edit = {**old[1], "cooked": "<p>Clean the fins.</p>", "updated_at": "2024-03-01T00:00:00Z"}
    return topic(1, "Fan is loud", old[0], edit, old[2], post("cy", "Same here."))


FILES = {
    "a.json": json.dumps(forum()[:2], indent=2),
    "b.jsonl.gz": gzip.compress(lines(forum()[1:]).encode()),
    "c.csv": table(rows()),
    "d.zip": zipped({"1.json": json.dumps(later())}),
    "e.json": json.dumps({"latest_posts": rows()[2:5]}),
}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("once")
    return fingerprint(folder, *(save(folder, name, content) for name, content in FILES.items()))


@settings(max_examples=8)
@given(
    st.lists(st.sampled_from(list(FILES)), max_size=4).flatmap(lambda more: st.permutations([*FILES, *more]))
)
def test_order_and_duplication_of_files_never_change_the_graph(tmp_path_factory, expected, names):
    folder = tmp_path_factory.mktemp("shuffled")
    assert (
        fingerprint(folder, *(save(folder, f"{n}-{name}", FILES[name]) for n, name in enumerate(names)))
        == expected
    )


def test_a_table_and_loose_posts_give_the_graph_of_the_topics(tmp_path):
    posts = [{**row, "topic_slug": f"topic-{row['topic_id']}"} for row in rows()]
    forms = (forum(), table(posts, delimiter=";").replace("\n", "\r\n"), lines(posts[::-1]))
    assert len({fingerprint(tmp_path, save(tmp_path, "dump", form)) for form in forms}) == 1


def test_the_graph_and_its_exports_may_lie_in_the_input_folder(tmp_path):
    save(tmp_path, "forum.json", forum())
    before = fingerprint(tmp_path, tmp_path)
    for form in ("html", "csv", "graphml"):
        graphkit.load(tmp_path / "g.graph").export(tmp_path / "exports", form)
    assert fingerprint(tmp_path, tmp_path) == before


def test_cut_off_files_warn_and_fail_a_strict_build(cli):
    dump = shared("data/pytorch-dump/cut-off")
    built = cli("build", dump)
    assert (built.exit_code, built.stderr.count("cut off in the record")) == (0, 5)
    assert json.loads(cli("stats", "--format", "json").stdout)["topics"] == 8
    assert cli("build", dump, "--strict").exit_code == 1


def test_standard_input(cli):
    assert cli("build", "-", input=gzip.compress(lines(forum()).encode())).exit_code == 0
    assert json.loads(cli("stats", "--format", "json").stdout)["posts"] == 6


def test_nothing_usable_says_what_was_found_and_expected(cli, tmp_path):
    result = cli("build", save(tmp_path, "posts.csv", "id,topic_id,post_number,prose\n1,1,1,x\n"))
    assert result.exit_code == 1
    assert "the fields id, topic_id, post_number, prose; a post also needs cooked" in result.stderr
    assert "Expected Discourse topics" in result.stderr


def test_a_huge_log_a_huge_topic_and_a_deep_chain_all_build(tmp_path):
    log = "<pre><code>" + "step 1 of 9: loss is 0.5 and falling\n" * 140_000 + "</code></pre>"
    chain = [post(f"user{n % 9}", f"Reply {n}", reply_to_post_number=n or None) for n in range(5_000)]
    crowd = [post(f"user{n % 99}", f"Me too {n}") for n in range(10_000)]
    dump = [topic(1, "Log", post("ada", log)), topic(2, "Chain", *chain), topic(3, "Crowd", *crowd)]
    graph = graphkit.build(save(tmp_path, "big.json", json.dumps(dump, indent=2)), tmp_path / "g", workers=1)
    topics = graph.tables.frame("Topic")
    assert (topics["posts"].tolist(), topics["longest_chain"][1]) == ([1, 5_000, 10_000], 5_000)


@settings(max_examples=5)
@given(st.lists(st.lists(st.none() | st.integers(-1, 12), min_size=1, max_size=8), min_size=5, max_size=10))
def test_reply_cycles_and_missing_parents_never_break_a_tree(tmp_path_factory, targets):
    folder = tmp_path_factory.mktemp("tangled")
    topics = [
        topic(
            n,
            "T",
            *(post("ada", "x", post_number=2 * i + 1, reply_to_post_number=t) for i, t in enumerate(ts)),
        )
        for n, ts in enumerate(targets, 1)
    ]
    graph = graphkit.build(save(folder, "a.json", topics), folder / "g", workers=1)
    for _, posts in graph.tables.frame("Post").groupby("topic_id"):
        replies = posts[1:]
        assert posts["parent_number"].isna().tolist() == [True] + [False] * len(replies)
        assert replies["parent_number"].isin(posts["post_number"]).all()
        assert (replies["parent_number"] < replies["post_number"]).all()
