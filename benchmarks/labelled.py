"""Joins the labels in labels/threads.jsonl and labels/fix_kinds.jsonl to the forums that they name."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from graphkit.analysis.search.terms import count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads.parents import reply_parents
from graphkit.analysis.threads.reading.source import threads_of
from graphkit.analysis.threads.reading.threads import Threads
from graphkit.analysis.threads.reading.titles import untagged
from graphkit.facts.copies import read_copies
from graphkit.facts.forum import Forum, resolve
from graphkit.facts.merge import merge
from graphkit.model.bodies import Bodies
from graphkit.workers import cores

LABELS = Path(__file__).with_name("labels")
TEXTS = ("title", "stated_intent", "stated_outcome")
FITTED = ("mangoh", "redash", "slicer", "urho3d")  # Any other labelled forum is only ever measured.


def read_labels() -> pd.DataFrame:
    """A row a topic. Where only the question and one answer were read, the `ending` is empty."""
    whole, partly = (pd.read_json(LABELS / f"{name}.jsonl", lines=True) for name in ("threads", "fix_kinds"))
    partly = partly.assign(ending="", sample="", sure=False, roles=[{}] * len(partly))
    return pd.concat([whole.assign(ending=whole["outcome"].fillna("other")), partly])


def read_forum(dump: Path) -> Forum:
    return resolve(merge(read_copies([dump], cores(), shown=True).facts))


def all_threads(forum: Forum) -> Threads:
    """A forum's threads as they were labelled: without tags in titles, and with marks moved to `mark`."""
    vectors = post_vectors(count_terms(forum.topics["title"], forum.bodies))
    threads = threads_of(forum, reply_parents(forum, vectors)["parent"].to_numpy(), vectors)
    return threads.plus(
        {
            "mark": threads["accepted"],
            "accepted": np.zeros(len(threads.rows), bool),
            "title": pd.array(untagged(threads.texts("title")), "str"),
        }
    )


def with_labels(threads: Threads, forum: str) -> Threads:
    """The labelled threads, with labels on every post. `fix_rank` is 1 for the best fix and 0 for none."""
    labels = read_labels().query("forum == @forum").set_index("topic_id")
    threads = threads.only(np.isin(threads["topic_id"][threads.starts], labels.index))
    labels = labels.loc[threads["topic_id"]]
    posts = list(zip(threads["number"].tolist(), labels["roles"], labels["fix_posts"], strict=True))
    return threads.plus(
        {
            **{
                name: labels[name].fillna("").to_numpy(str)
                for name in ("forum", "intent", "ending", "fix_kind", "sample")
            },
            "sure": labels["sure"].to_numpy(bool),
            "role": np.array([roles.get(str(number), "") for number, roles, _ in posts]),
            "fix_rank": np.array([fixes.index(n) + 1 if n in fixes else 0 for n, _, fixes in posts]),
        }
    )


def labelled_threads(folder: Path) -> Threads:
    """The labelled threads of every forum, each of which `folder` holds as NAME.jsonl or NAME.jsonl.xz."""
    names = sorted(read_labels()["forum"].unique())
    dumps = {name: min(folder.glob(f"{name}.jsonl*"), default=None) for name in names}
    if lacking := [name for name, dump in dumps.items() if dump is None]:
        raise SystemExit(f"{folder} lacks {', '.join(f'{name}.jsonl' for name in lacking)}")
    return together([with_labels(all_threads(read_forum(dump)), name) for name, dump in dumps.items()])


def together(parts: list[Threads]) -> Threads:
    columns = [dict(part.columns) for part in parts]
    bodies = Bodies().plus([each.pop("body").arrow() for each in columns])
    frame = pd.concat(map(pd.DataFrame, columns))
    joined = {name: values.array if name in TEXTS else values.to_numpy() for name, values in frame.items()}
    return Threads(joined | {"body": bodies})


def of_forums(threads: Threads, *forums: str) -> Threads:
    """The threads of these forums, with rows counted afresh."""
    return _recounted(threads.only(np.isin(threads["forum"][threads.starts], forums)))


def read_whole(threads: Threads) -> Threads:
    """The threads whose ending is labelled, with rows counted afresh."""
    return _recounted(threads.only(threads["ending"][threads.starts] != ""))


def drawn_at_random(threads: Threads) -> Threads:
    """The threads that stand for their forums. The others were picked to teach something."""
    return _recounted(threads.only(np.isin(threads["sample"][threads.starts], ["any", "error"])))


def _recounted(threads: Threads) -> Threads:
    return threads.plus({"row": threads.rows})
