"""Every query that names a command gives that command's answer, both from the terminal and as pasted."""

import re
from collections import Counter
from itertools import cycle
from math import inf

import pandas as pd
import pytest

import graphkit
from graphkit.analysis.trends.members import GROUPINGS
from graphkit.backends import neo4j
from graphkit.backends.neo4j.library import Query
from graphkit.cli.output import records
from graphkit.exceptions import NotFound
from graphkit.model.schema import OUTCOMES
from graphkit.reports import REPORTS, lookup
from graphkit.sample import SAMPLE
from tests.backends.neo4j.support import counts, hold, networkx_counts

QUERIES = neo4j.queries()
TWINS = {}
WORDS = {
    "corrected_sample": ["out of memory", "  RuntimeError \t", "SIZE"],
    "urho3d": [
        "CMake Error",
        "undefined reference",
        "cannot open",
        "  cmake   error ",
        "Segmentation fault (core dumped)",
        "./game: line 3: 4711 Segmentation fault      (core dumped)",
        "[Mon Jan  1 10:00:00 2018] ERROR: Could not find resource Models/Teapot.mdl",
    ],
}


@pytest.fixture(scope="module")
def corrected_sample(tmp_path_factory):
    """The sample with joined errors, joined accounts and a stated fix, which the queries must follow."""
    graph = graphkit.build(SAMPLE, graph=tmp_path_factory.mktemp("corrected") / "forum.graph")
    kept, joined = graph.errors()["id"][1:3]
    lines = [f"error {kept} same {joined}", "user vram_vole same linker_lynx", "topic 109 fix 4"]
    (graph.path / "corrections.txt").write_text("\n".join(lines))
    return graphkit.update([], graph.path)


@pytest.fixture(scope="module", params=WORDS)
def forum(request):
    return request.param


@pytest.fixture(scope="module")
def graph(request, forum, server):
    return hold(request.getfixturevalue(forum))


@pytest.fixture
def errors(graph, forum):
    """Ways to name errors: words, pasted lines, an id, and the id and signature of a merged one."""
    listed = graph.errors()
    merged = listed.explode(["merged_ids", "merged_signatures"]).dropna(subset="merged_ids").iloc[0]
    return [*WORDS[forum], *listed.loc[0, ["id", "example"]], *merged[["merged_ids", "merged_signatures"]]]


def twin_of(*names):
    def register(test):
        TWINS.update(dict.fromkeys(names, test))
        return test

    return register


def run(name, **parameters):
    """All rows of a query. Pasted into Browser with the same values, it must give the same."""
    query = QUERIES[name]
    parameters |= {"limit": 1_000_000} if "limit" in query.defaults else {}
    found = neo4j.query(name, parameters)
    if parameters.keys() - {"limit"}:
        assert records(neo4j.query(query.filled(parameters))) == records(found), parameters
    return found


def assert_same(cypher, command):
    assert len(cypher)
    assert records(cypher) == records(command[cypher.columns])


def posts_on(path):
    return [part for part in path if part["kind"] == "Post"]


def some_topics(graph):
    """Of each way to end and to be known, the first topic and the longest."""
    topics = graph.table("Topic").query("in_dump")
    groups = topics.groupby(["outcome", "outcome_basis"], dropna=False)
    return sorted({*groups["id"].first(), *topics.loc[groups["posts"].idxmax(), "id"]})


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_is_held_to_its_command_or_says_why_it_has_none(name):
    query = QUERIES[name]
    if query.command:
        assert query.command.split()[0] in REPORTS
        assert name in TWINS
    else:
        assert re.fullmatch(r"none, since \S+( \S+){3,}", query.comment("Command"))


@twin_of("overview")
def test_overview(graph):
    found, stats = run("overview").set_index("name")["count"].to_dict(), graph.stats()
    assert found == counts() == networkx_counts(graph)
    labels = {
        "Post": "posts",
        "Link": "links",
        "Error": "errors",
        "Family": "families",
        "Cluster": "clusters",
    }
    assert [found[label] for label in labels] == [stats[name] for name in labels.values()]


