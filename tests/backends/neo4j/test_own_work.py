"""What people add to the database survives a push."""

import itertools

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from graphkit import Graph
from graphkit.backends import neo4j
from graphkit.backends.neo4j.following import successors
from graphkit.backends.neo4j.transactions import Transactions
from graphkit.model import schema
from graphkit.model.frames import arrow_schema
from graphkit.model.tables import Computed
from tests.backends.neo4j.pushes import content, fresh, push_as_released
from tests.backends.neo4j.support import counts, networkx_counts, rows, wipe, write
from tests.support import build, post, topic

pytestmark = pytest.mark.usefixtures("empty")

FAN = topic(1, "Fan is loud", post("ada", "It whirs."), post("bo", "Clean it.", accepted_answer=True))
DRIVER = topic(2, "Driver fails", post("cy", "RuntimeError: no driver found"), post("bo", "Ask @ada."))
GROUPS = {"Cluster": "IN_CLUSTER", "Family": "IN_FAMILY", "Fix": "GIVES"}
ON = """MATCH (n {mine: 1}) RETURN n.id AS id, labels(n) AS labels, COUNT { (:Note)-->(n) } AS notes,
    COLLECT { MATCH (m)-[:IN_CLUSTER|IN_FAMILY|GIVES]->(n) RETURN m.id ORDER BY m.id } AS members"""


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    return build(tmp_path_factory.mktemp("both"), FAN, DRIVER)


@pytest.fixture(scope="module")
def fan(tmp_path_factory):
    return build(tmp_path_factory.mktemp("fan"), FAN)


@pytest.fixture(scope="module")
def six(tmp_path_factory):
    threads = (topic(n, f"T{n}", post("ada", "Hm.", id=n)) for n in range(1, 7))
    return build(tmp_path_factory.mktemp("six"), *threads)


def grouped(graph, label, groups):
    """The graph with these groups of topics or posts, by their ids, in place of its own."""
    nodes = [{"id": key} for key in groups]
    edges = [{"source": member, "target": key} for key, members in groups.items() for member in members]
    made = {
        name: Computed.of(pa.Table.from_pylist(some, arrow_schema(schema.TABLES[name])))
        for name, some in {label: nodes, GROUPS[label]: edges}.items()
    }
    return Graph(graph.tables.replace(**made))


def annotate(pattern):
    write(f"MATCH (n{pattern}) SET n:Mine, n.mine = 1 CREATE (:Note)-[:ABOUT]->(n)")


def annotated():
    (found,) = rows(ON)
    assert "Mine" in found["labels"]
    assert found["notes"] == 1
    (label,) = set(found["labels"]) - {"Mine"}
    return label, found["id"], found["members"]


@pytest.mark.parametrize("label", GROUPS)
def test_work_follows_a_group_to_its_new_id(six, label):
    before = grouped(six, label, {1: [1, 2, 3], 2: [4, 5]})
    after = grouped(six, label, {1: [4, 5, 6], 2: [1, 2]})
    expected = fresh(after)
    fresh(before)
    annotate(f":{label} {{id: 1}}")
    assert neo4j.push(after).warnings == [f"Your work followed its {label} to a new id: 1 is now 2."]
    assert annotated() == (label, 2, [1, 2])
    write("MATCH (note:Note)-->(n) REMOVE n:Mine, n.mine DETACH DELETE note")
    assert content() == expected


