import json
from datetime import UTC, datetime

import pyarrow as pa
import pytest
from neo4j import ManagedTransaction, Session
from neo4j.exceptions import ClientError, TransientError

from graphkit.backends import neo4j
from graphkit.backends.neo4j import changes, limits, statements, transactions
from graphkit.exceptions import Neo4jFailed
from graphkit.model import schema
from graphkit.model.frames import arrow_schema
from tests.backends.neo4j.pushes import content, fresh
from tests.backends.neo4j.support import counts, failure, networkx_counts, rows, snapshot, write
from tests.model.test_formats import released
from tests.support import build, post, topic, update

pytestmark = pytest.mark.usefixtures("empty")

FAN = topic(
    1, "Fan is loud", post("ada", "It whirs."), post("bo", "Clean it.", accepted_answer=True), views=5
)
DRIVER = topic(2, "Driver fails", post("cy", "RuntimeError: no driver found"), post("bo", "Ask @ada."))


@pytest.fixture
def both(tmp_path):
    return build(tmp_path / "both", FAN, DRIVER)


@pytest.fixture
def fan(tmp_path):
    return build(tmp_path / "fan", FAN)


def before_batch(monkeypatch, name, action):
    """Call `action` once, in the middle of a push: just before the first batch of this table."""
    real, pending = statements.columns, [action]

    def columns(table, *rest):
        if table.name == name and pending:
            pending.pop()()
        return real(table, *rest)

    monkeypatch.setattr(statements, "columns", columns)


def test_every_row_and_property_arrives(sample):
    neo4j.push(sample)
    for name, table in schema.TABLES.items():
        pattern = f"(x:{name})" if name in schema.LABELS else f"(source)-[x:{name}]->(target)"
        ends = "" if name in schema.LABELS else ", source: source.id, target: target.id"
        stored = [row["x"] for row in rows(f"MATCH {pattern} RETURN x {{.*{ends}}} AS x")]
        stored = [{column.name: row.get(column.name) for column in table.columns} for row in stored]
        built = sample.tables.arrow(name).to_pylist()
        assert len(stored) == len(built), name
        assert all(row in stored for row in built), name


def test_times_are_native(fan):
    neo4j.push(fan)
    found = rows(
        "MATCH (t:Topic) WHERE t.created_at = datetime('2024-01-02T00:00Z') RETURN t.created_at AS at"
    )
    assert found == [{"at": datetime(2024, 1, 2, tzinfo=UTC)}]


def test_awkward_text_comes_back_unchanged(tmp_path, cli):
    titles = [
        'it\'s "quoted"',
        "`back` \\ slash",
        "$build ${x} {id}",
        "🔥 显存 é",
        "'}) DETACH DELETE n //",
        "\\u0027",
    ]
    neo4j.push(build(tmp_path, *(topic(n, title, post("ada", "Hm.")) for n, title in enumerate(titles, 1))))
    printed = cli("query", "MATCH (t:Topic) RETURN t.title AS title ORDER BY t.id", "--format", "json").stdout
    assert [row["title"] for row in json.loads(printed)] == titles


def test_a_post_larger_than_a_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(transactions, "BATCH_BYTES", 10_000)
    log = "y" * 40_000
    neo4j.push(
        build(tmp_path, topic(1, "Long", post("ada", f"<pre><code>{log}</code></pre>"), post("bo", "Hm.")))
    )
    assert rows("MATCH (p:Post) WHERE p.code = $log RETURN p.username AS by", log=log) == [{"by": "ada"}]
    assert counts()["Post"] == 2


def test_a_batch_is_halved_until_it_fits(monkeypatch):
    monkeypatch.setattr(transactions, "BATCH_BYTES", 100)
    batch = pa.record_batch({"text": ["a", "b", "c" * 500, "d"]})
    assert [hashes for _, hashes in changes._halved_to_fit(batch, [1, 2, 3, 4])] == [[1, 2], [3], [4]]


def test_pushing_twice_changes_nothing(sample):
    neo4j.push(sample)
    first = snapshot()
    again = neo4j.push(sample)
    assert (again.written, again.removed, again.warnings) == (0, 0, [])
    assert snapshot() == first


def test_a_rebuilt_graph_removes_what_is_gone(both, tmp_path, monkeypatch):
    monkeypatch.setattr(transactions, "BATCH_ROWS", 1)
    neo4j.push(both)
    rebuilt = build(tmp_path, topic(1, "Fan is noisy", post("ada", "It whirs."), post("bo", "Hm?")))
    removed = neo4j.push(rebuilt).removed
    assert counts() == networkx_counts(rebuilt)
    assert removed == sum(networkx_counts(both).values()) - sum(counts().values())
    assert rows("MATCH (t:Topic) RETURN t.title AS title, t.views AS views") == [
        {"title": "Fan is noisy", "views": None}
    ]


def test_a_push_mends_damage(both):
    neo4j.push(both)
    write("MATCH (u:User {username: 'bo'}) DETACH DELETE u")
    neo4j.push(both)
    assert counts() == networkx_counts(both)


