import csv
import io
import json
import zipfile

import pytest

import graphkit
from tests.helpdesk import FROZEN, JAMMED, OIL, failing
from tests.marked_forum import write_corrections
from tests.support import ROOT, build, post, shared, topic, update

ASSERT = "RuntimeError: CUDA error: device-side assert triggered"


def test_a_pasted_error_finds_its_signature_its_fix_and_its_expert(helpdesk):
    answer = helpdesk.ask(f'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n{JAMMED}')
    assert answer.errors["signature"].tolist() == [JAMMED]
    best = answer.topics.iloc[0]
    assert (best["topic_id"], best["solution_username"], best["weak"]) == (10, "bo", False)
    assert best["solution_url"].endswith(f"/10/{best['solution_post_number']}")
    assert best["reason"].startswith("same error")
    [fix] = answer.fixes.to_dict("records")
    assert (fix["confirmed"], fix["offered"], fix["urls"]) == (1, 1, [best["solution_url"]])
    assert fix["text"].endswith("\nspool oil --all")
    assert answer.experts["reason"][0] == "solved 1 related topic (accepted); last active 2025-01-21"


def test_part_of_a_message_names_its_error(helpdesk):
    assert helpdesk.ask("The spool widget is").errors["signature"].tolist() == [JAMMED]
    assert helpdesk.ask("the spool").errors.empty


@pytest.mark.parametrize(
    ("known", "asked", "same"),
    [
        (
            "spoolctl: could not reach the feeder: Tray missing",
            "FeedError: could not reach the feeder: Tray missing",
            True,
        ),
        (
            "TypeError: Wind argument 2: only whole turns can be wound",
            "TypeError: only whole turns can be wound",
            True,
        ),
        (
            "spoolctl: could not reach the feeder: Tray missing",
            "FeedError: could not reach the feeder: Lid open",
            False,
        ),
        (
            "FeedError: could not reach the feeder: No such file or directory",
            "OSError: No such file or directory",
            False,
        ),
    ],
)
def test_a_message_names_its_error_whichever_program_printed_it(tmp_path, known, asked, same):
    graph = build(tmp_path, topic(1, "Trouble", failing("ada", known), post("bo", OIL)))
    assert len(graph.errors()) == 1
    answer = graph.ask(f"It stopped this morning.\n{asked}")
    assert len(answer.errors) == answer.topics["reason"].str.startswith("same error").sum() == same


def test_a_generic_error_gets_the_steps_that_find_its_cause(tmp_path):
    step = post("bo", "<p>Could you run it with <code>gdb --args spool</code> and post the backtrace?</p>")
    crashes = (
        topic(n, f"Crash in {verb}", failing("ada", "Segmentation fault", verb), step)
        for n, verb in enumerate(["saving", "printing"], 1)
    )
    [fix] = build(tmp_path, *crashes).ask("Segmentation fault").fixes.to_dict("records")
    assert (fix["kind"], fix["offered"], "gdb --args spool" in fix["text"]) == ("diagnosis", 2, True)


def test_an_answer_that_states_no_remedy_is_shown_whole(tmp_path):
    told = "That message means that the bearings are dry."
    graph = build(tmp_path, topic(1, "Jam", failing("ada", JAMMED), post("bo", told)))
    write_corrections(graph, "topic 1 outcome answered", "topic 1 fix 2")
    [fix] = update(graph).ask(JAMMED).fixes.to_dict("records")
    assert (fix["text"], fix["confirmed"], fix["posts"][0]["basis"]) == (told, 0, "corrected")


def test_a_folder_of_format_1_has_remedies_too(tmp_path):
    zipfile.ZipFile(ROOT / "tests/model/formats/1.zip").extractall(tmp_path)
    graph = graphkit.load(next(tmp_path.rglob("manifest.json")).parent)
    solved = graph.solutions().iloc[0]
    answer = graph.ask(solved["title"], fixes=0)
    assert solved["topic_id"] in answer.fixes["topic_id"].tolist()


def test_remedies_come_first_with_their_code_then_topics_then_people(cli, helpdesk):
    lines = cli("ask", JAMMED, "--graph", helpdesk.path).stdout.splitlines()
    parts = ["What worked", "          spool oil --all", "Closest topics", "Whom to ask"]
    assert [line for line in lines if line in parts] == parts


def test_one_remedy_in_several_topics_is_shown_once(helpdesk):
    [fix] = helpdesk.ask("anchor chain rusts", limit=1).fixes.to_dict("records")
    assert (fix["text"], fix["offered"]) == ("Use zinc.", 3)
    assert sorted(each["topic_id"] for each in fix["posts"]) == [1, 2, 3]


def test_a_fix_that_came_before_the_error_is_no_remedy_for_it(helpdesk):
    answer = helpdesk.ask(FROZEN)
    aside = answer.topics.set_index("topic_id").loc[11]
    assert (aside["reason"], aside["weak"]) == ("same error, but only after its fix", True)
    assert (len(answer.fixes), answer.errors["accepted"][0]) == (0, 0)


