"""How threads end, with the shipped model. None of these threads is among those that it was fitted on."""

import pytest

from tests.support import build, post, update
from tests.threads import ADVICE, QUESTION, REQUEST, asker, thread

LIKED = {"actions_summary": [{"id": 2, "count": 9}]}
SOLVED = {
    "confirmed": ([ADVICE, asker("Thanks, that worked!")], 2),
    "confirmed with a denial": ([ADVICE, asker("It doesn't crash any more, that fixed it. Thank you.")], 2),
    "at the second try": (
        [
            ADVICE,
            asker("I did that, but it still fails with the same error."),
            post("cy", "You need to install a newer driver, because the old one cannot write large files."),
            asker("Works perfectly now."),
        ],
        4,
    ),
    "by the asker instead": (
        [ADVICE, asker("No luck with that. I solved it by exporting the table in two halves.")],
        3,
    ),
    "by the asker alone": ([asker("I figured it out: the path had a typo. With that mended, it works.")], 2),
    "by the one who is thanked": (
        [ADVICE, post("cy", "Try a reboot."), asker('<p><a class="mention">@bo</a> that solved it</p>')],
        2,
    ),
    "for someone else": (
        [ADVICE, post("cy", "I had the same problem. Thanks, this worked for me!", reply_to_post_number=2)],
        2,
    ),
    "a year later": (
        [ADVICE, asker("Sorry for the late reply. That worked!") | {"created_at": "2025-06-01T00:00:00Z"}],
        2,
    ),
}
UNCONFIRMED = {
    "advice alone": ([ADVICE], {"answered"}),
    "liked advice": ([ADVICE | LIKED], {"answered"}),
    "a promise to try": ([ADVICE, asker("Thanks, I will try that.")], {"answered"}),
    "a hope": ([ADVICE, asker("I hope that works.")], {"answered", "open"}),
    "a question back": ([ADVICE, asker("Thanks! Where do I set that?")], {"answered", "open"}),
    "still failing": ([ADVICE, asker("Thanks, but it still fails.")], {"open"}),
    "no luck": ([ADVICE, asker("Thanks. Unfortunately that did not work.")], {"open"}),
    "works elsewhere": ([ADVICE, asker("It works on the CPU, but not on the GPU.")], {"answered", "open"}),
    "taken back": ([ADVICE, asker("That worked!"), asker("I spoke too soon, the error is back.")], {"open"}),
    "asked for details": ([REQUEST], {"waiting"}),
    "details given": ([REQUEST, asker("I am using version 3.1 on Linux. Here is the log.")], {"open"}),
    "fellow sufferers": ([post("bo", "Same problem here."), post("cy", "Has anyone solved this?")], {"open"}),
    "silence": ([], {"unanswered"}),
    "a bump": ([asker("I have not found a solution yet. Any ideas? It has been weeks.")], {"unanswered"}),
    "a bot": ([post("system", "You should read the guide.", user_id=-1)], {"unanswered"}),
}


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    cases = SOLVED | UNCONFIRMED
    threads = [thread(number, *replies) for number, (replies, _) in enumerate(cases.values(), 1)]
    topics = build(tmp_path_factory.mktemp("endings"), *threads).table("Topic")
    return topics.set_axis(list(cases))


def ending(folder, *topics):
    return build(folder, *topics).table("Topic").iloc[0]


@pytest.mark.parametrize("case", SOLVED)
def test_the_thread_shows_which_post_solved_it(endings, case):
    found = endings.loc[case, ["outcome", "outcome_basis", "status", "fix_post_number"]].tolist()
    assert found == ["solved", "confirmed", "inferred", SOLVED[case][1]]


@pytest.mark.parametrize("case", UNCONFIRMED)
def test_without_a_confirmation_nothing_is_solved(endings, case):
    assert endings["outcome"][case] in UNCONFIRMED[case][1]
    assert endings["status"][case] in ("open", "unanswered")


def test_an_answer_is_told_apart_from_a_solution(endings):
    found = endings.loc["advice alone", ["outcome_basis", "fix_post_number", "outcome_evidence"]].tolist()
    assert found == ["unconfirmed", 2, "#2 reads as an answer, and the asker has not written since"]
    assert endings["outcome_evidence"]["confirmed"] == "the asker says in #3 that it works"


