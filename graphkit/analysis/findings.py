"""From facts to findings: runs the analyses in the order in which they need one another."""

from __future__ import annotations

import msgspec
import pandas as pd

from graphkit import progress
from graphkit.analysis.assembly import assemble
from graphkit.analysis.clusters.communities import communities
from graphkit.analysis.clusters.labels import cluster_labels
from graphkit.analysis.clusters.similarity import subject_vectors, ties
from graphkit.analysis.conversations import conversations
from graphkit.analysis.environments.stated import with_environments
from graphkit.analysis.errors.families import error_families
from graphkit.analysis.errors.named import named_families
from graphkit.analysis.errors.reported import reported_errors
from graphkit.analysis.fixes.recurring import family_fixes
from graphkit.analysis.people import centrality, resolvers
from graphkit.analysis.search.index import search_index
from graphkit.analysis.search.likely_fixes import likely_fixes
from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads.endings import Endings, thread_endings
from graphkit.analysis.threads.parents import reply_parents
from graphkit.analysis.totals import with_totals
from graphkit.facts.forum import Forum
from graphkit.model.corrections import Corrections
from graphkit.model.frames import lists_by, lookup, positions
from graphkit.model.manifest import Manifest
from graphkit.model.memo import Memo
from graphkit.model.tables import SEARCH_INDEX, Computed, Tables
from graphkit.workers import side_lane

Frames = dict[str, pd.DataFrame]


def analyse(
    forum: Forum,
    manifest: Manifest,
    corrections: Corrections,
    memo: Memo,
    workers: int = 1,
    shown: bool = False,
) -> Tables:
    """The graph of a forum, in memory. `manifest` gives the options, and is completed from the findings.

    Most steps hold the interpreter, so a second lane runs beside them whatever does not: first the search
    for errors, in worker processes, and then the clustering, in native code.
    """
    with progress.task("Analysing", 4, shown=shown) as advance, side_lane(workers) as start:
        searching = start(
            lambda: reported_errors(forum, manifest.config.patterns, corrections, memo, workers)
        )
        counts = count_terms(forum.topics["title"], forum.posts, workers)
        clustering = start(lambda: _subjects(forum, counts, searching(), max(1, workers - 1)))
        index = search_index(counts, forum.posts)
        advance(1)
        replies, endings = _threads(forum, counts, workers)
        advance(1)
        errors, reports = searching()
        found = conversations(forum, replies, endings)
        found |= _people(forum, found)
        found |= _errors(found["Topic"], errors, reports)
        families, members = error_families(forum, counts, errors, reports, endings, workers)
        found |= _families(found["Topic"], named_families(families, members, corrections), members)
        advance(1)
        found |= family_fixes(found["Topic"], found["Post"], counts, endings.english, memo)
        found |= _clusters(forum, found["Topic"], *clustering())
        advance(1)
    now = None if pd.isna(forum.now) else forum.now.to_pydatetime()
    manifest = msgspec.structs.replace(manifest, base_url=forum.base_url, now=now, english=endings.english)
    tables = {**assemble(forum, found), SEARCH_INDEX: index}
    graph = with_environments(Tables(manifest, {name: Computed.of(table) for name, table in tables.items()}))
    return with_totals(graph.replace(MAY_BE_FIXED_BY=Computed.of(likely_fixes(graph, counts, workers))))


def _threads(forum: Forum, counts: TermCounts, workers: int) -> tuple[pd.DataFrame, Endings]:
    vectors = post_vectors(counts)
    replies = reply_parents(forum, vectors)
    return replies, thread_endings(forum, replies["parent"].to_numpy(), vectors, workers)


def _people(forum: Forum, found: Frames) -> Frames:
    answered = resolvers.answers(found["Topic"], found["Post"], found["SOLVED_BY"], found["ANSWERED_BY"])
    scores = centrality.help_network_scores(resolvers.helped(answered, found["Topic"]))
    return {"User": forum.users.merge(scores, on="id", how="left"), "ANSWERED": answered}


def _errors(topics: pd.DataFrame, errors: pd.DataFrame, reports: pd.DataFrame) -> Frames:
    main = {
        f"error_{c}": lookup(reports[reports["main"]], c, topics["id"], key="topic_id")
        for c in ("id", "line")
    }
    return {
        "Topic": topics.assign(**main),
        "Error": errors,
        "REPORTS": reports.rename(columns={"post_id": "source", "id": "target"}),
    }


def _families(topics: pd.DataFrame, families: pd.DataFrame, members: pd.DataFrame) -> Frames:
    ids, weights = (lookup(members, name, topics["id"], key="source") for name in ("target", "weight"))
    topics = topics.assign(family_id=ids.astype("Int64"), family_weight=weights)
    return {"Topic": topics, "Family": families, "IN_FAMILY": members}


def _subjects(
    forum: Forum, counts: TermCounts, reported: tuple[pd.DataFrame, pd.DataFrame], workers: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ties between topics, and each topic's cluster, by their rows."""
    errors, reports = reported
    ids, causes = forum.topics["id"], reports[~reports["id"].isin(errors["id"][errors["generic"]])]
    topics_errors = causes.assign(row=positions(ids, causes["topic_id"])).drop_duplicates(["id", "row"])
    links = {
        "source": lookup(forum.posts, "topic_row", forum.references["source"]),
        "target": positions(ids, forum.references["target"]),
    }
    similar = ties(subject_vectors(counts, forum), topics_errors, pd.DataFrame(links), workers)
    return similar, communities(similar, len(ids))


def _clusters(forum: Forum, topics: pd.DataFrame, similar: pd.DataFrame, members: pd.DataFrame) -> Frames:
    """The closest ties, and the clusters with their labels and members."""
    ids, similar = topics["id"].array, similar[similar["close"]]
    questions = lookup(forum.posts, "text", forum.topics["root_id"]).fillna("").tolist()
    texts = list(zip(forum.topics["title"].fillna("").tolist(), questions, strict=True))
    clusters = members["target"].drop_duplicates().sort_values()
    rows = lists_by(members, "target", "source", clusters)
    labels = cluster_labels([[texts[row] for row in some] for some in rows])
    members = members.assign(source=ids[members["source"]])
    return {
        "Topic": topics.assign(
            cluster_id=lookup(members, "target", topics["id"], key="source").astype("Int64")
        ),
        "Cluster": pd.DataFrame({"id": clusters, "label": labels}),
        "SIMILAR_TO": similar.assign(source=ids[similar["source"]], target=ids[similar["target"]]),
        "IN_CLUSTER": members,
    }