def test_a_fix_that_came_before_the_error_makes_nobody_its_resolver(helpdesk):
    assert helpdesk.topics(error=FROZEN)["outcome"].tolist().count("solved") == 1
    assert helpdesk.resolvers(error=FROZEN).empty


def test_a_generic_error_alone_is_a_weak_match(cli, helpdesk):
    alone, told = helpdesk.ask("Segmentation fault"), helpdesk.ask("Segmentation fault on saving a map")
    assert alone.topics["weak"].tolist() == [True, True]
    assert alone.fixes.empty
    assert told.topics.query("not weak")["topic_id"].tolist() == told.fixes["topic_id"].tolist() == [12]
    shown = cli("ask", "Segmentation fault", "--graph", helpdesk.path).stdout
    assert all(
        words in shown for words in ("It names no cause.", "Only weak matches", "weak match: same generic")
    )


def test_a_reason_names_only_words_that_stand_in_the_topic(tmp_path):
    graph = build(
        tmp_path, topic(1, "Spool fails", post("ada", "It ends in SPOOL_STATUS_FAILED on loading."))
    )
    [found] = graph.ask("Spool fails with SPOOL_STATUS_MISSING when it loads").topics.to_dict("records")
    assert (found["reason"], found["weak"]) == ("shares Spool, fails, STATUS", True)
    assert graph.ask("SPOOL_STATUS_FAILED").topics["reason"][0].endswith("SPOOL_STATUS_FAILED")


def test_a_topic_never_matches_itself_and_opens_with_its_likely_fix(cli, helpdesk):
    answer = helpdesk.ask(topic="https://forum.example/t/any/42", limit=0)
    assert answer.topics[["topic_id", "likely_fix"]].to_numpy().tolist()[:2] == [[10, True], [45, False]]
    assert 42 not in answer.topics["topic_id"].tolist()
    said = {
        each: cli("ask", "--topic", each, "--graph", helpdesk.path).stdout.splitlines()[1]
        for each in (42, 46, 10)
    }
    assert said == {
        42: "  unanswered; its likely fix is in topic 10",
        46: "  unanswered; no other topic's fix is likely to help",
        10: "  solved (marked), by its own post 2",
    }


def test_filters_choose_the_topics_that_are_searched(helpdesk):
    answer = helpdesk.ask(JAMMED, since="2025-01-01")
    assert (sorted(answer.topics["topic_id"]), len(answer.fixes)) == ([42, 45], 0)


def test_the_advice_that_real_replies_give_is_shown(tmp_path):
    graph = graphkit.build(shared("data/pytorch-qa.jsonl.xz"), graph=tmp_path / "g.graph")
    assert "CUDA_LAUNCH_BLOCKING=1" in graph.ask("device-side assert triggered").fixes["text"][0]
    unknown = graph.ask("RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling cublasCreate")
    assert unknown.topics["weak"].tolist() == [True] * 5
    assert not unknown.topics["reason"].str.contains("NOT_INITIALIZED|same error").any()


def test_csv_holds_every_part(cli, helpdesk):
    printed = cli("ask", JAMMED, "--graph", helpdesk.path, "--format", "csv", "--limit", 1).stdout
    assert [row["kind"] for row in csv.DictReader(io.StringIO(printed))] == [
        "error",
        "topic",
        "expert",
        "fix",
    ]


def test_words_alone_find_a_topic(sample):
    answer = sample.ask("my loss becomes NaN with mixed precision")
    assert "NaN" in answer.topics["title"][0]
    assert answer.experts["username"][0] == "halfprec_heron"


def test_one_unknown_word_does_not_hide_a_close_topic(sample):
    assert "NaN" in sample.ask("NaN loss in my frobnicator").topics["title"][0]


@pytest.mark.parametrize("forum", ["sample", "urho3d"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "the of and",
        "How do I bake sourdough bread at high altitude?",
        "The brakes on my bicycle squeak when it rains. Which pads should I buy, and how long do they last?",
    ],
)
def test_an_unrelated_question_finds_nothing(request, forum, text):
    answer = request.getfixturevalue(forum).ask(text)
    assert (len(answer.errors), len(answer.topics), len(answer.experts), len(answer.fixes)) == (0, 0, 0, 0)


def test_the_command_takes_text_standard_input_or_a_batch(cli, sample, tmp_path):
    assert "Nothing close" in cli("ask", "sourdough", "bread", "--graph", sample.path).stdout
    as_json = ("--graph", sample.path, "--format", "json")
    single = json.loads(cli("ask", "-", *as_json, input=ASSERT).stdout)
    assert single == json.loads(cli("ask", ASSERT, *as_json).stdout)

    questions = [{"id": "a", "body": f"<p>{ASSERT}</p>"}, {"id": 7, "title": "sourdough"}]
    (tmp_path / "batch.jsonl").write_text("\r\n\r\n".join(map(json.dumps, questions)), encoding="utf-16")
    batch = json.loads(cli("ask", "--batch", "batch.jsonl", *as_json).stdout)
    assert batch == [single | {"id": "a"}, {"id": 7, "errors": [], "topics": [], "experts": [], "fixes": []}]