def test_only_what_changed_is_written(both, cli):
    neo4j.push(both)
    later = update(both, FAN | {"views": 6})
    assert "1 of them were new or had changed." in cli("neo4j", "push", "--graph", later.path).stdout
    assert content() == fresh(later)


def test_full_undoes_edits_by_hand(both, cli):
    expected = fresh(both)
    write("MATCH (t:Topic {id: 1}) SET t.title = 'Fan is mute', t.error_id = 'x' REMOVE t.views")
    write("MATCH (:Post {topic_id: 1})-[r:REPLY_TO]->() SET r.basis = 'guess'")
    write("""MATCH (p:Post {topic_id: 1, post_number: 1})-[r:IN_TOPIC]->(), (t:Topic {id: 2})
        CREATE (p)-[moved:IN_TOPIC]->(t) SET moved = properties(r) DELETE r""")
    assert cli("neo4j", "push", "--graph", both.path, "--full").exit_code == 0
    assert content() == expected


def test_a_copy_of_a_relationship_is_removed(both):
    expected = fresh(both)
    write("MATCH (a)-[r:POSTED]->(b) CREATE (a)-[copy:POSTED]->(b) SET copy = properties(r)")
    neo4j.push(both)
    assert content() == expected


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("title", [None, "", "a", "A", "a\0b", "a\0c"]),
        ("views", [None, 0, 1, -1]),
        ("closed", [None, False, True]),
        ("hours_to_fix", [None, 0.0, 1e-12]),
        ("versions", [None, [], [""], ["a", "b"], ["a, b"], ["b", "a"]]),
        ("created_at", [None, 0, 1]),
    ],
)
def test_rows_that_differ_in_one_value_differ_in_their_hashes(column, values):
    columns = arrow_schema(schema.TOPIC)
    batch = pa.RecordBatch.from_pylist([{"id": 1, column: value} for value in values], columns)
    hashes = changes._hashes(schema.TOPIC, batch)
    assert len(set(hashes)) == len(values)
    assert changes._hashes(schema.TOPIC, batch[1:]).tolist() == hashes[1:].tolist()


def test_filters_push_a_part(sample, cli):
    neo4j.push(sample)
    result = cli("neo4j", "push", "--graph", sample.path, "--error", "out of memory")
    assert counts() == networkx_counts(sample.where(error="out of memory"))
    assert "Removed" in result.stdout
    assert "a filtered part of" in cli("neo4j", "status", "--graph", sample.path).stdout
    assert "a filtered part of" in cli("query", "top-resolvers", "--graph", sample.path).stderr
    part = content()
    assert neo4j.push(sample, error="out of memory").written == 0
    assert "No topic passes" in failure(cli("neo4j", "push", "--graph", sample.path, "--since", "2090"))
    assert content() == part == fresh(sample.where(error="out of memory"))


class NoRoom(ClientError):
    code = "Neo.ClientError.Transaction.TransactionHookFailed"
    message = None


@pytest.mark.parametrize(("things", "pattern"), [("nodes", "()"), ("relationships", "()-->()")])
def test_a_servers_limit_is_named_with_a_remedy_that_works(tmp_path, cli, monkeypatch, things, pattern):
    """The real server is made to refuse what Aura's free tier refuses, in its words."""
    threads = [topic(n, f"T{n}", post(f"u{n}", "Hm."), post("bo", "Ah."), day=400 * n) for n in range(1, 6)]
    graph = build(tmp_path, *threads)
    limit, real = limits.size(graph.where(since="2027").tables, things) + 1, Session.execute_write

    def execute_write(session, work, *arguments):
        def limited(transaction):
            result = work(transaction, *arguments)
            if not arguments and transaction.run(f"RETURN COUNT {{ {pattern} }}").value()[0] > limit:
                error = NoRoom()
                error.message = (
                    f"You have exceeded the logical size limit of {limit} {things} in your database (attempt "
                    f"to add 5 {things} would reach {limit + 1} {things}). "
                    "Please consider upgrading to the next tier."
                )
                raise error
            return result

        return real(session, limited)

    monkeypatch.setattr(Session, "execute_write", execute_write)
    line = failure(cli("neo4j", "push", "--graph", graph.path))
    assert f"allows {limit} {things}, and this graph has {limits.size(graph.tables, things)}." in line
    assert "--since 2027 fits" in line
    assert cli("neo4j", "push", "--graph", graph.path, "--since", "2027").exit_code == 0
    assert counts() == networkx_counts(graph.where(since="2027"))


