"""What each problem topic says, reports and points to, in the form in which two are compared."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.clusters.similarity import incidence, is_shared
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.vectors import TITLE_WEIGHT, inverse_frequency, strongest, unit_rows, weighted
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup, positions

TERMS_A_TEXT = 40
# One rare word in common makes two topics one subject; it takes several plain ones to make them one problem.
RARITY_POWER = 0.5


@dataclass(frozen=True)
class Profiles:
    """The topics that may be in a family. The rows of each matrix are those of `topics`."""

    topics: pd.DataFrame  # `id`, `title`, `text`, `error_id` and whether that is `generic`.
    vectors: dict[str, sparse.csr_array]  # Unit vectors of `title`, `question`, `thread`, `fix` and so on.
    asked: sparse.csr_array  # 1 for each term of the title and the question.
    rarity: np.ndarray  # Of each term.
    links: pd.DataFrame  # `row`, and the id of a `target` topic that it links to.
    reported: pd.DataFrame  # `row`, and the `id`, `signature` and `generic` of an error in any of its posts.


def troubled_topics(
    forum: Forum, errors: pd.DataFrame, reports: pd.DataFrame, endings: pd.DataFrame
) -> pd.DataFrame:
    """The problems, and the questions whose main error names a cause, indexed by their rows in the forum."""
    error_id = lookup(reports[reports["main"]], "id", forum.topics["id"], key="topic_id")
    generic = lookup(errors, "generic", error_id).fillna(False).astype(bool)
    topics = forum.topics[["id", "root_id"]].assign(
        title=forum.topics["title"].fillna(""), error_id=error_id, generic=generic, fix_row=endings["fix_row"]
    )
    intent = endings["intent"]
    topics = topics[(intent == "problem") | ((intent == "question") & error_id.notna() & ~generic)]
    return topics.assign(text=lookup(forum.posts, "text", topics["root_id"]).fillna(""))


def profiles_of(
    topics: pd.DataFrame, forum: Forum, counts: TermCounts, errors: pd.DataFrame, reports: pd.DataFrame
) -> Profiles:
    """The profiles of one or more `troubled_topics`."""
    rows, topics = topics.index.to_numpy(), topics.reset_index(drop=True)

    def by_row(frame: pd.DataFrame, post_ids: pd.Series) -> pd.DataFrame:
        places = positions(topics["id"], lookup(forum.posts, "topic_id", post_ids))
        return frame.assign(row=places)[places >= 0].drop_duplicates(ignore_index=True)

    links = by_row(forum.references[["target"]], forum.references["source"])
    pages = by_row(forum.links_to[["target"]], forum.links_to["source"])
    reported = by_row(reports[["id"]], reports["post_id"]).merge(errors[["id", "signature", "generic"]])
    texts = _texts(forum.posts, counts, rows, topics["fix_row"].to_numpy())
    # A term of one topic ties nothing, and would crowd out those that can.
    rarity = inverse_frequency(texts["thread"])
    weights = rarity**RARITY_POWER * is_shared(texts["thread"])
    vectors = {
        name: unit_rows(strongest(weighted(text, weights), TERMS_A_TEXT)) for name, text in texts.items()
    }
    vectors |= {
        "title": unit_rows(weighted(texts["title"], rarity)),
        "causes": _things(reported[~reported["generic"].astype(bool)], "id", len(rows)),
        "cited": _things(links, "target", len(rows)),
        "pages": _things(pages, "target", len(rows)),
    }
    return Profiles(topics, vectors, texts["question"].sign(), rarity, links, reported)


def _texts(
    posts: pd.DataFrame, counts: TermCounts, rows: np.ndarray, fix_rows: np.ndarray
) -> dict[str, sparse.csr_array]:
    """The counts of terms in each topic's title, question, whole thread and fix."""
    owners = positions(pd.Series(rows), posts["topic_row"])

    def summed(chosen: np.ndarray) -> sparse.csr_array:
        taken = np.flatnonzero(chosen & (owners >= 0)).astype(np.int32)
        entries = (np.ones(len(taken), np.float32), (owners[taken].astype(np.int32), taken))
        return sparse.csr_array(entries, shape=(len(rows), len(posts))) @ counts.posts

    is_question = (posts["post_number"] == 1).to_numpy(bool)
    title = counts.titles[rows]
    question = summed(is_question) + np.float32(TITLE_WEIGHT) * title
    fix = summed(np.isin(np.arange(len(posts)), fix_rows))
    return {"title": title, "question": question, "thread": question + summed(~is_question), "fix": fix}


def _things(held: pd.DataFrame, column: str, size: int) -> sparse.csr_array:
    counts = incidence(held["row"].to_numpy(), held[column], size)
    return unit_rows(weighted(counts, inverse_frequency(counts)))
