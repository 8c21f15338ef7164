import copy

import pytest

from graphkit import GraphkitError
from tests.support import build, post, posts_of, topic


def thread():
    return topic(
        1, "First title", post("ada", "Why?"), post("bo", "Old words"), post("cy", "Or this"), views=5
    )


@pytest.mark.parametrize("step", [1, -1])
def test_the_newer_edit_and_the_newer_facts_win(tmp_path, step):
    old, new = thread(), thread() | {"title": "Second title", "views": 9}
    posts_of(old)[1]["accepted_answer"] = posts_of(new)[2]["accepted_answer"] = True
    posts_of(new)[1] |= {"cooked": "<p>New words</p>", "updated_at": "2024-06-01T00:00:00Z"}
    graph = build(tmp_path, *[old, new][::step])
    assert graph.table("Post")["text"].tolist() == ["Why?", "New words", "Or this"]
    assert graph.table("Topic")[["title", "views"]].to_numpy().tolist() == [["Second title", 9]]
    assert graph.solutions()["post_number"].tolist() == [3]


def test_two_parts_of_a_topic_make_it_complete(tmp_path):
    first, second = thread(), thread()
    del posts_of(first)[2:], posts_of(second)[:2]
    assert build(tmp_path / "part", first).table("Topic")["complete"].tolist() == [False]
    assert build(tmp_path / "both", first, second).table("Topic")["complete"].tolist() == [True]


def test_a_moved_post_stands_once_where_it_was_seen_last(tmp_path):
    old, new = thread(), topic(2, "Split off", post("dee", "Mine"))
    posts_of(new).append(copy.deepcopy(posts_of(old)[2]) | {"post_number": 2, "topic_id": 2})
    posts = build(tmp_path, old, new).table("Post")
    assert posts.loc[posts["username"] == "cy", "topic_id"].tolist() == [2]


def test_what_is_not_public_is_left_out_and_counted(tmp_path):
    graph = build(
        tmp_path,
        topic(
            1,
            "Public",
            post("ada", "Why?"),
            post("mod", "secret", post_type=4),
            post("system", "closed", post_type=3),
            post("bo", "ValueError: rude words", hidden=True),
        ),
        topic(2, "Private", post("cy", "secret"), archetype="private_message"),
    )
    assert graph.table("Post")[["post_number", "text"]].to_numpy().tolist() == [[1, "Why?"], [4, ""]]
    assert graph.tables.manifest.left_out == {
        "private_messages": 1,
        "whispers": 1,
        "small_actions": 1,
        "deleted_topics": 0,
        "deleted_posts": 0,
    }
    assert graph.table("User")["username"].sort_values().tolist() == ["ada", "bo"]
    assert graph.errors().empty
    assert graph.table("Topic")["complete"].all()


def test_a_dump_of_private_messages_alone_is_refused(tmp_path):
    with pytest.raises(GraphkitError, match="holds only private messages"):
        build(tmp_path, topic(2, "Private", post("cy", "secret"), archetype="private_message"))


def test_a_user_is_an_id_or_else_a_name_in_any_case(tmp_path):
    graph = build(
        tmp_path,
        topic(
            1,
            "Names",
            post("old_name", "a", user_id=7),
            post("New_Name", "b", user_id=7),
            post("new_name", "c", user_id=None),
            post("Guest", "d", user_id=None),
            post(
                "guest",
                '<p><a class="mention">@NEW_NAME</a> <a class="mention">@Absent</a></p>',
                user_id=None,
            ),
            post(None, "e"),
            post("system", "f", user_id=-1),
        ),
    )
    users = graph.table("User").set_index("id")
    assert users["posts"].to_dict() == {"-1": 1, "7": 3, "@absent": 0, "@guest": 2}
    assert users.index[users["is_bot"]].tolist() == ["-1"]
    assert graph.table("MENTIONS")["target"].tolist() == ["7", "@absent"]
    assert graph.stats()["users"] == 3


@pytest.mark.parametrize(
    ("marks", "numbers"),
    [
        ({"accepted_answer": {"post_number": 2}}, [2]),
        ({"accepted_answers": [{"post_number": 2}, {"post_number": 3}]}, [2, 3]),
        ({"accepted_answer": {"post_number": 9}}, []),
    ],
)
def test_a_topic_can_name_its_accepted_posts(tmp_path, marks, numbers):
    assert build(tmp_path, thread() | marks).solutions()["post_number"].tolist() == numbers


def test_both_shapes_of_tag_make_one_node(tmp_path):
    graph = build(
        tmp_path,
        topic(1, "A", post("ada", "a"), tags=["cuda"], category_id=3),
        topic(2, "B", post("bo", "b"), tags=[{"id": 1, "name": "cuda", "slug": "cuda"}], category_id=3),
    )
    assert graph.table("TAGGED").to_numpy().tolist() == [[1, "cuda"], [2, "cuda"]]
    assert graph.table("Category")["id"].tolist() == [3]
