"""The shipped queries, on the sample."""

import json
import re

import networkx as nx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from graphkit.backends import neo4j
from graphkit.backends.neo4j import library, statements
from graphkit.model import schema
from graphkit.text.safe import printable
from tests.backends.neo4j.support import failure, rows
from tests.support import ROOT

QUERIES = neo4j.queries()


def ids(path, kind):
    return [part["id"] for part in path if part["kind"] == kind]


@pytest.mark.parametrize("name", QUERIES)
def test_it_returns_rows_as_pasted_and_with_parameters(pushed, name):
    query = QUERIES[name]
    assert query.text.startswith("// ")
    assert "?" in query.answers
    assert set(re.findall(r"\$(\w+)", query.text)) == set(query.defaults)
    pasted = rows(query.text)
    assert pasted
    assert len(rows(name, **query.defaults)) == len(pasted)
    if "limit" in query.defaults:
        assert len(rows(name, limit=1)) == 1


def test_the_library_names_only_what_the_schema_has():
    known = {column.name for table in schema.TABLES.values() for column in table.properties}
    known |= set(statements.BOOKKEEPING)
    style = (library.FOLDER / "graphkit.grass").read_text()
    assert set(re.findall(r"node\.(\w+)", style)) == set(schema.LABELS)
    assert set(re.findall(r'"\{(\w+)\}"', style)) <= known
    for query in QUERIES.values():
        code = re.sub(r"//.*|(db|gds|network|each|now|since|created_at)\.[\w.]+|best\.\w+", "", query.text)
        assert set(re.findall(r"[a-z\]]\.([a-z_]+)", code)) <= known, query.name
        assert set(re.findall(r"[:|]([A-Z]\w+)", code)) <= set(schema.TABLES), query.name


def test_the_guide_lists_every_query_with_its_parameters():
    guide = (ROOT / "docs" / "neo4j.md").read_text()
    for name, query in QUERIES.items():
        parameters = ", ".join(f"`{parameter}`" for parameter in query.defaults if parameter != "limit")
        command = f"`{query.command}`" if query.command else ""
        assert f"| `{name}` | {query.answers} | {parameters} | {command} |" in guide


def test_the_guides_own_cypher_returns_rows(pushed):
    statements = re.findall(r"```cypher\n(.*?)```", (ROOT / "docs" / "neo4j.md").read_text(), re.DOTALL)
    assert statements
    assert all(map(rows, statements))


def test_a_thread_and_its_solution_chain(pushed):
    chain = pushed.chains(to_solution=True).iloc[-1]
    topic = int(chain["topic_id"])
    drawn = [
        [p["post_number"] for p in row["chain"] if p["kind"] == "Post"]
        for row in rows("solution-chain", topic=topic)
    ]
    assert chain["post_numbers"][::-1] in drawn
    assert len(rows("thread-tree", topic=topic)) == len(pushed.thread(topic))


def test_the_shortest_path_is_as_short_as_networkx_finds(pushed):
    kinds = {"SIMILAR_TO", "REFERENCES", "QUOTES", "LINKS_TO", "REPORTS", "IN_TOPIC"}
    network = nx.Graph((a, b) for a, b, kind in pushed.to_networkx().edges(keys=True) if kind in kinds)
    start = int(pushed.table("Topic").query("in_dump")["id"].min())
    distances = nx.single_source_shortest_path_length(network, f"Topic:{start}")
    farthest = max((node for node in distances if node.startswith("Topic:")), key=distances.get)
    end = int(farthest.removeprefix("Topic:"))
    (found,) = rows("shortest-path", **{"from": start, "to": end})
    assert found["steps"] == distances[farthest] > 1
    assert (found["path"][0]["id"], found["path"][-1]["id"]) == (start, end)


def test_errors_together_counts_shared_topics(pushed):
    errors = pushed.errors()
    topics = dict(zip(errors["signature"], map(set, errors["topic_ids"]), strict=True))
    for row in rows("errors-together"):
        assert row["topics"] == len(topics[row["error"]] & topics[row["other_error"]])


def test_search_takes_an_error_as_pasted(pushed):
    found = rows("search", text='RuntimeError: CUDA out of memory. "Tried (GPU 0; [x] a/b \\ AND', limit=3)
    assert {row["topic_id"] for row in found} <= set(pushed.topics(match="CUDA out of memory")["topic_id"])
    assert len(found) == 3
    assert rows("search", text="?!") == []


def test_the_command_lists_and_shows_queries_without_a_server(cli):
    listed = json.loads(cli("query", "--format", "json", "--home", "none").stdout)
    assert [row["name"] for row in listed] == list(QUERIES)
    assert cli("query", "top_resolvers", "--show").stdout == QUERIES["top-resolvers"].text


