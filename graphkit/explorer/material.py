"""The whole forum as the few flat frames that the page is computed from."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.model.tables import Tables
from graphkit.reports.gaps import gaps


@dataclass(frozen=True)
class Material:
    """No frame here holds the text of posts, so all of them fit in memory at any size."""

    tables: Tables
    topics: pd.DataFrame  # Those in the dump, with `cited`: how many other topics link to each.
    people: pd.DataFrame  # Authors, best resolvers first.
    errors: pd.DataFrame  # Most reported first.
    clusters: pd.DataFrame  # Largest first.
    reports: pd.DataFrame  # post_id, topic_id, error_id
    references: pd.DataFrame  # post_id, topic_id, target: the topic that it links to
    answers: pd.DataFrame  # user_id, username, topic_id, outcome
    solutions: pd.DataFrame  # topic_id, post_id, post_number, username, basis, confidence, evidence
    authors: pd.DataFrame  # topic_id, username: one row a post
    gaps: pd.DataFrame

    @classmethod
    def read(cls, tables: Tables) -> Material:
        posts = tables.frame("Post", ["id", "topic_id", "post_number", "username"])
        users = tables.frame("User")
        references = _with_posts(tables, "REFERENCES", posts)
        return cls(
            tables,
            topics=_topics(tables, references),
            references=references,
            people=_people(users),
            errors=tables.frame("Error").sort_values(["topics", "last_seen"], ascending=False, kind="stable"),
            clusters=tables.frame("Cluster").sort_values("id"),
            reports=_with_posts(tables, "REPORTS", posts).rename(columns={"target": "error_id"}),
            answers=_answers(tables, users),
            solutions=_solutions(tables, posts),
            authors=posts[["topic_id", "username"]],
            gaps=gaps(tables),
        )

    @property
    def error_topics(self) -> pd.DataFrame:
        """Each pair of an error and a topic that reports it, once."""
        return self.reports[["error_id", "topic_id"]].drop_duplicates()


def _with_posts(tables: Tables, relationship: str, posts: pd.DataFrame) -> pd.DataFrame:
    edges = tables.frame(relationship, ["source", "target"]).rename(columns={"source": "post_id"})
    return edges.assign(topic_id=lookup(posts, "topic_id", edges["post_id"]))


def _topics(tables: Tables, references: pd.DataFrame) -> pd.DataFrame:
    topics = tables.frame("Topic")
    topics = topics[topics["in_dump"]].reset_index(drop=True)
    citations = references.groupby("target")["topic_id"].nunique()
    return topics.assign(cited=citations.reindex(topics["id"], fill_value=0).to_numpy())


def _people(users: pd.DataFrame) -> pd.DataFrame:
    authors = users[(users["posts"] > 0) & users["username"].notna()]
    # The page knows people by name. Where a name has changed hands, it means the better resolver.
    return authors.sort_values(["rank", "posts", "id"], ascending=[True, False, True]).drop_duplicates(
        "username"
    )


def _answers(tables: Tables, users: pd.DataFrame) -> pd.DataFrame:
    answers = tables.frame("ANSWERED", ["source", "target", "solution"])
    answers.columns = ["user_id", "topic_id", "outcome"]
    return answers.assign(username=lookup(users, "username", answers["user_id"]))


def _solutions(tables: Tables, posts: pd.DataFrame) -> pd.DataFrame:
    solutions = tables.frame("SOLVED_BY").rename(columns={"source": "topic_id", "target": "post_id"})
    for column in ("post_number", "username"):
        solutions[column] = lookup(posts, column, solutions["post_id"])
    return solutions.sort_values(["topic_id", "post_number"])
