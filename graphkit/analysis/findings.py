"""From facts to findings: runs the analyses in the order in which they need one another."""

from __future__ import annotations

from functools import partial

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit import progress
from graphkit.analysis.assembly import assemble
from graphkit.analysis.clusters.communities import communities
from graphkit.analysis.clusters.labels import cluster_labels
from graphkit.analysis.clusters.similarity import subject_vectors, ties
from graphkit.analysis.conversations import conversations
from graphkit.analysis.environments.stated import Texts, environments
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
from graphkit.model.bodies import BATCH
from graphkit.model.corrections import Corrections
from graphkit.model.frames import in_batches, lists_by, lookup, positions
from graphkit.model.manifest import Manifest
from graphkit.model.memo import Memo
from graphkit.model.memory import release_memory
from graphkit.model.tables import SEARCH_INDEX, Computed, Tables
from graphkit.workers import side_lanes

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

    Most steps hold the interpreter, so side lanes run beside them whatever does not: the searches for errors
    and versions, in worker processes, and the clustering, in native code.
    """
    with progress.task("Analysing", 4, shown=shown) as advance, side_lanes(workers) as start:
        patterns = manifest.config.patterns
        searching = start(lambda: reported_errors(forum, patterns, corrections, memo, workers))
        counts = count_terms(forum.topics["title"], forum.bodies, workers)
        clustering = start(lambda: _subjects(forum, counts, searching(), workers))
        stated = start(lambda: _environments(forum, workers))
        release_memory()
        advance(1)
        replies, endings = _threads(forum, counts, workers, memo)
        found = conversations(forum, replies, endings)
        found |= _people(forum, found)
        release_memory()
        advance(1)
        errors, reports = searching()
        found |= _errors(found["Topic"], errors, reports)
        families, members = error_families(forum, counts, errors, reports, endings, workers)
        found |= _families(found["Topic"], named_families(families, members, corrections), members)
        release_memory()
        advance(1)
        found |= family_fixes(found["Topic"], found["Post"], forum.bodies, counts, endings.english, memo)
        found |= _clusters(found["Topic"].join(stated()), *clustering())
        release_memory()
        advance(1)
    now = None if pd.isna(forum.now) else forum.now.to_pydatetime()
    manifest = msgspec.structs.replace(manifest, base_url=forum.base_url, now=now, english=endings.english)
    index = Computed(partial(search_index, counts, forum.posts[["topic_row", "post_number"]]))
    graph = Tables(manifest, {**assemble(forum, found), SEARCH_INDEX: index})
    found.clear()
    release_memory()
    return with_totals(graph.replace(MAY_BE_FIXED_BY=Computed.of(likely_fixes(graph, counts, workers))))


def _environments(forum: Forum, workers: int) -> pd.DataFrame:
    asked = np.flatnonzero(lookup(forum.posts, "post_number", forum.topics["root_id"]) == 1)
    questions = forum.questions

    def texts(column: str) -> Texts:
        return lambda: ((questions[rows].arrow([column])[column], rows) for rows in in_batches(asked, BATCH))

    titles = pa.chunked_array(pa.array(forum.topics["title"], pa.large_string()))
    return environments(titles, texts("text"), texts("code"), workers)


def _threads(forum: Forum, counts: TermCounts, workers: int, memo: Memo) -> tuple[pd.DataFrame, Endings]:
    vectors = post_vectors(counts)
    replies = reply_parents(forum, vectors)
    return replies, thread_endings(forum, replies["parent"].to_numpy(), vectors, workers, memo)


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
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The closest ties between topics and each topic's cluster, by their rows, and the clusters."""
    errors, reports = reported
    ids, causes = forum.topics["id"], reports[~reports["id"].isin(errors["id"][errors["generic"]])]
    causes = causes.assign(row=positions(ids, causes["topic_id"])).drop_duplicates(["id", "row"])
    links = {
        "source": lookup(forum.posts, "topic_row", forum.references["source"]),
        "target": positions(ids, forum.references["target"]),
    }
    similar = ties(subject_vectors(counts, forum), causes, pd.DataFrame(links), workers)
    members = communities(similar, len(ids))
    clusters = members["target"].drop_duplicates().sort_values()
    questions = forum.questions
    labels = cluster_labels(
        lists_by(members, "target", "source", clusters).tolist(),
        forum.topics["title"].fillna("").tolist(),
        lambda rows: questions[np.array(rows)].frame(["text"])["text"].tolist(),
        workers,
    )
    return similar[similar["close"]], members, pd.DataFrame({"id": clusters, "label": labels})


def _clusters(
    topics: pd.DataFrame, similar: pd.DataFrame, members: pd.DataFrame, clusters: pd.DataFrame
) -> Frames:
    ids = topics["id"].array
    members = members.assign(source=ids[members["source"]])
    return {
        "Topic": topics.assign(
            cluster_id=lookup(members, "target", topics["id"], key="source").astype("Int64")
        ),
        "Cluster": clusters,
        "SIMILAR_TO": similar.assign(source=ids[similar["source"]], target=ids[similar["target"]]),
        "IN_CLUSTER": members,
    }
