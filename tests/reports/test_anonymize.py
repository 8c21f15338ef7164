import re

import pytest

from graphkit.model import schema
from graphkit.reports.anonymize import anonymized
from tests.forums import code
from tests.support import build, post, topic, update

NAMES = re.compile("ansel|bryony|mquenne|marisol|quenneville|dashiell|/u/\\w", re.IGNORECASE)


def everything_in(path):
    return "".join(
        f"{file.name}{file.read_text('utf-8')}" for file in (path.iterdir() if path.is_dir() else [path])
    )


@pytest.mark.parametrize("kind", ["html", "graphml", "gexf", "csv"])
def test_no_name_is_left_in_any_format(small, tmp_path, kind):
    assert len(set(NAMES.findall(everything_in(small.export(tmp_path, kind)).lower()))) >= 6
    hidden = everything_in(small.export(tmp_path, kind, anonymize=True))
    assert NAMES.findall(hidden) == []
    assert "Thanks person-1, that fixed it!" in hidden
    assert not any(user_id in hidden for user_id in small.tables.frame("User")["id"])


def test_a_drawing_hides_what_an_export_does(small, tmp_path):
    page = small.export(tmp_path, user="mquenne", anonymize=True)
    assert small.draw(user="person-1", anonymize=True).html == page.read_text("utf-8")


def test_the_command_points_out_earlier_exports_in_the_folder(small, cli):
    assert "may have names" not in cli("export", "--graph", small.path, "--anonymize", "--as", "csv").stderr
    assert "csv" in cli("export", "--graph", small.path, "--anonymize", "--as", "gexf").stderr


def test_the_graph_keeps_its_shape_and_figures(sample):
    tables = anonymized(sample.tables)
    assert tables.manifest.counts == sample.tables.manifest.counts
    for name, relationship in schema.RELATIONSHIPS.items():
        edges = tables.frame(name)
        assert edges["source"].isin(tables.frame(relationship.source.name)["id"]).all()
        assert edges["target"].isin(tables.frame(relationship.target.name)["id"]).all()
    before, after = (
        each.frame("User").dropna(subset="rank").sort_values("rank") for each in (sample.tables, tables)
    )
    assert after["score"].tolist() == before["score"].tolist()
    assert after["username"].tolist() == [f"person-{rank}" for rank in after["rank"]]


def test_the_sample_keeps_its_errors_titles_and_labels(sample):
    tables = anonymized(sample.tables)
    for label, name in [
        ("Error", "signature"),
        ("Topic", "title"),
        ("Family", "label"),
        ("Cluster", "label"),
    ]:
        assert tables.arrow(label, [name]) == sample.tables.arrow(label, [name])


def test_known_issues_credit_aliases(sample, tmp_path):
    names = re.compile("|".join(map(re.escape, sample.resolvers()["username"].head(5))))
    assert names.search(sample.export(tmp_path, "markdown").read_text("utf-8").replace("\\", ""))
    hidden = sample.export(tmp_path, "markdown", anonymize=True).read_text("utf-8").replace("\\", "")
    assert "person-1" in hidden
    assert not names.search(hidden)


def test_earlier_names_go_too(tmp_path):
    def thread(username, name, day, said="so zora_quill was right"):
        fix = post(username, "Halve the batch.", user_id=2, name=name, updated_at=f"2024-02-0{day}T00:00:00Z")
        return topic(1, "It crashes", post("ansel", "Why?"), fix, post("ansel", said))

    def texts(graph):
        return anonymized(graph.tables).frame("Post")["text"].str.replace(r"\d", "", regex=True).tolist()

    later = post("gpu_fan", "What Zora Quill once said.", user_id=2)
    graph = build(tmp_path / "a", thread("zora_quill", "Zora Quill", 1), topic(2, "Again", later))
    assert texts(graph)[2:] == ["so person- was right", "What person- once said."]
    first, renamed = (
        thread(name, None, day, "Thanks zora_quill!") for day, name in enumerate(["zora_quill", "gpu_fan"], 1)
    )
    assert texts(update(build(tmp_path / "b", first), renamed))[2] == "Thanks person-!"


def test_a_bot_is_no_person(tmp_path):
    question = post("ansel", code("RuntimeError: Found no pen on your system", "Hi system, ask @system."))
    graph = build(tmp_path, topic(1, "No pen on my system", question, post("system", "Closed.", user_id=-1)))
    tables = anonymized(graph.tables)
    assert tables.frame("Post")["username"].tolist() == ["person-1", "system"]
    assert tables.arrow("Post", ["text", "code"]) == graph.tables.arrow("Post", ["text", "code"])


def test_a_family_and_its_fix_hide_what_their_topics_do(tmp_path):
    error = code("KeyError: the plugin of user bryony has no stylus table")
    fix = code(
        "pip install code.example/bryony/stylus --token Zq81kQ0aWm3xR7tL", "Thanks Ansel. Install mine:"
    )
    topics = [
        topic(
            n, "Bryony's stylus plugin fails", post("ansel", error), post("bryony", fix, accepted_answer=True)
        )
        for n in (1, 2, 3)
    ]
    graph = build(tmp_path, *topics)
    assert "bryony" in graph.table("Fix")["text"][0]
    assert "bryony" in graph.table("Family")["label"][0].lower()
    assert not re.search(
        "(?i)bryony|ansel|Zq81", everything_in(graph.export(tmp_path, "csv", anonymize=True))
    )
