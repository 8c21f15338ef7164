"""Keeps the `wording` of posts in the memo, so that an update reads only the topics that changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from graphkit.analysis.threads.reading.model import Model
from graphkit.analysis.threads.reading.threads import Columns, Threads
from graphkit.analysis.threads.reading.wording import wording
from graphkit.model.memo import Memo, keys_of
from graphkit.workers import each_in_threads


def remembered_wording(
    threads: Threads, model: Model, workers: int, memo: Memo
) -> Callable[[Threads], Columns]:
    """The function from a batch of these threads to its `wording`."""
    example = wording(threads.only(threads.starts == 0), model)
    record = np.dtype([(name, column.dtype) for name, column in example.items()])

    def encoded(some: Threads) -> list[bytes]:
        records = np.rec.fromarrays(list(wording(some, model).values()), record)
        return list(records.view(f"V{record.itemsize}").tolist())

    def read(rows: np.ndarray) -> Iterator[list[bytes]]:
        changed = threads.only(np.isin(threads.starts, rows))
        return each_in_threads(encoded, changed.batches() if len(rows) else (), workers)

    results = memo.map("wording", read, _keys(threads))

    def worded(some: Threads) -> Columns:
        records = np.frombuffer(b"".join(results.of(np.searchsorted(threads["row"], some["row"]))), record)
        return {name: records[name].copy() for name in example}

    return worded


def _keys(threads: Threads) -> np.ndarray:
    """A post's key changes with any post of its topic, since threads are read whole."""
    given = {"title": threads.columns["title"], "own": threads.own, "helper": threads.helper}
    posts = threads.columns["body"].checksums[["text"]].assign(**given, number=threads["number"])
    posts = keys_of(posts.assign(topic=threads["topic_id"]))
    return keys_of(
        pd.DataFrame({"post": posts, "topic": np.add.reduceat(posts, threads.starts)[threads.topic]})
    )
