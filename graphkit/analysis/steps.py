"""Runs the analyses in the order in which they need one another."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa
from scipy import sparse

from graphkit import progress
from graphkit.analysis import centrality, outcomes, resolvers, solutions, summaries, trees
from graphkit.analysis.clusters import communities
from graphkit.analysis.replies import reply_parents
from graphkit.analysis.search_index import search_index
from graphkit.analysis.signatures import collect_errors
from graphkit.analysis.similarity import subject_vectors, ties
from graphkit.analysis.terms import TermCounts, count_terms
from graphkit.analysis.vectors import post_vectors
from graphkit.config import Config
from graphkit.frames import lookup, positions
from graphkit.tables.forum import Forum

Frames = dict[str, pd.DataFrame]


def analyse(forum: Forum, config: Config, workers: int = 1, shown: bool = False) -> tuple[Frames, pa.Table]:
    """The tables that analyses make or add to, by their names in the schema, and the search index."""
    with progress.task("Analysing", 6, shown=shown) as advance:
        counts = count_terms(forum.topics["title"], forum.posts, workers)
        advance(1)
        found = _conversations(forum, counts, workers)
        advance(2)
        found |= _people(forum, found)
        errors, reports = _errors(forum, config)
        advance(1)
        index = search_index(counts, forum.posts)
        vectors = subject_vectors(counts, forum)
        del counts
        found |= _families(forum, found, vectors, errors, reports, workers)
        advance(2)
    return found, index


def _conversations(forum: Forum, counts: TermCounts, workers: int) -> Frames:
    """Reply trees and solutions."""
    vectors = post_vectors(counts)
    replies = reply_parents(forum, vectors)
    parents = replies["parent"].to_numpy()
    candidates = solutions.best_candidates(solutions.read_threads(forum, parents, workers), vectors)
    solved_by = solutions.solved_by(forum.posts, candidates)
    ids = forum.posts["id"]
    posts = forum.posts.assign(
        parent_number=forum.posts["post_number"].array.take(parents, allow_fill=True),
        depth=trees.depths(parents),
        leads_to_solution=trees.ancestry(parents, positions(ids, solved_by["target"])),
        fix_confidence=lookup(candidates, "confidence", ids, key="target"),
        fix_evidence=lookup(candidates, "evidence", ids, key="target"),
    )
    return {
        "Post": posts,
        "Topic": outcomes.topic_outcomes(forum.topics, posts, solved_by),
        "REPLY_TO": replies.assign(source=ids, target=ids.array.take(parents))[parents >= 0],
        "SOLVED_BY": solved_by,
    }


def _people(forum: Forum, found: Frames) -> Frames:
    """The help network and the ranking of resolvers."""
    answered = resolvers.answers(found["Topic"], found["Post"], found["SOLVED_BY"])
    helped = resolvers.helped(answered, found["Topic"])
    ranking = resolvers.rank_resolvers(answered, found["Topic"], forum.users)
    users = forum.users.merge(ranking.drop(columns="username"), on="id", how="left")
    users = users.merge(centrality.help_network_scores(helped), on="id", how="left")
    return {"User": users, "ANSWERED": answered, "HELPED": helped}


def _errors(forum: Forum, config: Config) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The forum's errors, and their reports with the topic of each."""
    roots = forum.topics["root_id"]
    questions = {
        "post_id": roots,
        "title": forum.topics["title"].fillna(""),
        "text": lookup(forum.posts, "text", roots),
        "code": lookup(forum.posts, "code", roots),
    }
    errors, reports = collect_errors(forum.error_lines, pd.DataFrame(questions), config.patterns)
    return errors, reports.assign(topic_id=lookup(forum.posts, "topic_id", reports["post_id"]))


def _families(
    forum: Forum,
    found: Frames,
    vectors: sparse.csr_array,
    errors: pd.DataFrame,
    reports: pd.DataFrame,
    workers: int,
) -> Frames:
    """Similar topics, their clusters, and the outcomes of each cluster and error."""
    ids = forum.topics["id"]
    links = forum.references.assign(
        topic_id=lookup(forum.posts, "topic_id", forum.references["source"]),
        in_reply=lookup(forum.posts, "post_number", forum.references["source"]) > 1,
    )
    error_topics = reports.drop_duplicates(["id", "topic_id"])
    similar = ties(
        vectors,
        error_topics.assign(row=positions(ids, error_topics["topic_id"])),
        pd.DataFrame(
            {"source": positions(ids, links["topic_id"]), "target": positions(ids, links["target"])}
        ),
        workers,
    )
    members = communities(similar, len(ids))
    similar = similar[similar["close"]]
    members["source"] = ids.array.take(members["source"].to_numpy())
    topics = found["Topic"].assign(cluster_id=lookup(members, "target", ids, key="source").astype("Int64"))

    def outcomes_of(groups: pd.DataFrame) -> pd.DataFrame:
        return outcomes.group_outcomes(groups, topics, found["ANSWERED"], forum.users)

    cluster_outcomes = outcomes_of(members.rename(columns={"source": "topic_id", "target": "id"}))
    return {
        "Topic": topics,
        "Error": summaries.describe_errors(errors, outcomes_of(error_topics), reports, topics),
        "Cluster": summaries.describe_clusters(
            cluster_outcomes, topics, errors, reports, links[links["in_reply"]]
        ),
        "REPORTS": reports.rename(columns={"post_id": "source", "id": "target"}),
        "SIMILAR_TO": similar.assign(
            **{end: ids.array.take(similar[end].to_numpy()) for end in ("source", "target")}
        ),
        "IN_CLUSTER": members,
    }
