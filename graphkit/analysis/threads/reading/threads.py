"""Whole threads as columns, and the ways of looking around a post."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

Columns = dict[str, np.ndarray]

_BATCH = 8_000


class Threads:
    """The posts of some whole topics, in order. Every array has a value a post, unless it says otherwise.

    A row of -1 means "no such post". The columns are those that `threads_of` and later steps make: NumPy
    arrays, but for the `body`, and for other text, which is in pandas arrays.
    """

    def __init__(self, columns: Mapping[str, Any]) -> None:
        self.columns = dict(columns)
        self.rows = np.arange(len(self["back"]))
        self.is_reply = self["back"] > 0
        self.starts = np.flatnonzero(~self.is_reply)  # A value a topic.
        self.topic = np.cumsum(~self.is_reply) - 1
        self.root = self.starts[self.topic]
        self.parent = np.where(self.is_reply, self.rows - self["back"], -1)
        self.spoken = self.is_reply & ~self["is_bot"] & ~self["hidden"]
        self.own = self.spoken & self["by_asker"]
        self.helper = self.spoken & ~self["by_asker"]

    def __getitem__(self, column: str) -> np.ndarray:
        return np.asarray(self.columns[column])

    def texts(self, column: str) -> pa.Array:
        """A column of text, as one Arrow array."""
        return pa.concat_arrays(pa.chunked_array(pa.array(self.columns[column], pa.large_string())).chunks)

    def prose(self) -> pa.Array:
        """The prose of every post, which is read from disk."""
        return self.columns["body"].arrow(["text"])["text"].combine_chunks()

    def block(self, columns: Iterable[str]) -> np.ndarray:
        """Posts by these columns."""
        return np.array([self[column] for column in columns], np.float32).T

    def only(self, topics: np.ndarray) -> Threads:
        """The topics in this mask."""
        return self._cut(np.flatnonzero(topics[self.topic]))

    def _cut(self, rows: np.ndarray | slice) -> Threads:
        return Threads({name: column[rows] for name, column in self.columns.items()})

    def plus(self, columns: Columns) -> Threads:
        """The same threads with more columns."""
        return Threads(self.columns | columns)

    def batches(self) -> Iterator[Threads]:
        """The threads in runs of whole topics, small enough to bound the memory of any step."""
        cuts = self.starts[np.unique(self.starts // _BATCH, return_index=True)[1]]
        return (self._cut(slice(start, end)) for start, end in pairwise([*cuts, len(self.rows)]))

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum in each topic."""
        return np.asarray(np.add.reduceat(values, self.starts, dtype=np.float64))

    def most(self, values: np.ndarray) -> np.ndarray:
        """The maximum in each topic."""
        return np.asarray(np.maximum.reduceat(values, self.starts))

    def first(self, mask: np.ndarray) -> np.ndarray:
        """The row of each topic's first post in the mask."""
        rows = np.minimum.reduceat(np.where(mask, self.rows, len(mask)), self.starts)
        return np.where(rows < len(mask), rows, -1)

    def last(self, mask: np.ndarray) -> np.ndarray:
        """The row of each topic's last post in the mask."""
        return self.most(np.where(mask, self.rows, -1))

    def best(self, values: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """The row of each topic's first post with the highest value in the mask."""
        return self.first(mask & (values == self.most(np.where(mask, values, -np.inf))[self.topic]))

    def previous(self, mask: np.ndarray) -> np.ndarray:
        """The row of the topic's latest earlier post in the mask."""
        rows = np.r_[-1, np.maximum.accumulate(np.where(mask, self.rows, -1))[:-1]]
        return np.where(rows >= self.root, rows, -1)

    def next(self, mask: np.ndarray) -> np.ndarray:
        """The row of the topic's earliest later post in the mask."""
        ahead = np.minimum.accumulate(np.where(mask, self.rows, len(mask))[::-1])[::-1]
        rows = np.r_[ahead[1:], len(mask)]
        return np.where(np.r_[self.topic, -1][rows] == self.topic, rows, -1)

    def most_before(self, values: np.ndarray) -> np.ndarray:
        """The maximum over the topic's earlier posts, or 0. Values lie between 0 and 1."""
        return at(_running_most(values, self.topic), np.where(self.is_reply, self.rows - 1, -1))

    def most_after(self, values: np.ndarray) -> np.ndarray:
        """The maximum over the topic's later posts, or 0. Values lie between 0 and 1."""
        following = np.where(np.r_[self.is_reply[1:], False], self.rows + 1, -1)
        return at(_running_most(values[::-1], -self.topic[::-1])[::-1], following)

    def most_in_replies(self, values: np.ndarray) -> np.ndarray:
        """The maximum over the post's direct replies, or 0."""
        found = np.zeros(len(values), values.dtype)
        np.maximum.at(found, self.parent[self.is_reply], values[self.is_reply])
        return found


def at(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The values in these rows, and 0 for row -1.

    >>> at(np.array([4, 5]), np.array([1, -1])).tolist()
    [5, 0]
    """
    found: np.ndarray = values[rows]
    found[rows < 0] = 0
    return found


def joined(parts: list[Columns]) -> Columns:
    """The columns of several runs of threads, end to end. The parts are emptied on the way."""
    return {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}


def log_odds(chances: np.ndarray) -> np.ndarray:
    """Half the log-odds, kept finite."""
    return np.asarray(np.log((chances + 0.01) / (1.01 - chances)) / 2)


def _running_most(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The running maximum in each ascending group. Lifted above all earlier groups, each starts afresh."""
    lift = groups << 21
    return np.asarray(
        (np.maximum.accumulate((values * 2.0**20).astype(np.int64) + lift) - lift) / 2**20, np.float32
    )