def test_only_a_mark_or_a_correction_is_certain(endings):
    assert endings["outcome_confidence"].between(0.01, 0.99).all()


def test_a_mark_overrules_the_conversation(tmp_path):
    replies = [ADVICE, asker("Thanks, that worked!"), post("cy", "Or upgrade.", accepted_answer=True)]
    found = ending(tmp_path, thread(1, *replies))
    assert found[["fix_post_number", "outcome_basis", "outcome_confidence"]].tolist() == [4, "marked", 1]


def test_a_tag_in_the_title_solves_and_a_denied_one_does_not(tmp_path):
    titles = [
        "[Solved] Export fails",
        "Export fails (fixed)",
        "[Not solved] Export fails",
        "Fixed size fails",
    ]
    threads = [thread(number, ADVICE, title=title) for number, title in enumerate(titles, 1)]
    topics = build(tmp_path, *threads).table("Topic")
    assert topics["outcome"].tolist() == ["solved", "solved", "answered", "answered"]
    assert topics["outcome_evidence"][0].startswith("the title says that it is solved")


def test_a_fix_edited_into_the_question_counts_but_has_no_time(tmp_path):
    question = f"<p>{QUESTION}</p><p>EDIT: fixed. The disk was full, so I emptied it.</p>"
    found = ending(tmp_path, thread(1, question=question))
    assert found[["outcome", "fix_post_number"]].tolist() == ["solved", 1]
    assert found[["hours_to_fix"]].isna().all()


def test_an_announcement_has_no_outcome_and_counts_in_no_rate(tmp_path):
    news = "We are happy to announce version 2.0! Thanks to everyone who contributed. Join our next meeting."
    graph = build(
        tmp_path,
        thread(1, post("bo", "Congratulations, great work!"), title="Version 2.0 released", question=news),
        thread(2, ADVICE, asker("Thanks, that worked!")),
    )
    topics = graph.topics().set_index("topic_id")
    assert topics["intent"].sort_index().tolist() == ["other", "problem"]
    assert topics["outcome"].isna().sort_index().tolist() == [True, False]
    assert [graph.stats()[key] for key in ("topics", "requests", "outcome_solved")] == [2, 1, 1]


def test_a_forums_own_marks_outweigh_the_shipped_weights(tmp_path):
    def three_answers(topic_id, marked):
        replies = [ADVICE | {"username": name, "user_id": ord(name[0])} for name in ("bo", "cy", "dee")]
        replies[2]["accepted_answer"] = marked
        return thread(topic_id, *replies)

    alone = build(tmp_path, three_answers(999, False))
    assert alone.table("Topic")["fix_post_number"].iloc[-1] == 2
    taught = update(alone, *(three_answers(number, True) for number in range(1, 120)))
    assert taught.table("Topic")["fix_post_number"].iloc[-1] == 4


def test_a_forum_in_another_language_is_told_what_was_used(tmp_path, cli):
    question = "Ich kann die Tabelle nicht exportieren, und das Programm ist mit einem Fehler abgestürzt."
    answer = post("bo", "Der Ordner ist voll, und das geht nicht. Nimm eine andere Platte mit mehr Platz.")
    graph = build(
        tmp_path,
        thread(1, answer, title="Export schlägt fehl", question=question),
        thread(2, answer | {"accepted_answer": True}, title="Export schlägt fehl", question=question),
        thread(3, answer, title="[Gelöst] Export schlägt fehl", question=question),
    )
    topics = graph.table("Topic")
    assert topics["outcome_evidence"][0].startswith("by the thread's structure alone")
    assert topics["outcome"].tolist()[1:] == ["solved", "solved"]
    assert "not in English" in cli("topics").stderr


def test_tagged_titles_and_late_confirmations_on_a_real_forum(urho3d):
    topics = urho3d.table("Topic").set_index("id")
    assert topics.loc[[738, 1022, 1146], "outcome"].tolist() == ["solved"] * 3
    tagged = topics[topics["title"].str.contains("[solved]", case=False, regex=False)]
    assert len(tagged) > 300
    assert (tagged["outcome"] == "solved").all()
