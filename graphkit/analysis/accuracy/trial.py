"""A forum under test: what it recorded, and how graphkit reads it when the answers are hidden."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads.endings import Endings, thread_endings
from graphkit.analysis.threads.parents import reply_parents
from graphkit.analysis.threads.reading.titles import says_solved, untagged
from graphkit.facts.forum import Forum, resolve
from graphkit.model import store
from graphkit.model.fact_tables import Facts
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables


@dataclass(frozen=True)
class Trial:
    """Each analysis runs when it is first needed, on the whole forum. Cases come only from the `view`."""

    view: Tables
    workers: int = 1

    @cached_property
    def forum(self) -> Forum:
        """As recorded, without any correction."""
        whole = self.view.whole
        return resolve(Facts.read(store.fact_sources(whole)), whole.manifest.base_url)

    @cached_property
    def topic_ids(self) -> pd.Series:
        """The topics that may be cases."""
        return self.view.topic_ids()

    @cached_property
    def posts(self) -> pd.DataFrame:
        """Their posts, indexed by their rows in the forum."""
        return self.forum.posts[self.forum.posts["topic_id"].isin(self.topic_ids)]

    @cached_property
    def counts(self) -> TermCounts:
        return count_terms(self.forum.topics["title"], self.forum.bodies, self.workers)

    @cached_property
    def vectors(self) -> sparse.csr_array:
        """Of posts alone, so no title's tag is in them."""
        return post_vectors(self.counts)

    @cached_property
    def replies(self) -> pd.DataFrame:
        return reply_parents(self.forum, self.vectors)

    @cached_property
    def endings(self) -> Endings:
        """Read with all marks hidden at once, since those that remained would refit the choice of the fix."""
        topics, posts = self.forum.topics, self.forum.posts
        blind = replace(
            self.forum,
            topics=topics.assign(title=blind_titles(topics["title"])),
            posts=posts.assign(accepted=False),
        )
        return thread_endings(blind, self.replies["parent"].to_numpy(), self.vectors, self.workers)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """Each topic's `intent`, `outcome` and `fix` (a post number) by those endings, indexed by its id."""
        ended, numbers = self.endings.topics, self.forum.posts["post_number"].array
        fixes = numbers.take(ended["fix_row"].to_numpy(), allow_fill=True)
        return ended[["intent", "outcome"]].assign(fix=fixes).set_index(self.forum.topics["id"])

    @cached_property
    def simple_verdicts(self) -> pd.DataFrame:
        """The baseline: the first reply by another person answers, and the asker's closing thanks solve."""
        posts, ids = self.forum.posts, self.forum.topics["id"]
        first = posts[by_helper(posts)].drop_duplicates("topic_id")
        last = posts[(posts["post_number"] > 1) & posts["by_asker"]].drop_duplicates("topic_id", keep="last")
        said = self.forum.bodies[last.index.to_numpy()]
        thanked = last["topic_id"][said.measure("text", lambda text: text.str.contains("(?i)thank"))]
        fixes = lookup(first, "post_number", ids, key="topic_id")
        outcomes = np.select([fixes.isna(), ids.isin(thanked)], ["unanswered", "solved"], "answered")
        return pd.DataFrame({"outcome": outcomes, "fix": fixes}).set_index(ids)


def by_helper(posts: pd.DataFrame) -> pd.Series:
    """Whether each post is a reply by a person other than the asker."""
    return (posts["post_number"] > 1) & ~posts["by_asker"] & ~posts["is_bot"]


def tagged_solved(titles: pd.Series) -> np.ndarray:
    return says_solved(pa.array(titles, pa.large_string()))


def blind_titles(titles: pd.Series) -> pd.Series:
    """The titles without tags that say "solved", even one that stood behind another.

    >>> blind_titles(pd.Series(["Solved: SOLVED No sound"])).tolist()
    ['No sound']
    """
    while tagged_solved(titles).any():
        bare = untagged(pa.array(titles, pa.large_string()))
        titles = pd.Series(pd.array(bare, "str"), titles.index).str.strip()
    return titles
