"""Runs the analyses in the order in which they need one another."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa
from scipy import sparse

from graphkit import progress
from graphkit.analysis import outcomes, summaries
from graphkit.analysis.clusters.communities import communities
from graphkit.analysis.clusters.similarity import subject_vectors, ties
from graphkit.analysis.errors.signatures import collect_errors
from graphkit.analysis.people import centrality, resolvers
from graphkit.analysis.search.index import search_index
from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads import solutions, trees
from graphkit.analysis.threads.parents import reply_parents
from graphkit.analysis.threads.solutions.features import Threads
from graphkit.facts.forum import Forum
from graphkit.model.config import Config
from graphkit.model.frames import lookup, positions
from graphkit.workers import side_lane

Frames = dict[str, pd.DataFrame]


def analyse(forum: Forum, config: Config, workers: int = 1, shown: bool = False) -> tuple[Frames, pa.Table]:
    """The tables that analyses make or add to, by their names in the schema, and the search index.

    Steps that spend their time in native code run in a second lane, beside those that hold the interpreter.
    """
    with progress.task("Analysing", 5, shown=shown) as advance, side_lane(workers) as start:
        counting = start(lambda: count_terms(forum.topics["title"], forum.posts, workers))
        reading_cues = start(lambda: solutions.read_cues(forum, workers))
        errors, reports = _errors(forum, config)
        advance(1)
        counts = counting()
        index = search_index(counts, forum.posts)
        advance(1)
        similar = _ties(forum, counts, reports, workers)
        advance(1)
        clustering = start(lambda: communities(similar, len(forum.topics)))
        found = _conversations(forum, post_vectors(counts), reading_cues())
        found |= _people(forum, found)
        advance(1)
        found |= _families(forum, similar, clustering())
        found |= _groups(forum, found, errors, reports)
        advance(1)
    return found, index


def _conversations(forum: Forum, vectors: sparse.csr_array, cues: pd.DataFrame) -> Frames:
    """Reply trees and solutions."""
    replies = reply_parents(forum, vectors)
    parents = replies["parent"].to_numpy()
    candidates = solutions.best_candidates(Threads(forum, parents, cues), vectors)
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


def _ties(forum: Forum, counts: TermCounts, reports: pd.DataFrame, workers: int) -> pd.DataFrame:
    """The ties between topics, by their rows."""
    ids = forum.topics["id"]
    reported = reports.assign(row=positions(ids, reports["topic_id"])).drop_duplicates(["id", "row"])
    links = {
        "source": lookup(forum.posts, "topic_row", forum.references["source"]),
        "target": positions(ids, forum.references["target"]),
    }
    return ties(subject_vectors(counts, forum), reported, pd.DataFrame(links), workers)


def _families(forum: Forum, similar: pd.DataFrame, members: pd.DataFrame) -> Frames:
    """The closest ties and the clusters' members, by topic id."""
    ids = forum.topics["id"]
    similar = similar[similar["close"]]
    return {
        "SIMILAR_TO": similar.assign(
            source=ids.array[similar["source"]], target=ids.array[similar["target"]]
        ),
        "IN_CLUSTER": members.assign(source=ids.array[members["source"]]),
    }


def _groups(forum: Forum, found: Frames, errors: pd.DataFrame, reports: pd.DataFrame) -> Frames:
    """Each error and each cluster, with how its topics ended."""
    members = found["IN_CLUSTER"].rename(columns={"source": "topic_id", "target": "id"})
    cluster_ids = lookup(members, "id", forum.topics["id"], key="topic_id").astype("Int64")
    topics = found["Topic"].assign(cluster_id=cluster_ids)
    error_outcomes, cluster_outcomes = (
        outcomes.group_outcomes(group, topics, found["ANSWERED"], forum.users)
        for group in (reports.drop_duplicates(["id", "topic_id"]), members)
    )
    replies = forum.posts.loc[forum.posts["post_number"] > 1, ["id", "topic_id"]]
    citations = forum.references.merge(replies, left_on="source", right_on="id")
    return {
        "Topic": topics,
        "Error": summaries.describe_errors(errors, error_outcomes, reports, topics),
        "Cluster": summaries.describe_clusters(cluster_outcomes, topics, errors, reports, citations),
        "REPORTS": reports.rename(columns={"post_id": "source", "id": "target"}),
    }
