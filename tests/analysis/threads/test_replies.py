import pytest

from tests.support import build, post, topic


def parents(tmp_path, *posts):
    thread = build(tmp_path, topic(1, "Question", *posts)).thread(1).sort_values("post_number")
    return list(zip(thread["parent_number"][1:], thread["parent_basis"][1:], strict=True))


QUESTION = post("ada", "Why does the renderer flicker on my laptop?")
FIRST = post("bo", "Update the graphics driver from the vendor's site.")
SECOND = post("cy", "A renderer can flicker on a laptop when it saves power.")


def test_newcomers_answer_the_question_and_the_asker_answers_the_last_of_them(tmp_path):
    assert parents(tmp_path, QUESTION, FIRST, SECOND, post("ada", "Thanks!")) == [
        *((1, "topic"), (1, "topic"), (3, "inferred"))
    ]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (post("ada", "Thanks!", reply_to_post_number=2), (2, "explicit")),
        (post("ada", '<aside class="quote" data-post="2" data-topic="1"></aside>Thanks!'), (2, "quote")),
        (post("ada", '<aside class="quote" data-username="BO"></aside>Thanks!'), (2, "quote")),
        (
            post("ada", '<aside class="quote"><blockquote>Update the graphics</blockquote></aside>No.'),
            (2, "quote"),
        ),
        (post("ada", '<p>Thanks, <a class="mention">@bo</a>!</p>'), (2, "inferred")),
        (post("ada", "Which vendor's site has that graphics driver update?"), (2, "inferred")),
        (post("ada", "Thanks!", reply_to_post_number=9), (3, "inferred")),
        (post("system", "Closed.", user_id=-1), (1, "topic")),
    ],
)
def test_the_parent_of_a_fourth_post(tmp_path, reply, expected):
    assert parents(tmp_path, QUESTION, FIRST, SECOND, reply)[-1] == expected


def test_chains_run_from_the_question_to_each_leaf_longest_first(tmp_path):
    graph = build(
        tmp_path,
        topic(
            1,
            "Question",
            QUESTION,
            FIRST | {"accepted_answer": True},
            SECOND,
            post("ada", "Thanks!", reply_to_post_number=2),
        ),
        topic(2, "Lonely", QUESTION),
    )
    columns = ["post_numbers", "usernames", "reaches_solution"]
    assert graph.chains()[columns].to_numpy().tolist() == [
        [[1, 2, 4], ["ada", "bo", "ada"], True],
        [[1, 3], ["ada", "cy"], False],
    ]
    assert graph.chains(one_per_topic=True)["post_numbers"].tolist() == [[1, 2, 4]]
    assert graph.chains(1, to_solution=True)["post_numbers"].tolist() == [[1, 2]]
    assert graph.thread(1)[["post_number", "leads_to_solution"]].to_numpy().tolist() == [
        *([1, True], [2, True], [4, False], [3, False])
    ]
