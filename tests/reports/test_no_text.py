"""`--no-text`, on a fictional forum in which every word that anybody wrote holds `zq`."""

import dataclasses
import re

import pyarrow as pa
import pytest

from graphkit import GraphkitError
from graphkit.model import schema
from graphkit.model.tables import Computed
from graphkit.reports.anonymize import without_text
from tests.reports.test_anonymize import everything_in
from tests.support import build, post, topic

QUESTION = "<p>zqtraining zqstops</p><pre><code>ZqloadError: zqtable zqhas zqlost zqits zqrows</code></pre>"
FIX = (
    '<aside class="quote" data-username="zqasker1" data-post="1" data-topic="1"><blockquote>zqtraining'
    '</blockquote></aside><p>Install <a href="https://zqhost.example/zqpath">zqthis</a>, '
    '<a class="mention" href="/u/zqfriend">@zqfriend</a>: <a href="/t/zqslug/99">zqthere</a>'
    '<img src="/uploads/zq.png" alt="zqpicture"></p><pre><code>pip install zqpackage</code></pre>'
)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    about = {"tags": ["zqtag"], "category_name": "Zqcategory", "slug": "zqslug"}
    topics = [
        topic(
            number,
            "Zqtraining zqloses zqrows",
            post(f"zqasker{number}", QUESTION),
            post("zqhelper", FIX, accepted_answer=True, name="Zqreal Zqname"),
            post("zqbot", "zqclosed", user_id=-2),
            **about,
        )
        for number in (1, 2, 3)
    ]
    return build(tmp_path_factory.mktemp("zq"), *topics, base_url="https://zqforum.example")


def traces(graph, path):
    text = f"{path.name} {everything_in(path)}"
    text = re.sub(r"'sha256-[^']*'|<script(?![^>]*application/json).*?</script>", "", text, flags=re.DOTALL)
    return set(re.findall("|".join([r"(?i)zq\w*", *graph.table("Error")["id"]]), text))


@pytest.mark.parametrize(
    "options",
    [
        *({"kind": kind} for kind in ("html", "graphml", "gexf", "csv")),
        {"error": "zqtable", "tag": "zqtag", "match": "zqstops", "user": "zqhelper"},
        {"user": "zqhelper", "category": "Zqcategory"},
    ],
    ids=str,
)
def test_no_word_of_the_forum_is_left(graph, tmp_path, options):
    assert all(graph.tables.count(label) for label in schema.LABELS.keys() - {"Cluster"})
    assert len(traces(graph, graph.export(tmp_path, **options))) > 10
    assert traces(graph, graph.export(tmp_path, **options, no_text=True)) == set()


def test_a_page_can_be_asked_for_by_its_new_id(graph, cli):
    result = cli("export", "--graph", graph.path, "--no-text", "--error", "error-1")
    assert result.stdout.strip().endswith("error-error-1.html")


def test_known_issues_are_refused(graph, tmp_path):
    with pytest.raises(GraphkitError, match="made of quotes"):
        graph.export(tmp_path, "markdown", no_text=True)


def test_structure_and_figures_stay(sample):
    tables = without_text(sample.tables)
    assert {name: tables.count(name) for name in schema.TABLES} == sample.tables.manifest.counts
    for name, relationship in schema.RELATIONSHIPS.items():
        for end, label in (("source", relationship.source), ("target", relationship.target)):
            assert tables.frame(name)[end].isin(tables.frame(label.name)["id"]).all()
    columns = ["id", "outcome", "fix_kind", "hours_to_fix", "created_at", "family_id"]
    assert tables.arrow("Topic", columns) == sample.tables.arrow("Topic", columns)
    assert tables.frame("Topic")["error_id"].dropna().isin(tables.frame("Error")["id"]).all()


def test_a_text_property_that_is_added_later_is_left_out(graph, monkeypatch):
    added = schema.Property("status", "string", "As free text, under a name that is safe on a topic.")
    wider = dataclasses.replace(schema.TAG, properties=(*schema.TAG.properties, added))
    monkeypatch.setitem(schema.TABLES, "Tag", wider)
    tags = graph.tables.arrow("Tag").append_column("status", pa.array(["zqnew"]))
    assert without_text(graph.tables.replace(Tag=Computed.of(tags))).frame("Tag")["status"].isna().all()
