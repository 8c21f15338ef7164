"""Updating a graph step by step gives what a build from all inputs at once does."""

import copy
import json
import lzma
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphkit
from graphkit.facts.copies import read_copies
from graphkit.facts.current import current
from graphkit.facts.merge import merge
from graphkit.model.fact_tables import Facts, no_facts
from tests.support import START, build, post, posts_of, shared, topic, update, write_lines

CHANGES = ["reply", "edit", "delete", "restore", "accept", "unaccept", "retitle", "hide", "anonymize", "like"]
FORMS = ["served", "served", "for staff", "first page", "bare rows"]
HISTORIES = st.lists(
    st.tuples(st.sampled_from(CHANGES), st.integers(0, 1), st.integers(0, 5), st.sampled_from(FORMS)),
    min_size=2,
    max_size=7,
)


def forum():
    names = ("ada", "bo", "cy")
    return [
        topic(n, f"Topic {n}", *(post(name, f"{name} in {n}", name=name.title()) for name in names), views=1)
        for n in (1, 2)
    ]


def apply(change, thread, number, now, topics):
    posts = posts_of(thread)
    target = posts[1 + number % (len(posts) - 1)]
    match change:
        case "reply":
            new = {"id": posts[-1]["id"] + 1, "post_number": len(posts) + 1, "created_at": now}
            posts.append(post("dee", f"Written {now}", topic_id=thread["id"], **new))
        case "edit":
            target |= {"cooked": f"<p>Edited {now}</p>", "updated_at": now}
        case "delete" | "restore":
            target["deleted_at"] = now if change == "delete" else None
        case "accept" | "unaccept":
            thread["mark"] = target["post_number"] if change == "accept" else None
        case "retitle":
            thread["title"], posts[0]["updated_at"] = f"Retitled {now}", now
        case "hide":
            target |= {"hidden": not target.get("hidden"), "updated_at": now}
        case "like":
            target["like_count"] = target.get("like_count", 0) + 1
        case "anonymize":
            for each in (p for t in topics for p in posts_of(t) if p["user_id"] == target["user_id"]):
                each |= {"username": f"anon{target['user_id']:08}", "name": None}
    thread["views"] += 1


def saved(thread, form):
    """The records that someone would get by saving the topic now."""
    thread = copy.deepcopy(thread)
    mark, posts = thread.pop("mark", None), posts_of(thread)
    posts = [p | {"accepted_answer": p["post_number"] == mark} for p in posts]
    posts = [p for p in posts if form == "for staff" or not p.get("deleted_at")]
    if form == "bare rows":
        return [{k: v for k, v in p.items() if k not in ("name", "accepted_answer")} for p in posts]
    stream = {"posts": posts[:2] if form == "first page" else posts, "stream": [p["id"] for p in posts]}
    return [thread | {"post_stream": stream}]


def dumps(history):
    """The forum as first saved, and the changed topic as saved after each change; and how the forum ends."""
    topics = forum()
    found = [[record for thread in topics for record in saved(thread, "served")]]
    for day, (change, which, number, form) in enumerate(history, 10):
        apply(change, topics[which], number, (START + timedelta(days=day)).isoformat(), topics)
        found.append(saved(topics[which], form))
    return found, [record for thread in topics for record in saved(thread | {"views": 99}, "served")]


def merged(folder, records, stored=None):
    seen = read_copies([write_lines(Path(folder, "dump.jsonl"), records)])
    return merge(seen.after(stored or Facts.read(no_facts()), "graph").facts)


def as_plain(facts):
    state = current(facts)
    return state.topics.to_csv(), state.posts.join(state.bodies.frame()).to_csv(), state.left_out


@settings(max_examples=25)
@given(HISTORIES, st.randoms())
def test_merging_in_steps_and_in_any_order_equals_merging_at_once(history, random):
    steps, _ = dumps(history)
    random.shuffle(steps)
    with tempfile.TemporaryDirectory() as folder:
        facts = None
        for records in steps:
            facts = merged(folder, records, facts)
        assert as_plain(facts) == as_plain(merged(folder, [r for records in steps[::-1] for r in records]))


@settings(max_examples=20)
@given(HISTORIES)
def test_older_copies_add_nothing_to_the_newest_whole_one(history):
    steps, last = dumps(history)
    with tempfile.TemporaryDirectory() as folder:
        alone, together = merged(folder, last), merged(folder, [*last, *(r for step in steps for r in step)])
        assert as_plain(together)[:2] == as_plain(alone)[:2]


@settings(max_examples=4)
@given(HISTORIES)
def test_an_updated_graph_is_the_graph_of_all_inputs(history):
    first, *later = dumps(history)[0]
    with tempfile.TemporaryDirectory() as folder:
        updated = update(build(Path(folder, "steps"), *first), *(r for step in later for r in step))
        whole = build(Path(folder, "once"), *first, *(r for step in later for r in step))
        assert updated.tables.manifest.fingerprint == whole.tables.manifest.fingerprint


def test_a_real_forum_in_two_overlapping_parts_without_the_first(tmp_path, urho3d):
    with lzma.open(shared("data/urho3d.jsonl.xz")) as lines:
        topics = list(map(json.loads, lines))
    graph = build(tmp_path, *topics[1_500:], base_url=None)
    (tmp_path / "topics.jsonl").unlink()
    updated = update(graph, *topics[:2_000])
    assert updated.tables.manifest.fingerprint == urho3d.tables.manifest.fingerprint
    assert updated.stats() == urho3d.stats()


def test_the_same_data_again_changes_nothing_and_the_options_are_remembered(tmp_path):
    (tmp_path / "forum.toml").write_text('[categories]\n5 = "Plotters"')
    topics = [thread | {"category_id": 5} for thread in forum()]
    graph = build(tmp_path, *topics, config=tmp_path / "forum.toml")
    again = update(graph, *topics)
    assert again.tables.manifest == graph.tables.manifest
    assert again.table("Category")["name"].tolist() == ["Plotters"]


def test_two_updates_at_once_both_count(tmp_path):
    path = build(tmp_path, *forum()).path
    files = [write_lines(tmp_path / f"{n}.jsonl", [topic(n, "New", post("ada", "Why?"))]) for n in (3, 4)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda file: graphkit.update(file, path), files))
    assert graphkit.load(path).table("Topic")["id"].tolist() == [1, 2, 3, 4]


def test_another_forum_or_a_useless_file_leaves_the_graph_as_it_was(tmp_path):
    graph = build(tmp_path, *forum())
    with pytest.raises(
        graphkit.GraphkitError, match=r"forum\.graph and .*newer\.jsonl are from different forums"
    ):
        update(graph, topic(1, "Sourdough", post("zed", "Why so flat?"), day=900))
    with pytest.raises(graphkit.GraphkitError, match="No Discourse posts"):
        update(graph, {"shopping": ["flour"]})
    assert graphkit.load(graph.path).tables.manifest == graph.tables.manifest
    with pytest.raises(graphkit.GraphkitError, match="No graph at"):
        graphkit.update([], tmp_path / "nowhere")
    assert not (tmp_path / "nowhere").exists()
