import json

import pytest

ASSERT = "RuntimeError: CUDA error: device-side assert triggered"


def test_a_pasted_error_finds_its_signature_its_fix_and_its_expert(sample):
    answer = sample.ask(f'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n{ASSERT}')
    assert answer.errors["signature"].tolist() == ["CUDA error: device-side assert triggered"]
    best = answer.topics.iloc[0]
    assert (best["topic_id"], best["solution_username"]) == (109, "index_ibex")
    assert best["solution_url"].endswith(f"/109/{best['solution_post_number']}")
    assert best["reason"].startswith("same error")
    assert answer.experts["username"][0] == "index_ibex"
    assert answer.experts["reason"][0].startswith("solved ")


def test_words_alone_find_a_topic(sample):
    answer = sample.ask("my loss becomes NaN with mixed precision")
    assert "NaN" in answer.topics["title"][0]
    assert answer.experts["username"][0] == "halfprec_heron"


def test_one_unknown_word_does_not_hide_a_close_topic(sample):
    assert "NaN" in sample.ask("NaN loss in my frobnicator").topics["title"][0]


def test_the_asker_is_never_suggested(sample):
    assert (
        "index_ibex" not in sample.ask(ASSERT, username="@Index_Ibex", limit=0).experts["username"].tolist()
    )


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
    assert (len(answer.errors), len(answer.topics), len(answer.experts)) == (0, 0, 0)


def test_the_command_takes_text_standard_input_or_a_batch(cli, sample, tmp_path):
    assert "Nothing close" in cli("ask", "sourdough", "bread", "--graph", sample.path).stdout
    as_json = ("--graph", sample.path, "--format", "json")
    single = json.loads(cli("ask", "-", *as_json, input=ASSERT).stdout)
    assert single == json.loads(cli("ask", ASSERT, *as_json).stdout)

    questions = [{"id": "a", "body": f"<p>{ASSERT}</p>"}, {"id": 7, "title": "sourdough"}]
    (tmp_path / "batch.jsonl").write_text("\r\n\r\n".join(map(json.dumps, questions)), encoding="utf-16")
    batch = json.loads(cli("ask", "--batch", "batch.jsonl", *as_json).stdout)
    assert batch == [single | {"id": "a"}, {"id": 7, "errors": [], "topics": [], "experts": []}]


@pytest.mark.parametrize(
    ("line", "cause"), [('{"body": ', "not valid JSON"), ('{"id": 1}', "expected an object")]
)
def test_a_bad_batch_names_the_line(cli, sample, tmp_path, line, cause):
    (tmp_path / "batch.jsonl").write_text('{"body": "fine"}\n' + line)
    result = cli("ask", "--batch", "batch.jsonl", "--graph", sample.path)
    assert result.exit_code == 1
    assert f"batch.jsonl: line 2: {cause}" in result.stderr
