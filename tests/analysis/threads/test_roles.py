"""What each post does, and the ways in which threads reach a fix."""

import pytest

from tests.support import build, post
from tests.threads import ADVICE, REQUEST, asker, thread

DETAILS = asker("I am using version 3.1 on Linux. Here is the log of the last export.")
REJECTION = asker("I tried that, but it still fails with the same error.")
WORKED = asker("Thanks, that worked!")
DRIVER = "You need to install a newer driver, because the old one cannot write large files."
HAND_OFF = post("bo", '<p><a class="mention" href="/u/cy">@cy</a> could you have a look at this?</p>')

THREADS = {
    "direct": [ADVICE, WORKED],
    "after_clarifying": [REQUEST, DETAILS, ADVICE, WORKED],
    "after_failed_try": [ADVICE, REJECTION, post("bo", DRIVER), WORKED],
    "hand_off": [HAND_OFF, post("cy", DRIVER), WORKED],
    "by_asker": [REQUEST, asker("Never mind, I solved it by emptying the disk. It works now.")],
}


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    threads = [thread(number, *replies) for number, replies in enumerate(THREADS.values(), 1)]
    same = thread(6, post("cy", "I have the same problem. Did you ever find a solution?"))
    return build(tmp_path_factory.mktemp("roles"), *threads, same)


@pytest.mark.parametrize(
    ("topic_id", "roles"),
    [
        (2, "question request_for_details details answer confirmation"),
        (3, "question answer rejection answer confirmation"),
        (6, "question same_problem"),
    ],
)
def test_each_post_has_its_role(forum, topic_id, roles):
    assert forum.thread(topic_id)["role"].tolist() == roles.split()


def test_each_way_to_a_fix_is_told_and_counted(forum):
    assert forum.table("Topic")["pattern"].dropna().tolist() == list(THREADS)
    patterns = forum.chains(patterns=True).set_index("pattern")
    assert patterns["topics"].to_dict() == dict.fromkeys(THREADS, 1)
    assert patterns["median_hours_to_fix"]["after_clarifying"] == 3


def test_roles_agree_with_the_verdicts_on_a_real_forum(urho3d):
    topics, posts = urho3d.table("Topic"), urho3d.table("Post")
    fixes = topics.merge(posts, left_on=["id", "fix_post_number"], right_on=["topic_id", "post_number"])
    assert set(fixes.loc[fixes["post_number"] > 1, "role"]) == {"answer"}
    waiting = topics.loc[topics["outcome"] == "waiting", "id"]
    assert len(waiting) > 10
    assert waiting.isin(posts.loc[posts["role"] == "request_for_details", "topic_id"]).all()