@twin_of("top-resolvers", "longest-chains", "clusters", "top-errors", "families")
@pytest.mark.parametrize("name", ["top-resolvers", "longest-chains", "clusters", "top-errors", "families"])
def test_lists(graph, name):
    assert_same(run(name), getattr(graph, QUERIES[name].command)())


@twin_of("chain-patterns")
def test_patterns(graph):
    assert_same(run("chain-patterns"), graph.chains(patterns=True))


@twin_of("resolvers-for-error")
def test_resolvers_for_an_error(graph, errors):
    for error in errors:
        found, expected = run("resolvers-for-error", error=error), graph.resolvers(error=error)
        shared = found.drop(columns=["error", "errors_matched"])
        assert records(shared) == records(expected[shared.columns]), error
        assert set(found["errors_matched"]) <= {len(lookup.error_ids(graph.tables, error))}
        assert len(found) or error not in errors[:-2]


@twin_of("error-fixes")
def test_fixes_of_an_error(graph, errors):
    posts = graph.table("Post").set_index("id")
    reports = graph.table("REPORTS").join(posts, on="source")
    for error in errors:
        ids = lookup.error_ids(graph.tables, error)
        first = reports[reports["target"].isin(ids)].groupby("topic_id")["post_number"].min()
        topics = graph.topics(error=error, outcome="solved,answered")
        topics = topics[topics["fix_post_number"] >= topics["topic_id"].map(first)]
        found = run("error-fixes", error=error)
        assert set(found["topic_id"]) == set(topics["topic_id"]), error
        fixes = {(row["topic_id"], row["solution"][2]["post_number"]) for row in records(found)}
        assert fixes >= set(zip(topics["topic_id"], topics["fix_post_number"], strict=True))
        assert set(found["errors_matched"]) <= {len(ids)}


def test_an_errors_fixes_begin_with_its_best(graph):
    error = graph.errors().iloc[0]
    topics = run("error-fixes", error=error["id"])["topic_id"].unique().tolist()
    assert topics[:3] == error["best_fix_topic_ids"] != []


def errors_found(text, *, pasted):
    """The ids that the opening of the two queries finds, which is the same in both."""
    (opening,) = {
        re.search(r"^WITH.*? AS errors\nUNWIND", QUERIES[name].text, re.DOTALL | re.MULTILINE)[0]
        for name in ("resolvers-for-error", "error-fixes")
    }
    query = Query("opening", f"{opening} errors AS e RETURN e.id AS id", shipped=not pasted)
    return set(neo4j.query(query, {"error": text})["id"])


def errors_meant(graph, text):
    try:
        return set(lookup.error_ids(graph.tables, text))
    except NotFound:
        return set()


def test_a_line_of_the_forum_finds_the_same_errors_everywhere(graph):
    for line in graph.table("REPORTS")["line"].drop_duplicates().sample(20, random_state=0):
        assert errors_found(line, pasted=True) == errors_meant(graph, line) != set(), line


def test_a_new_line_finds_the_same_errors_in_the_terminal_and_mostly_in_browser(graph):
    lines = graph.table("REPORTS")["line"].drop_duplicates().sample(20, random_state=1)
    meant = {line: errors_meant(graph, line) for line in [*("[12:03] " + lines), "No such words at all"]}
    assert {line: errors_found(line, pasted=False) for line in meant} == meant
    assert sum(errors_found(line, pasted=True) == meant[line] for line in meant) > len(meant) / 2


