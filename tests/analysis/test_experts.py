from tests.support import build, post, topic

RUDDER = "My wooden rudder warps in wet weather. How can I keep it straight?"


def answered(topic_id, question, helper, day):
    return topic(
        topic_id,
        question[:24],
        post(f"u{topic_id}", question),
        post(helper, "Seal it.", accepted_answer=True),
        day=day,
    )


def test_whoever_has_left_is_never_suggested(helpdesk):
    answer = helpdesk.ask("anchor chain rusts", limit=0)
    assert answer.fixes["username"].tolist() == ["gus"]
    assert "gus" not in answer.experts["username"].tolist()


def test_the_asker_is_never_suggested(helpdesk):
    def suggested(**asker):
        return helpdesk.ask("spool widget jammed", limit=0, **asker).experts["username"].tolist()

    assert suggested()[0] == "bo"
    assert suggested(username="@Bo") == suggested()[1:]


def test_a_specialist_stands_beside_the_ever_present(tmp_path):
    busy = [
        answered(n, f"Why does gadget{n} hum in wet weather?", f"regular{n % 4}", 150 + n // 4)
        for n in range(2, 42)
    ]
    guesses = [post(f"regular{n}", "Could be the wood.") for n in range(4)]
    known = topic(
        1, "Rudder", post("ada", RUDDER), *guesses, post("wren", "Plane it.", accepted_answer=True), day=0
    )
    graph = build(tmp_path, known, *busy)
    experts = graph.ask(RUDDER).experts
    assert experts["specialist"].tolist() == [False, False, True, False, False]
    assert experts["score"][2] < experts["score"][3]
    assert experts["reason"][2] == "solved 1 related topic (accepted); last active 2024-01-01"
    assert "wren" not in graph.ask("gadget7 hums in wet weather", limit=3).experts["username"].tolist()
