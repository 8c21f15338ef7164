"""Puts the forum's own questions to `ask` again, each time with only what had been written before."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from graphkit.analysis.accuracy.past import Past, past, posts_before
from graphkit.analysis.accuracy.sampling import sampled
from graphkit.analysis.accuracy.trial import Trial
from graphkit.analysis.search.advice import TOPIC_COLUMNS, advise
from graphkit.analysis.search.questions import Question
from graphkit.model.frames import positions, post_blocks
from graphkit.text import urls
from graphkit.text.blocks import Block, pack

HISTORY = 0.3  # The share of the forum that only serves as a past.
WINDOWS = 8
MOST_QUESTIONS = 1_000
SHOWN = 5  # The topics and people that `ask` shows by default.


class Window(NamedTuple):
    """Some questions, the forum before the first of them, and for each the topics and people suggested."""

    past: Past
    questions: list[Question]
    topic_ids: list[list[int]]
    usernames: list[list[str]]


def replay(trial: Trial, topic_ids: pd.Index) -> Iterator[Window]:
    """Ask the opening posts of these topics, in runs of equal length: a rolling origin (Tashman, 2000)."""
    topics = trial.forum.topics.dropna(subset="created_at").sort_values("created_at", kind="stable")
    later = topics[topics["created_at"] >= topics["created_at"].quantile(HISTORY, interpolation="higher")]
    asked = later[later["id"].isin(sampled(topic_ids.intersection(later["id"]), MOST_QUESTIONS))]
    size = max(-(-len(asked) // WINDOWS), 1)
    for start in range(0, len(asked), size):
        moment = asked["created_at"].iloc[start]
        if posts_before(trial.forum, moment).any():
            yield _asked(past(trial, moment), _questions(trial, asked.iloc[start : start + size]))


def _asked(before: Past, questions: list[Question]) -> Window:
    topics = before.tables.frame("Topic", TOPIC_COLUMNS)
    window, ids = Window(before, questions, [], []), topics["id"].to_numpy()
    for advice in advise(before.tables, topics, questions, SHOWN):
        window.topic_ids.append(ids[advice.match.ranked[:SHOWN]].tolist())
        window.usernames.append(advice.experts["username"].tolist())
    return window


def _questions(trial: Trial, topics: pd.DataFrame) -> list[Question]:
    first = trial.forum.questions[positions(trial.forum.topics["id"], topics["id"])].frame()
    facts = topics["id"], topics["title"].fillna(""), post_blocks(first), topics["asker"].fillna("")
    return [
        Question(topic_id, title, *pack(list(map(unlinked, blocks)))[:2], asker, topic_id)
        for topic_id, title, blocks, asker in zip(*facts, strict=True)
    ]


def unlinked(block: Block) -> Block:
    """A block without the addresses of topics, and without the words that link to one: both tell its title.

    >>> links = (("No sound", "/t/no-sound/7"),)
    >>> unlinked(Block("prose", "No sound? https://forum.example/t/mute/8 is old", links=links)).text
    '?  is old'
    """
    text = re.sub(r"\S+", lambda word: "" if _names_topic(word[0]) else word[0], block.text)
    for words, url in block.links:
        text = text.replace(words, "", 1) if _names_topic(url) else text
    return Block(block.kind, text)


def _names_topic(address: str) -> bool:
    return "/t/" in address and urls.topic_address(address.strip("()<>.,;:!?")) is not None
