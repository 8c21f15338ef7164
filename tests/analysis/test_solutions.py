import numpy as np
import pytest

from graphkit.analysis.threads import conditional_logit
from tests.support import build, post, topic

ADVICE = post("bo", "You should set the cache folder to a disk with free space.")
LIKED = {"actions_summary": [{"id": 2, "count": 9}]}


def asker(text):
    return post("ada", text)


SOLVED = [
    ([ADVICE, asker("Thanks, that worked!")], 2),
    ([ADVICE, asker("It doesn't crash any more, that fixed it. Thank you.")], 2),
    ([ADVICE, asker("Thank you very much!")], 2),
    ([ADVICE, asker("Still fails."), post("cy", "Try a newer driver."), asker("Works perfectly now.")], 4),
    ([ADVICE, asker("Thanks. In the end we solved this by exporting the table in two halves.")], 3),
    (
        [
            ADVICE,
            post("cy", "Try a reboot."),
            asker('<p><a class="mention">@bo</a> that solved it, thanks</p>'),
        ],
        2,
    ),
    ([ADVICE, asker("I figured it out myself: the path had a typo. With that mended, it works.")], 3),
    ([ADVICE, post("cy", "Thanks, this worked for me too.", reply_to_post_number=2)], 2),
]
UNRESOLVED = [
    [ADVICE],
    [ADVICE | LIKED],
    [ADVICE, asker("Thanks, I will try that.")],
    [ADVICE, asker("Thanks, but it still fails.")],
    [ADVICE, asker("Thanks. Unfortunately that did not work.")],
    [ADVICE, asker("Thanks! Where do I set that?")],
    [ADVICE, asker("Thank you, I have tried two versions and I think they conflict.")],
    [ADVICE, asker("I hope that works.")],
    [ADVICE, asker("It works on the CPU, but not on the GPU.")],
    [ADVICE, asker("That worked!"), asker("I spoke too soon, the error is back.")],
    [post("bo", "Could you share the log?"), asker("Here it is, thanks.")],
    [post("bo", "Same problem here."), post("cy", "Has anyone solved this?")],
    [asker("Never mind.")],
    [asker("I have not found a solution yet. Any ideas, anyone at all? It has been weeks.")],
    [post("system", "You should read the guide.", user_id=-1), asker("Thanks, that worked!")],
]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    threads = [replies for replies, _ in SOLVED] + UNRESOLVED
    topics = [
        topic(i, "Export", asker("Why does my export fail?"), *replies)
        for i, replies in enumerate(threads, 1)
    ]
    showcase = topic(99, "My new game", asker("Here is a video."), ADVICE, asker("Thanks a lot!"))
    return build(tmp_path_factory.mktemp("solutions"), *topics, showcase)


@pytest.mark.parametrize("case", range(len(SOLVED)))
def test_the_conversation_shows_the_solving_post(forum, case):
    found = forum.solutions().set_index("topic_id").loc[case + 1]
    assert (found["post_number"], found["basis"]) == (SOLVED[case][1], "inferred")
    assert found["evidence"].startswith(("the asker", "someone else"))


@pytest.mark.parametrize("topic_id", [*range(len(SOLVED) + 1, len(SOLVED) + len(UNRESOLVED) + 1), 99])
def test_an_unresolved_thread_stays_unresolved_but_has_a_candidate(forum, topic_id):
    assert topic_id not in forum.solutions()["topic_id"].tolist()
    assert forum.solutions(0)["topic_id"].tolist().count(topic_id) == 1


def test_a_mark_overrules_the_conversation(tmp_path):
    replies = [ADVICE, asker("Thanks, that worked!"), post("cy", "Or upgrade.", accepted_answer=True)]
    found = build(tmp_path, topic(1, "Export", asker("Why?"), *replies)).solutions(0)
    assert found[["post_number", "basis", "confidence"]].to_numpy().tolist() == [[4, "accepted", 1]]


def test_a_forums_own_marks_outweigh_the_shipped_weights(tmp_path):
    def thread(topic_id, marked):
        replies = [post(name, "Try a reboot.") for name in ("bo", "cy", "dee")]
        replies[2]["accepted_answer"] = marked
        return topic(topic_id, "Export", asker("Why?"), *replies)

    def pick(folder, *others):
        return build(tmp_path / folder, thread(999, False), *others).solutions(0)["post_number"][0]

    assert (pick("alone"), pick("taught", *(thread(i, True) for i in range(1, 80)))) == (2, 4)


def test_the_conditional_logit_recovers_known_weights():
    random = np.random.default_rng(0)
    features, true = random.normal(size=(3_000, 4, 2)), np.array([1.5, -0.5])
    utility = features @ true + random.gumbel(size=(3_000, 4))
    chosen = (utility == utility.max(axis=1, keepdims=True)).ravel()
    fitted = conditional_logit.fit(
        features.reshape(-1, 2), np.repeat(np.arange(3_000), 4), chosen, np.zeros(2), 0.1
    )
    assert fitted == pytest.approx(true, abs=0.1)