@pytest.mark.parametrize("label", GROUPS)
def test_work_on_a_group_that_split_is_set_aside_until_it_forms_again(six, label):
    neo4j.push(grouped(six, label, {1: [1, 2, 3]}))
    annotate(f":{label}")
    split = grouped(six, label, {1: [1, 4], 2: [2, 5], 3: [3, 6]})
    pushed = neo4j.push(split)
    assert pushed.kept == 1
    assert pushed.warnings == [
        f"Your work was set aside, since its {label} has no successor in this graph: {label} 1."
    ]
    assert rows("MATCH (n:Mine) RETURN n.graphkit_members AS was") == [{"was": [1, 2, 3]}]
    neo4j.push(split)
    assert annotated() == ("GraphkitGone", 1, [])
    assert neo4j.push(grouped(six, label, {1: [4, 5, 6], 2: [1, 2, 3]})).kept == 0
    assert annotated() == (label, 2, [1, 2, 3])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({"a": [1, 2]}, {7: [1, 2, 3, 4, 5]}, {"a": 7}),
        ({"a": [1, 2], "b": [3, 4, 5]}, {7: [1, 2, 3, 4, 5]}, {"b": 7}),
        ({"a": [1, 2], "b": [3, 4], "c": [5, 6]}, {7: [1, 2, 3, 4, 5, 6]}, {}),
        ({"a": [1, 2, 3, 4]}, {7: [1, 2], 8: [3, 4]}, {}),
        ({"a": [1, 2, 3, 4]}, {1: [1, 2], 3: [3, 4]}, {"a": 1}),
        ({"a": []}, {1: [1]}, {}),
    ],
    ids=["grows", "swallows another", "three merge", "halves", "one half keeps the id", "nothing left"],
)
def test_which_group_carries_on(old, new, expected):
    assert successors(old, new, {"a": 1}) == expected


def test_work_outlasts_a_push_of_a_part(sample):
    neo4j.push(sample)
    part = sample.where(cluster=1)
    annotate(":Cluster {id: 2}")
    before = annotated()
    assert neo4j.push(part).kept == 1
    assert neo4j.push(sample).kept == 0
    assert annotated() == before


def test_work_follows_a_person_and_a_post_that_get_their_real_ids(tmp_path):
    def thread(**ids):
        return topic(1, "Fan", post("Ada", "It whirs.", **ids))

    neo4j.push(build(tmp_path / "a", thread(id=None, user_id=None)))
    write("MATCH (n:User|Post) SET n.mine = 1")
    assert neo4j.push(build(tmp_path / "b", thread(id=9, user_id=5))).kept == 0
    assert rows("MATCH (u:User {mine: 1})-->(p:Post {mine: 1}) RETURN u.id AS u, p.id AS p") == [
        {"u": "5", "p": 9}
    ]
    assert neo4j.push(build(tmp_path / "c", thread(id=10, user_id=6))).kept == 2  # Others, by the same names.


def test_work_follows_an_error_whose_id_changed(both):
    errors, reports = both.tables.arrow("Error"), both.tables.arrow("REPORTS")
    earlier = both.tables.replace(
        Error=Computed.of(errors.set_column(0, "id", pc.utf8_reverse(errors["id"]))),
        REPORTS=Computed.of(reports.set_column(1, "target", pc.utf8_reverse(reports["target"]))),
    )
    neo4j.push(Graph(earlier))
    annotate(":Error")
    neo4j.push(both)
    assert annotated() == ("Error", errors["id"][0].as_py(), [])


def test_what_left_keeps_peoples_work_and_nothing_of_the_forum(both, fan, cli):
    neo4j.push(both)
    write("""MATCH (t:Topic {id: 2})<--(p:Post {post_number: 1})-[r:REPORTS]->()
        SET t.kind = 'bug', p:Coded, r.checked = true""")
    before = content()
    said = cli("neo4j", "push", "--graph", fan.path).stderr
    assert "Kept 3 nodes that left the graph" in said
    assert "Kept 1 relationship that left the graph" in said
    assert "driver" not in str(content()).lower()
    kept = {"GraphkitGone": 2, "GraphkitGone:Coded": 1, "GRAPHKIT_GONE": 1}
    assert {key.replace("Coded:GraphkitGone", "GraphkitGone:Coded"): n for key, n in counts().items()} == (
        networkx_counts(fan) | kept
    )
    assert rows("MATCH (n:GraphkitGone) RETURN n.kind AS kind, n.graphkit_kind AS was ORDER BY was") == [
        {"kind": "Error", "was": "Error"},
        {"kind": "Post", "was": "Post"},
        {"kind": "bug", "was": "Topic"},
    ]
    pushed = neo4j.push(both)
    assert (pushed.kept, pushed.kept_relationships) == (0, 0)
    assert content() == before


def test_what_was_kept_goes_once_the_work_is_removed(both, fan):
    neo4j.push(both)
    write("MATCH (t:Topic {id: 2})<-[r:IN_TOPIC]-() SET t.mine = 1, r.mine = 1")
    neo4j.push(fan)
    write("MATCH (t {mine: 1})<-[r]-() REMOVE t.mine, r.mine")
    neo4j.push(fan)
    assert content() == fresh(fan)


