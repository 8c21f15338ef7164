import re

import pytest

from graphkit.model import schema
from graphkit.reports.anonymize import anonymized
from graphkit.reports.anonymize.names import Names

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


@pytest.fixture
def names():
    people = [
        ("P1", "kernel", ""),
        ("P2", "jo.ray", "Jo Ray"),
        ("P3", "TomRay77", ""),
        ("P4", "don", "林美玲"),
    ]
    names = Names(people, [(1, "P1"), (2, "P2"), (3, "P3")])
    names.learn((topic, "the kernel fails, see code.example/TomRay77") for topic in range(10, 20))
    return names


@pytest.mark.parametrize(
    ("topic", "text", "hidden"),
    [
        (9, "Kernel panic: the kernel fails", "Kernel panic: the kernel fails"),
        (9, "ask @kernel.", "ask @P1."),
        (1, "Thanks Kernel, the kernel runs", "Thanks P1, the kernel runs"),
        (9, "JO RAY wrote jo_ray's patch", "P2 wrote P2's patch"),
        (1, "Kernel builds fail", "Kernel builds fail"),
        (9, "I don't know map.don, Don", "I don't know map.don, P4"),
        (2, "Thanks Ray", "Thanks P2"),
        (3, "Thanks Ray", "Thanks P3"),
        (9, "Thanks Ray", "Thanks someone"),
        (9, "an array of rays", "an array of rays"),
        (9, "code.example/tomray77/x", "code.example/P3/x"),
        (9, "@torch.no_grad() and lodash@4.17.21", "@torch.no_grad() and lodash@4.17.21"),
        (9, r"C:\Users\stranger\a.py, /u/stranger", r"C:\Users\someone\a.py, /u/someone"),
        (9, '[quote="jo.ray, post:2"]', '[quote="P2, post:2"]'),
        (9, "谢谢林美玲的帮助", "谢谢P4的帮助"),
    ],
)
def test_names_go_and_ordinary_words_stay(names, topic, text, hidden):
    assert names.hide(text, topic) == hidden