@twin_of("resolvers-in-period")
def test_resolvers_in_a_period(graph):
    times = graph.table("ANSWERED").query("credit > 0")["answered_at"].sort_values().tolist()
    early, late = times[len(times) // 3], times[len(times) // 2]
    for form in ("%Y", "%Y-%m", "%Y-%m-%d"):
        since, until = early.strftime(form), late.strftime(form)
        periods = [{"since": since, "until": until}, {"since": since, "until": since}]
        for period in [*periods, {"since": since}, {"until": until}]:
            assert_same(run("resolvers-in-period", **period), graph.resolvers(**period))
    year = {"since": late.year, "until": late.year}
    assert_same(run("resolvers-in-period", **year), graph.resolvers(**year))


def test_the_default_period_is_the_forums_last_year(graph):
    last = graph.tables.now
    period = {"since": (last - pd.DateOffset(years=1)).date(), "until": last.date()}
    assert_same(run("resolvers-in-period"), graph.resolvers(**period))


@twin_of("fixes")
def test_fixes(graph):
    assert_same(run("fixes"), graph.fixes())
    family = graph.families().set_index("id").loc[graph.fixes()["family_id"][0]]
    for topic in (family["topic_ids"][0], family["topic_ids"][-1]):
        assert_same(run("fixes", family=topic), graph.fixes(family=topic))


@twin_of("queue")
def test_queue(graph):
    assert_same(run("queue"), graph.queue())
    for days in (0, 120):
        assert_same(run("queue", days=days), graph.queue(days=days))


@twin_of("solved-elsewhere")
def test_solved_elsewhere(graph):
    found = run("solved-elsewhere")
    expected = graph.gaps().query("kind == 'solved_elsewhere'")
    names = {"subject": "title", "fix_topic_id": "solved_in", "fix_url": "solution_url"}
    assert_same(found[["topic_id", "chance", *names.values()]], expected.rename(columns=names))
    known = found["basis"].replace({"accepted": "marked", "inferred": "confirmed"})
    assert known.mask(found["corrected"], "corrected").tolist() == expected["fix_basis"].tolist()


@twin_of("questions-by-month")
def test_months(graph):
    found = run("questions-by-month").set_index("month").drop(columns="median_hours_to_solution")
    found = found.assign(solved=found["accepted"] + found["inferred"], answered=found["unconfirmed"])
    months = [(row, graph.stats(since=month, until=month)) for month, row in found[::12].iterrows()]
    for row, stats in [(found.sum(), graph.stats()), *months]:
        assert (row["topics"], row["requests"]) == (stats["topics"], stats["requests"])
        assert [row[name] for name in OUTCOMES] == [stats[f"outcome_{name}"] for name in OUTCOMES]


@twin_of("trends")
def test_trends(graph):
    assert_same(run("trends"), graph.trends("year").query("topics > 0"))
    groups = [group for group in GROUPINGS if group != "error"]
    for by, group in [("quarter", ""), *zip(cycle(["year", "", "month"]), groups)]:
        found, expected = run("trends", by=by, group=group), graph.trends(by or None, group or None)
        assert records(found) == records(expected.query("topics > 0")[found.columns]), (by, group)
        assert len(found) or group == "tag"  # Not every forum has tags.


@twin_of("thread-tree", "chain-roles")
def test_threads(graph):
    for topic in some_topics(graph):
        thread = graph.thread(topic).sort_values("post_number").rename(columns={"parent_basis": "basis"})
        tree = run("thread-tree", topic=topic)
        assert_same(tree.drop(columns=["reply", "topic_path"]), thread)
        parents = [reply[2]["post_number"] for reply in tree["reply"] if isinstance(reply, list)]
        assert parents == thread["parent_number"].dropna().tolist()

        on_chain = set(thread.dropna(subset="fix")["post_number"])
        for post in reversed(records(thread)):
            on_chain |= {post["parent_number"]} if post["post_number"] in on_chain else set()
        roles = run("chain-roles", topic=topic)
        assert records(roles) == records(thread.loc[thread["post_number"].isin(on_chain), roles.columns])


@twin_of("solution-chain")
def test_chains_to_a_solution(graph):
    for topic in some_topics(graph):
        found, about = records(run("solution-chain", topic=topic)), graph.thread(topic).attrs
        chains = [[post["post_number"] for post in posts_on(row["chain"])][::-1] for row in found]
        if about["outcome"] == "answered":
            assert [(c[-1], found[0]["basis"]) for c in chains] == [(about["fix_post_number"], "unconfirmed")]
        else:
            expected = graph.chains(topic, to_solution=True)[["post_numbers", "roles", "solution"]]
            drawn = [[c, row["roles"], row["basis"]] for c, row in zip(chains, found, strict=True) if c[1:]]
            assert sorted(drawn) == sorted(expected.to_numpy().tolist())


def test_the_default_thread_is_solved_and_short_enough_to_read(graph):
    (topic,) = {*run("chain-roles")["topic_id"], *run("solution-chain")["topic_id"]}
    assert graph.thread(topic).attrs["outcome"] == "solved"
    assert 4 <= len(run("thread-tree")) == len(graph.thread(topic)) <= 8


@twin_of("cluster-map")
def test_a_clusters_map(graph):
    for cluster in graph.clusters().iloc[[0, -1]].itertuples():
        found = run("cluster-map", cluster=cluster.id).sort_values("topic_id")
        topics = graph.topics(cluster=cluster.id).sort_values("topic_id")
        assert_same(found[["topic_id", "outcome", "outcome_basis"]], topics)
        assert {path[-1]["id"] for paths in found["errors"] for path in paths} == set(cluster.main_error_ids)
        reports = [path for paths in found["errors"] for path in paths]
        assert not any(post["post_number"] > t.get("fix_post_number", inf) for t, _, post, *_ in reports)
        people = {path[0]["username"] for paths in found["resolvers"] for path in paths}
        assert people == set(graph.resolvers(cluster=cluster.id)["username"])


def some_people(graph):
    """Names as people type them, and other accounts' names, each with that person's row of `resolvers`."""
    ranking = graph.resolvers().set_index("username", drop=False)
    names = {f" @{name.upper()}": name for name in ranking.index[[0, -1]]}
    users = graph.table("User").explode("other_usernames").dropna(subset="other_usernames")
    names |= dict(zip(users["other_usernames"], users["username"], strict=True))
    return [(typed, ranking.loc[name]) for typed, name in names.items()]


@twin_of("solved-by-person")
def test_a_persons_topics(graph):
    for typed, person in some_people(graph):
        found = run("solved-by-person", user=typed)
        assert Counter(found["basis"]) == Counter(person[["accepted", "inferred", "unconfirmed"]].to_dict())
        assert set(found["topic_id"]) <= set(graph.topics(user=typed)["topic_id"])


@twin_of("who-helps-whom")
def test_a_persons_ties_add_up_to_their_record(graph):
    kinds = ["accepted", "inferred", "unconfirmed"]
    for typed, person in some_people(graph):
        ties = run("who-helps-whom", user=typed)
        given = ties[[path[0]["username"] == person["username"] for path in ties["path"]]]
        sums = [len(given), *given[["topics", *kinds]].sum()]
        assert sums == person[["people_helped", "topics_answered", *kinds]].tolist()


@twin_of("one-person-errors")
def test_errors_that_rest_on_one_person(graph):
    found = run("one-person-errors")
    for place in range(0, len(found), 8):
        row = found.iloc[[place]]
        person = graph.resolvers(error=row["error_id"].item())
        assert_same(row[["username", "accepted", "inferred", "unconfirmed"]], person)
    errors = graph.errors().query("requests > 1 and not generic")
    assert set(found["error_id"]) == set(errors.loc[errors["top_resolvers"].map(len) == 1, "id"]) != set()


@twin_of("help-pagerank")
def test_pagerank(graph):
    found, expected = run("help-pagerank").set_index("username"), graph.resolvers().set_index("username")
    found = found.loc[expected.index]
    assert found["pagerank"].tolist() == pytest.approx(expected["pagerank"].tolist(), abs=1e-7)
    assert found["resolver_rank"].tolist() == expected["rank"].tolist()