def test_show_prints_the_values_that_were_given(pushed, cli):
    line = "TypeError: can't convert CUDA tensor to numpy"
    shown = cli("query", "error-fixes", "--show", "--param", f"error={line}", "--limit", 1, "--home", "none")
    assert library.Query("shown", shown.stdout).defaults == {"error": line, "limit": 1}
    assert rows(shown.stdout) == rows("error-fixes", error=line, limit=1) != []
    assert library.ONLY_RESULTS in shown.stderr
    own = cli("query", "RETURN '$n' AS text, $n AS n // $n", "--show", "--param", 'n={"a": [1.5, null]}')
    assert rows(own.stdout) == [{"text": "$n", "n": {"a": [1.5, None]}}]


@given(st.text())
@example('can\'t open "C:\\users\\new\\u0041" */ // $text\n\t\x1b[0m\u202e\\')
def test_any_text_can_be_shown_and_pasted(server, text):
    shown = library.Query("echo", "RETURN '' /* $text */ AS text").filled({"text": text})
    assert printable(shown) == shown
    assert rows(shown) == [{"text": text}] == [library.Query("shown", shown).defaults]


def test_a_table_says_where_the_query_stopped(pushed, cli):
    assert "stops at 20 rows; --limit 0 prints all" in cli("query", "longest-chains").stderr
    assert "stops at" not in cli("query", "chain-patterns").stderr


def test_limit_overrides_the_querys_own(pushed, cli):
    printed = json.loads(cli("query", "longest-chains", "--limit", 0, "--format", "json").stdout)
    assert len(printed) == len(pushed.chains()) > QUERIES["longest-chains"].defaults["limit"]


def test_parameters_are_typed_and_never_spliced(pushed, cli):
    typed = ["--param", "n=3", "--param", "text=a=b' //", "--param", "list=[1, 2]"]
    printed = cli(
        "query", "RETURN $n + 1 AS n, $text AS text, $list AS list", *typed, "--format", "json"
    ).stdout
    assert json.loads(printed) == [{"n": 4, "text": "a=b' //", "list": [1, 2]}]
    assert (
        cli("query", "who-helps-whom", "--param", "user=' OR true OR '", "--format", "json").stdout == "[]\n"
    )


def test_nodes_and_paths_print_in_every_format(pushed, cli):
    helper = rows("who-helps-whom", limit=1)[0]["path"]
    assert [part["kind"] for part in helper] == ["User", "HELPED", "User"]
    assert (helper[1]["source"], helper[1]["target"]) == tuple(ids(helper, "User"))
    assert "graphkit_" not in cli("query", "who-helps-whom", "--format", "json").stdout
    line = f"(User {helper[0]['username']})-[:HELPED]->(User {helper[2]['username']})"
    assert line in cli("query", "who-helps-whom", "--format", "csv").stdout
    assert line in cli("query", QUERIES["who-helps-whom"].text).stdout


def test_a_drawings_table_has_its_paths_only_if_nothing_else_tells_them(pushed, cli):
    table, tie = cli("query", "who-helps-whom").stdout, rows("who-helps-whom")[0]
    assert re.search(rf"{tie['path'][0]['username']} +{tie['path'][2]['username']} +{tie['topics']} ", table)
    assert "HELPED" not in table
    assert "(Topic " in cli("query", "shortest-path").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved(server, tmp_path, encoding):
    file = tmp_path / "mine.cypher"
    file.write_text("// Mine\nRETURN 'é' AS text, 1 /* $n */ AS n;\n", encoding=encoding, newline="\r\n")
    assert rows(file, n=2) == [{"text": "é", "n": 2}]


def test_only_write_allows_a_change(pushed, cli):
    for change in (
        "CREATE (:Note)",
        "CREATE INDEX mine FOR (n:Note) ON (n.id)",
        "CALL db.createLabel('Note')",
    ):
        assert "--write" in failure(cli("query", change))
    assert cli("query", "CREATE (:Note)", "--write").exit_code == 0
    deleted = neo4j.query("MATCH (n:Note) DELETE n RETURN count(*) AS notes", write=True)
    assert deleted["notes"].tolist() == [1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["top-resolver"], "Did you mean top-resolvers?"),
        (["absent.cypher"], "Cannot read absent.cypher"),
        (["MATCH (n RETURN n"], "line 1, column 10"),
        (["RETURN $x"], "--param NAME=VALUE"),
        (["thread-tree", "--param", "id=1"], "It takes: topic."),
        (["thread-tree", "--param", "topic=first"], "must be a whole number"),
        (["resolvers-in-period", "--param", "since=soon"], "Write it as 2024, 2024-06 or 2024-06-30."),
        (["queue", "--param", "days=-1"], "must be 0 or more"),
        (["RETURN gds.versoin()"], "Unknown function"),
        (["RETURN $n", "--param", f"n={2**63}"], "too large"),
    ],
)
def test_a_mistake_gets_one_line(pushed, cli, arguments, message):
    assert message in failure(cli("query", *arguments))
