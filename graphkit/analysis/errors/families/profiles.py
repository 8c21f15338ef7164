"""What each problem topic says, reports and points to, in the form in which two are compared."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from graphkit.analysis.clusters.similarity import incidence, is_shared
from graphkit.analysis.errors.families.symptoms import symptoms_in
from graphkit.analysis.errors.families.wordings import last_name, term_marks, without_names, wrapper_terms
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.search.top_products import strongest, top_products
from graphkit.analysis.search.vectors import inverse_frequency, topic_counts, unit_rows, weighted
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup, positions
from graphkit.text.errors.keys import split_kind

TERMS_A_TEXT = 60
TOPICS_A_TERM = 200  # The cap that keeps the search for neighbours linear in the number of topics.
# One rare word in common makes two topics one subject; it takes several plain ones to make them one problem.
RARITY_POWER = 0.5
TITLE_POWER = 0.3  # Words that people put in titles say what went wrong; the rest of a log does not.
OTHERS = 5
OPENING = 500  # Characters of a question in which its symptom is looked for.


@dataclass(frozen=True)
class Profiles:
    """The topics that may be in a family. The rows of each matrix are those of `topics`.

    Besides the columns of `troubled_topics`, a topic has how `ordinary` its words are: their mean cosine with
    the five nearest topics that are no problems, less the median of that. `titled` is how much of its main
    error the titles of that error's topics hold, on average: people name their problem, but not the noise in
    their logs. `name` is what that error quotes, if anything, and `wording` is the rest of it.
    The words of a topic's generic errors count nowhere.
    """

    topics: pd.DataFrame
    vectors: dict[str, sparse.csr_array]  # Vectors for cosines, by what they describe.
    titles: sparse.csr_array  # Each term's share of the title's weight,
    messages: sparse.csr_array  # and of the main error's, unless that is generic.
    complaints: sparse.csr_array  # 1 for each term of that error but for its exception's name.
    asked: sparse.csr_array  # 1 for each term of the title, the question and the main error.
    symptoms: tuple[np.ndarray, np.ndarray]  # Those in the title, and those there or in the opening.
    rarity: np.ndarray  # Of each term.
    links: pd.DataFrame  # `row`, and the id of a `target` topic that it links to.
    reported: pd.DataFrame  # `row`, and the `id`, `signature` and `generic` of an error in its question.


def troubled_topics(
    forum: Forum, errors: pd.DataFrame, reports: pd.DataFrame, endings: pd.DataFrame
) -> pd.DataFrame:
    """The problems, and the questions whose main error names a cause, indexed by their rows in the forum.

    Each has its `id`, `root_id`, `title`, `text`, `fix_row`, main `error_id`, and whether that is `generic`.
    """
    error_id = lookup(reports[reports["main"]], "id", forum.topics["id"], key="topic_id")
    generic = lookup(errors, "generic", error_id).fillna(False).astype(bool)
    topics = forum.topics[["id", "root_id"]].assign(
        title=forum.topics["title"].fillna(""), error_id=error_id, generic=generic, fix_row=endings["fix_row"]
    )
    intent = endings["intent"]
    topics = topics[(intent == "problem") | ((intent == "question") & error_id.notna() & ~generic)]
    return topics.assign(text=forum.questions[topics.index.to_numpy()].frame(["text"])["text"].array)


def profiles_of(
    topics: pd.DataFrame,
    forum: Forum,
    counts: TermCounts,
    errors: pd.DataFrame,
    reports: pd.DataFrame,
    workers: int = 1,
) -> Profiles:
    """The profiles of one or more `troubled_topics`."""
    rows, topics, posts = topics.index.to_numpy(), topics.reset_index(drop=True), forum.posts

    def by_row(frame: pd.DataFrame, post_ids: pd.Series) -> pd.DataFrame:
        places = positions(topics["id"], lookup(posts, "topic_id", post_ids))
        return frame.assign(row=places)[places >= 0].drop_duplicates(ignore_index=True)

    links = by_row(forum.references[["target"]], forum.references["source"])
    pages = by_row(forum.links_to[["target"]], forum.links_to["source"])
    in_questions = reports[reports["post_id"].isin(topics["root_id"])]
    reported = by_row(in_questions[["id"]], in_questions["post_id"])
    reported = reported.merge(errors[["id", "signature", "generic"]])

    threads, fix_rows = topic_counts(counts, posts, reply_weight=1), topics["fix_row"].to_numpy(np.int64)
    causes = lookup(errors, "signature", topics["error_id"]).mask(topics["generic"].to_numpy())
    message = term_marks(causes, counts.vocabulary)
    wrappers = wrapper_terms(errors, reports, topics["id"], counts.titles[rows], counts.vocabulary)
    wrappers -= wrappers.multiply(message)
    thread, title, question, fix = (
        text - text.multiply(wrappers)
        for text in (
            threads[rows],
            counts.titles[rows],
            counts.posts[positions(posts["id"], topics["root_id"])],
            sparse.diags_array((fix_rows >= 0).astype(np.float32)) @ counts.posts[fix_rows],
        )
    )
    rarity = inverse_frequency(threads)
    weights = rarity**RARITY_POWER * _title_shares(counts.titles, threads) ** TITLE_POWER
    shared = is_shared(thread)
    vectors = {
        "thread": _vectors(thread, weights, shared),
        "title": unit_rows(title.sign()),
        "message": unit_rows(weighted(message, inverse_frequency(message))),
        "fix": unit_rows(weighted(fix, rarity**RARITY_POWER)),
        "causes": _things(reported[~reported["generic"].astype(bool)], "id", len(rows)),
        "cited": _things(links, "target", len(rows)),
        "pages": _things(pages, "target", len(rows)),
    }
    others = _vectors(threads[np.setdiff1d(np.arange(len(forum.topics)), rows)], weights, shared)
    ordinary = nearest(vectors["thread"], others, OTHERS, workers).sum(axis=1) / OTHERS
    titles, messages = (unit_rows(weighted(text, rarity)).power(2) for text in (title, message))
    titled = pd.Series(messages.multiply(title.sign()).sum(axis=1)).groupby(topics["error_id"])
    topics = topics.assign(
        ordinary=ordinary - np.median(ordinary),
        titled=titled.transform("mean").fillna(0),
        name=causes.map(last_name, na_action="ignore"),
        wording=causes.map(without_names, na_action="ignore"),
    )
    in_title = symptoms_in(topics["title"])
    symptoms = in_title, in_title | symptoms_in(topics["text"].str[:OPENING])
    asked = (title + question + message).sign()
    complaints = term_marks(causes.fillna("").map(lambda cause: split_kind(cause)[1]), counts.vocabulary)
    return Profiles(topics, vectors, titles, messages, complaints, asked, symptoms, rarity, links, reported)


def nearest(vectors: sparse.csr_array, among: sparse.csr_array, count: int, workers: int) -> sparse.csr_array:
    """For each of the `vectors`, its cosines with the `count` nearest `among` some others."""
    return top_products(vectors, strongest(among.T.tocsr(), TOPICS_A_TERM), count, workers)


def _title_shares(titles: sparse.csr_array, threads: sparse.csr_array) -> np.ndarray:
    """Of the topics that hold each term, the share that have it in their title; about 0.05 for a rare one."""
    return np.asarray((titles.count_nonzero(axis=0) + 0.3) / (threads.count_nonzero(axis=0) + 6), np.float32)


def _vectors(counts: sparse.csr_array, weights: np.ndarray, shared: np.ndarray) -> sparse.csr_array:
    """The strongest of the `shared` terms. The others tie nothing, but still count in a vector's length."""
    if not counts.shape[0]:
        return counts
    vectors = unit_rows(weighted(counts, weights))
    vectors.data *= shared[vectors.indices]
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    return sparse.diags_array(lengths) @ unit_rows(strongest(vectors, TERMS_A_TEXT))


def _things(held: pd.DataFrame, column: str, size: int) -> sparse.csr_array:
    counts = incidence(held["row"].to_numpy(), held[column], size)
    return unit_rows(weighted(counts, inverse_frequency(counts)))
