"""A newer copy can take a fact away. One that merely lacks it cannot."""

import pytest

import graphkit
from tests.support import build, post, posts_of, shared, stored_text, topic, update

LATER = "2024-03-01T00:00:00Z"
OTHER = topic(2, "Unrelated", post("eve", "Hello"))


def thread(**fields):
    posts = (
        post("ada", "Why?"),
        post("bo", "Oil it.", accepted_answer=True),
        post("cy", "my hunter2"),
        post("dee", "Ok"),
    )
    return topic(1, "Jammed", *posts, **{"views": 5, **fields})


def without(number, **fields):
    record = thread(**fields)
    del posts_of(record)[number - 1], record["post_stream"]["stream"][number - 1]
    return record


def changed(number, post_fields, **fields):
    record = thread(**fields)
    posts_of(record)[number - 1] |= post_fields
    return record


@pytest.mark.parametrize(
    ("newer", "numbers"),
    [
        (changed(3, {"deleted_at": LATER}), [1, 2, 4]),
        ({"id": 100003, "topic_id": 1, "post_number": 3, "cooked": "", "deleted_at": "yes"}, [1, 2, 4]),
        (without(3, views=6), [1, 2, 4]),
        (without(3, views=None), [1, 2, 4]),
        (changed(3, {"user_deleted": True}, views=6), [1, 2, 3, 4]),
        (thread(deleted_at=LATER), []),
        (thread(archetype="private_message"), []),
        ({"id": 1, "title": "Jammed", "archetype": "private_message"}, []),
        ({"topic_id": 1, "deleted_at": LATER}, []),
    ],
)
def test_removed_text_is_nowhere_in_the_folder_and_does_not_come_back(tmp_path, newer, numbers):
    graph = update(update(build(tmp_path, thread(), OTHER), newer), thread())
    posts = graph.table("Post")
    assert posts.loc[posts["topic_id"] == 1, "post_number"].tolist() == numbers
    assert "hunter2" not in stored_text(graph)
    assert ("Jammed" in stored_text(graph)) == bool(numbers)
    assert graph.stats()["incomplete_topics"] == 0


def test_the_count_of_views_shows_that_the_last_post_was_deleted_and_not_yet_written(tmp_path):
    assert build(tmp_path / "a", thread(), without(4, views=6)).stats()["posts"] == 3
    assert build(tmp_path / "b", thread(), without(4, views=4)).stats()["posts"] == 4


def test_a_stream_that_lists_only_a_later_page_removes_nothing(tmp_path):
    page = thread(views=6)
    page["post_stream"] = {key: values[2:] for key, values in page["post_stream"].items()}
    assert build(tmp_path, thread(), page).stats()["posts"] == 4


def test_a_restored_topic_returns_but_a_copy_that_does_not_say_so_brings_nothing_back(tmp_path):
    def saved_in_april(**fields):
        return thread(fetched_at="2024-04-01T00:00:00Z", **fields)

    graph = build(tmp_path, thread(), thread(deleted_at=LATER), OTHER, saved_in_april())
    assert graph.stats()["topics"] == 1
    assert update(graph, saved_in_april(archetype="regular")).stats()["posts"] == 5


@pytest.mark.parametrize(
    ("newer", "accepted"),
    [
        (changed(2, {"accepted_answer": False}, views=6), 0),
        (changed(2, {"accepted_answer": None}, views=6, accepted_answers=[]), 0),
        (changed(2, {"accepted_answer": None}, views=6), 1),
        (changed(2, {"accepted_answer": False}, views=4), 1),
        (changed(2, {"accepted_answer": False}, fetched_at=LATER), 0),
    ],
)
def test_only_a_newer_copy_that_says_so_withdraws_a_mark(tmp_path, newer, accepted):
    assert build(tmp_path, newer, thread()).stats()["accepted_solutions"] == accepted


@pytest.mark.parametrize("ids", [{}, {"user_id": None}])
def test_an_anonymized_account_loses_its_names_in_every_topic(tmp_path, ids):
    def by(username, name, text):
        return post("quillfeather", text, name=name, **ids) | {"username": username}

    thanks = (
        '<aside class="quote" data-username="quillfeather"><blockquote>Shake it.</blockquote></aside>'
        '<p>Thanks <a class="mention" href="/u/quillfeather">@QuillFeather</a></p>'
    )
    elsewhere = topic(
        2, "Stuck", post("ada", "How?"), by("quillfeather", "Quill F", "Shake it."), post("ada", thanks)
    )
    graph = build(tmp_path, topic(1, "Jammed", by("quillfeather", "Quill F", "Why?"), views=1), elsewhere)
    graph = update(update(graph, topic(1, "Jammed", by("anon48151623", None, "Why?"), views=2)), elsewhere)
    assert "quill" not in stored_text(graph).lower()
    assert graph.table("User").set_index("username")["posts"].to_dict() == {"ada": 2, "anon48151623": 2}
    assert graph.table("Post")["text"].iloc[-1] == "Thanks @anon48151623"


@pytest.mark.parametrize(
    ("case", "counts"),
    [("deleted-later", [1, 3, 1]), ("deleted-topic-table", [1, 1, 0]), ("unaccepted", [1, 4, 0])],
)
def test_the_shared_cases(tmp_path, case, counts):
    graph = graphkit.build(shared(f"cases/{case}"), tmp_path / "graph")
    assert [graph.stats()[key] for key in ("topics", "posts", "accepted_solutions")] == counts
    assert "SECRET" not in stored_text(graph)