def test_a_name_given_to_what_is_gone_is_not_overwritten_when_it_returns(both, fan):
    neo4j.push(both)
    write("MATCH (t:Topic {id: 2})<--()-[r:REPLY_TO]->() SET t.kind = 'Topic', r.mine = 1")
    neo4j.push(fan)
    write("MATCH (t {kind: 'Topic'}), ()-[r:GRAPHKIT_GONE]->() SET t.title = 'Mine', r.basis = 'hunch'")
    assert len(neo4j.push(both).warnings) == 2
    assert rows("""MATCH (t:Topic {id: 2}), ()-[r:REPLY_TO {mine: 1}]->()
        RETURN [t.title, t.own_title, t.kind, r.own_basis] AS all""") == [
        {"all": ["Driver fails", "Mine", "Topic", "hunch"]}
    ]


def test_a_label_that_graphkit_uses_is_renamed(both):
    neo4j.push(both)
    write("MATCH (p:Post {topic_id: 1, post_number: 2}) SET p:Fix")
    assert neo4j.push(both).warnings == [
        "Your label `Fix` on 1 Post node is now `OwnFix`, because graphkit uses that name."
    ]
    assert rows("MATCH (p:Post:OwnFix) RETURN p.text AS text") == [{"text": "Clean it."}]
    assert not rows("MATCH (n:Fix) RETURN n")


@pytest.mark.parametrize(("version", "names"), [(1, ["outcome", "system"]), (2, ["system"])])
def test_a_released_push_is_taken_over_in_place(both, cli, version, names):
    expected = fresh(both)
    wipe()
    push_as_released(both, version)
    assert ("An older graphkit" in cli("neo4j", "status", "--graph", both.path).stdout) == (version == 1)
    write("MATCH (t:Topic {id: 1}) SET " + ", ".join(f"t.{name} = 'mine'" for name in names))
    write("""CREATE (:GraphkitGone {kind: 'Cluster', id: 1, graphkit_id: 1, graphkit_build: 'ab'})
        <-[:ABOUT]-(:Note)""")
    pushed = neo4j.push(both)
    assert pushed.warnings == [
        f"Your property `{name}` on 1 Topic node is now `own_{name}`, because graphkit uses that name."
        for name in names
    ]
    assert pushed.kept == 1
    for name in names:
        assert rows(f"MATCH (t:Topic {{own_{name}: 'mine'}}) RETURN t.id AS id") == [{"id": 1}]
        write(f"MATCH (t:Topic) REMOVE t.own_{name}")
    write("MATCH (n:Note) DETACH DELETE n")
    assert neo4j.push(both).written == 0
    assert content() == expected


def test_a_push_that_is_killed_again_and_again_loses_nothing(six, monkeypatch):
    """Every push dies after its first transaction that changes something, until one has nothing to do."""
    before = grouped(six, "Cluster", {1: [1, 2, 3], 2: [4, 5], 3: [6]})
    after = grouped(six.where(until="2024-01-06"), "Cluster", {1: [3, 4, 5], 2: [1, 2]})

    def start():
        wipe()
        push_as_released(before, 2)
        annotate(":Cluster {id: 1}")
        write("""MATCH (t:Topic)-[r:IN_CLUSTER]->(c) SET t.system = 'mine', r.seen = t.id, c.was = c.id""")

    start()
    neo4j.push(after)
    assert annotated() == ("Cluster", 2, [1, 2])
    expected, real, states = content(), Transactions.write, []

    def write_and_die(database, *statements, **parameters):
        count = real(database, *statements, **parameters)
        state = database.read("""RETURN COLLECT { MATCH (x) WHERE NOT x:GraphkitPush RETURN properties(x) }
            + COLLECT { MATCH ()-[x]->() RETURN properties(x) }""")
        if state not in states:
            states.append(state)
            raise KeyboardInterrupt
        return count

    start()
    monkeypatch.setattr(Transactions, "write", write_and_die)
    for kills in itertools.count():
        try:
            neo4j.push(after)
            break
        except KeyboardInterrupt:
            assert kills < 60
    assert kills > 10
    assert content() == expected