def test_an_interrupted_push_is_reported_and_mended(both, fan, cli, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    def contents():
        return json.loads(cli("neo4j", "status", "--graph", both.path, "--format", "json").stdout)["contents"]

    assert contents() == "nothing"
    neo4j.push(fan)
    assert contents() == "other_build"
    before_batch(monkeypatch, "REPLY_TO", interrupt)
    with pytest.raises(KeyboardInterrupt):
        neo4j.push(both)
    assert contents() == "unfinished"
    assert "interrupted" in cli("query", "top-resolvers").stderr

    assert cli("neo4j", "push", "--graph", both.path).exit_code == 0
    assert contents() == "this_build"
    assert counts() == networkx_counts(both)


def test_a_folder_of_format_1_is_pushed_with_its_caveat(cli, tmp_path):
    graph = released(1, tmp_path / "old")
    assert "An older graphkit built this graph" in cli("neo4j", "push", "--graph", graph.path).stderr
    assert counts() == networkx_counts(graph)
    empty = {name for name in neo4j.queries() if not rows(name)}
    assert empty == {"chain-patterns", "families", "fixes", "solved-elsewhere"}


def test_a_transient_failure_is_retried(both, monkeypatch):
    real, failures = ManagedTransaction.run, [TransientError("deadlock")]

    def run(transaction, statement, *arguments, **options):
        result = real(transaction, statement, *arguments, **options)
        if "new:POSTED" in statement and failures:
            raise failures.pop()
        return result

    monkeypatch.setattr(ManagedTransaction, "run", run)
    neo4j.push(both)
    assert not failures
    assert counts() == networkx_counts(both)


def test_of_two_pushes_at_once_the_later_wins(both, fan, monkeypatch):
    before_batch(monkeypatch, "POSTED", lambda: neo4j.push(fan))
    with pytest.raises(Neo4jFailed, match="Another push"):
        neo4j.push(both)
    assert counts() == networkx_counts(fan)


def test_what_others_wrote_is_left_alone(both, fan, tmp_path):
    write(
        "CREATE (:Topic {id: 1, mine: 1})<-[:IN_TOPIC {mine: 1}]-(:Post {mine: 1}), (:Topic {id: 1, mine: 1})"
    )
    neo4j.push(both)
    write("""MATCH (ada:User {username: 'ada'})<-[:HELPED]-(bo:User)
        CREATE (bo)-[:HELPED {mine: 1}]->(ada), (:User {id: ada.id, mine: 1})-[:KNOWS {mine: 1}]->(ada)
        SET ada.team = 'blue'""")
    mine = snapshot("x.mine = 1")
    assert len(mine) == 7
    neo4j.push(fan)
    assert snapshot("x.mine = 1") == mine
    assert rows("MATCH (u:User {username: 'ada'}) RETURN u.team AS team") == [{"team": "blue"}]
    neo4j.push(build(tmp_path, DRIVER, base_url="https://other.example"), replace=True)
    assert snapshot("x.mine = 1") == mine
    assert rows("MATCH ()-[:KNOWS]->(n) RETURN labels(n) AS labels") == [{"labels": ["GraphkitGone"]}]


def test_a_gone_node_stays_while_anothers_relationship_needs_it(both, fan):
    noted = "MATCH (:Note)-->(n) RETURN labels(n) AS labels, n.id AS id, n.title AS title"
    neo4j.push(both)
    write("MATCH (t:Topic {id: 2}) CREATE (:Note)-[:ABOUT]->(t)")
    assert neo4j.push(fan).kept == 1
    assert rows(noted) == [{"labels": ["GraphkitGone"], "id": 2, "title": None}]
    assert neo4j.push(both).kept == 0
    assert rows(noted) == [{"labels": ["Topic"], "id": 2, "title": "Driver fails"}]
    neo4j.push(fan)
    write("MATCH (n:Note) DETACH DELETE n")
    neo4j.push(fan)
    assert counts() == networkx_counts(fan)


@pytest.mark.parametrize(
    ("first_url", "second_url", "second"),
    [
        ("https://one.example", "https://two.example", FAN),
        (None, None, topic(1, "Sourdough", post("di", "Flat."), day=90)),
        ("https://one.example", None, DRIVER),
    ],
    ids=["addresses differ", "one id is two topics", "nothing in common"],
)
def test_another_forum_is_refused_unless_it_replaces(tmp_path, cli, first_url, second_url, second):
    neo4j.push(build(tmp_path / "first", FAN, base_url=first_url))
    before, other = snapshot(), build(tmp_path / "second", second, base_url=second_url)
    assert "holds another forum" in failure(cli("neo4j", "push", "--graph", other.path))
    assert snapshot() == before
    assert cli("neo4j", "push", "--graph", other.path, "--replace").exit_code == 0
    assert counts() == networkx_counts(other)


@pytest.mark.parametrize(
    ("first_url", "second_url", "second"),
    [(None, "https://one.example", FAN), ("http://www.one.example", "https://one.example", DRIVER)],
    ids=["address added", "other topics"],
)
def test_the_same_forum_is_recognised(tmp_path, first_url, second_url, second):
    neo4j.push(build(tmp_path / "first", FAN, base_url=first_url))
    later = build(tmp_path / "second", second, base_url=second_url)
    neo4j.push(later)
    assert counts() == networkx_counts(later)
