import json

import pytest

from graphkit.graph import Graph
from graphkit.reports.anonymize import anonymized
from tests.forums import code
from tests.support import SITE, build, post, topic, update

JAM = code("OSError: the spool of the plotter is jammed", "I get this error when I print. How can I fix it?")
OIL = "<p>Hello {}! Apply oil to the roller, as Marisol Quenneville does:</p><pre>plotctl --oil roller</pre>"
TRACE = "Could you run it with PLOT_TRACE=1 and post the stack trace?"
WORKS = "Thank you, that worked! The problem is solved."


def jam(number, *replies):
    return topic(number, "Plotter spool is jammed", post(f"asker{number}", JAM), *replies)


@pytest.fixture(scope="module")
def plotters(tmp_path_factory):
    link = f'<p>Mine is like <a href="{SITE}/t/x/5">this one</a>.</p>'
    return build(
        tmp_path_factory.mktemp("plotters"),
        jam(1, post("mquenne", OIL.format("Ada"), accepted_answer=True, name="Marisol Quenneville")),
        jam(2, post("bryony", OIL.format("Bo")), post("asker2", WORKS)),
        jam(3, post("bryony", OIL.format("Cy"))),
        jam(
            4,
            post(
                "dashiell",
                "Upgrade the firmware of a jammed plotter with plotctl --flash.",
                accepted_answer=True,
            ),
        ),
        jam(
            5,
            post(
                "dashiell",
                "Replace the spool, as the plotter has jammed it, with part_77.",
                accepted_answer=True,
            ),
        ),
        jam(6, post("bryony", TRACE)),
        jam(7, post("dashiell", TRACE), post("ansel", link)),
        jam(8, post("ansel", "Mine makes such a pretty noise.", accepted_answer=True)),
        topic(
            9, "Ink is pale", post("eve", "Why is my ink so pale?"), post("ansel", "Replace the cartridge.")
        ),
    )


def test_the_same_remedy_is_one_fix_and_its_support_is_told_apart(plotters):
    first = plotters.fixes().iloc[0]
    counts = first[["confirmed", "offered", "accepted", "inferred", "unconfirmed"]].tolist()
    assert counts == [2, 3, 1, 1, 1]
    assert first["text"] == "Apply oil to the roller, as Marisol Quenneville does:\nplotctl --oil roller"
    assert sorted(first["urls"]) == [f"{SITE}/t/topic-{number}/{number}/2" for number in (1, 2, 3)]
    assert first["posts"][-1]["basis"] == "unconfirmed"


def test_confirmations_rank_first_then_links_and_a_diagnosis_is_last(plotters):
    found = plotters.fixes()
    assert [text.split()[0] for text in found["text"]] == ["Apply", "Replace", "Upgrade", "Could"]
    assert found["rank"].tolist() == [1, 2, 3, 4]
    assert found["linked"].tolist() == [0, 1, 0, 0]
    assert found.iloc[3][["kind", "confirmed", "offered"]].tolist() == ["diagnosis", 0, 2]
    assert len(plotters.fixes(confirmed=True)) == 3


def test_a_remedy_is_stored_without_a_family_and_not_for_idle_talk(plotters):
    posts = plotters.table("Post").query("post_number == 2").set_index("topic_id")
    assert json.loads(posts.loc[9, "remedy"]) == [{"kind": "prose", "text": "Replace the cartridge."}]
    assert posts["remedy"].isna()[lambda lacks: lacks].index.tolist() == [8]
    assert posts.query("diagnoses").index.tolist() == [6, 7]


def test_a_view_counts_and_quotes_only_its_own_topics(plotters):
    (fix,) = plotters.fixes(user="bryony").query("kind != 'diagnosis'").to_dict("records")
    assert (fix["confirmed"], fix["offered"], fix["accepted"], fix["topic_id"]) == (1, 2, 0, 2)
    assert plotters.fixes(match="ink").empty


def test_anonymizing_covers_the_text_the_blocks_and_the_credit(plotters):
    plain, hidden = (str(g.fixes().to_dict()) for g in (plotters, Graph(anonymized(plotters.tables))))
    for name in ("Marisol", "mquenne", "bryony"):
        assert name in plain
        assert name not in hidden
    assert "plotctl --oil roller" in hidden


def test_the_terminal_shows_a_fix_whole_with_how_it_is_known(cli, plotters):
    result = cli("fixes", "--graph", plotters.path, "--limit", 1)
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert lines[1].startswith(
        "✔ Marked as the solution in 1 topic, confirmed in 1, offered without confirmation in 1"
    )
    assert lines[3] == "plotctl --oil roller"
    assert f"{SITE}/t/topic-1/1/2" in lines
    assert "1 of 4 fixes" in result.stderr


@pytest.mark.parametrize("filters", [[], ["--match", "ink"]])
def test_json_and_csv_have_the_promised_fields(cli, plotters, filters):
    promised = {"family_id", "text", "kind", "confirmed", "offered", "urls"}
    asked = ("fixes", "--graph", plotters.path, *filters, "--format")
    rows = json.loads(cli(*asked, "json").stdout)
    assert [promised <= row.keys() for row in rows] == [True] * (0 if filters else 4)
    assert promised <= set(cli(*asked, "csv").stdout.splitlines()[0].split(","))


def test_a_correction_is_taken_at_its_word_and_shown_as_one(tmp_path):
    graph = build(tmp_path, jam(1), jam(2, post("bo", "The steel tray, of course.")))
    assert graph.fixes().empty
    (graph.path / "corrections.txt").write_text("topic 2 outcome solved\ntopic 2 fix 2\n")
    (fix,) = update(graph).fixes().to_dict("records")
    assert (fix["text"], fix["stated"], fix["inferred"]) == ("The steel tray, of course.", 1, 0)
    assert fix["corrected"]


def test_a_fix_that_is_edited_into_the_question_is_quoted_without_the_question(tmp_path):
    edit = "EDIT: Solved it by replacing the belt."
    graph = build(tmp_path, jam(1), topic(2, "Plotter spool is jammed", post("bo", f"{JAM}<p>{edit}</p>")))
    (graph.path / "corrections.txt").write_text("topic 2 outcome solved\ntopic 2 fix 1\n")
    assert update(graph).fixes()["text"].tolist() == [edit]


def test_another_language_has_only_its_marked_solutions(tmp_path):
    question = code(
        "OSError: the spool is jammed", "Der Plotter druckt nicht, und ich weiß nicht, was das ist."
    )
    answer = "Die Walze ist trocken und muss mit der Kanne geölt werden, das ist nicht schwer."
    graph = build(
        tmp_path,
        topic(1, "Der Plotter klemmt", post("ada", question), post("bo", answer, accepted_answer=True)),
        topic(
            2, "Der Plotter klemmt", post("cy", question), post("bo", "Das ist mit der Zeit nicht besser.")
        ),
    )
    assert not graph.tables.manifest.english
    assert graph.fixes()["text"].tolist() == [answer]


def test_the_sample_shows_recurring_fixes_and_a_diagnosis(sample):
    memory = sample.fixes(error="out of memory").iloc[0]
    assert "no_grad" in memory["text"]
    assert memory["confirmed"] >= 2
    assert "CUDA_LAUNCH_BLOCKING=1" in sample.fixes(family=109).query("kind == 'diagnosis'")["text"].item()
    assert set(sample.topics()["outcome"].dropna()) == {"solved", "answered", "waiting", "open", "unanswered"}
