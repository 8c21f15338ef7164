"""Reply chains, and the ways in which threads reach a fix."""

from __future__ import annotations

from typing import Annotated

import numpy as np
import pandas as pd

from graphkit.analysis.groups import outcome_counts
from graphkit.analysis.threads.trees import path_to
from graphkit.model.frames import lists_by, lookup, rows_numbered
from graphkit.model.schema import TOPIC
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, Option, report
from graphkit.reports.fields import ANSWER_KINDS, duration, in_words, percent, properties
from graphkit.reports.lookup import topic_id

EXAMPLES = 3
PATTERNS = {
    "direct": "a direct answer",
    "after_clarifying": "after clarifying",
    "after_failed_try": "after a failed try",
    "hand_off": "after a hand-off to another person",
    "by_asker": "by the asker",
}

_TREE = ["id", "topic_id", "post_number", "parent_number", "depth", "username", "role"]
_CHAIN_ENDS = 3


def _steps(steps: list[object]) -> str:
    shown = [in_words(str(step)).replace("request for details", "asks") for step in steps if step]
    if len(shown) > 2 * _CHAIN_ENDS + 1:
        shown[_CHAIN_ENDS:-_CHAIN_ENDS] = ["…"]
    return " → ".join(shown) or "-"


def _people(usernames: list[str | None]) -> str:
    return ", ".join(dict.fromkeys(filter(None, usernames))) or "-"


@report(
    fields={
        "topic_id": "The chain's topic.",
        "title": "That topic's title.",
        "length": "Posts on the chain.",
        "post_numbers": "Their numbers, from the question on.",
        "usernames": "Their authors.",
        "roles": "Their roles.",
        "reaches_solution": "A post on it solved the topic.",
        "solution": "If so, `accepted` or `inferred`.",
        **properties(TOPIC, "outcome", "outcome_basis", "corrected", "url"),
    },
    columns=[
        Column("topic_id", "topic"),
        Column("title", link="url"),
        Column("length"),
        Column("outcome"),
        Column("post_numbers", "posts", _steps),
        Column("outcome_basis", "how known", spare=True),
        Column("roles", show=_steps, spare=True),
        Column("usernames", "people", _people, spare=True),
        Column("pattern", "the fix came", PATTERNS.__getitem__),
        Column("topics"),
        Column("share", show=percent),
        *ANSWER_KINDS,
        Column("median_hours_to_fix", "median time", duration),
        Column("example_topic_ids", "examples", spare=True),
    ],
    example="--topic 89547",
)
def chains(
    tables: Tables,
    topic: Annotated[int | str | None, Option("One topic, by id or address.", metavar="ID")] = None,
    *,
    to_solution: Annotated[bool, Option("End chains at the solution.", bool)] = False,
    one_per_topic: Annotated[
        bool, Option("Only each topic's longest, as the table always has it.", bool)
    ] = False,
    patterns: Annotated[bool, Option("Count the ways in which threads reach a fix.", bool)] = False,
    limit: int = 0,
) -> pd.DataFrame:
    """A chain runs from a question to a reply that nobody answered. The longest comes first.

    In the terminal, one topic is drawn as a tree. With `patterns`, a row is one way to a fix:
    `pattern`, `topics`, `share`, `accepted`, `inferred`, `unconfirmed`, `median_hours_to_fix`,
    `example_topic_ids` and `example_urls`.
    """
    wanted = None if topic is None else [topic_id(tables, topic)]
    if patterns:
        tables.require_current("--patterns")
        return _patterns(
            tables.frame("Topic") if wanted is None else tables.rows_with("Topic", "id", wanted, None)
        )
    posts = (
        tables.frame("Post", _TREE) if wanted is None else tables.rows_with("Post", "topic_id", wanted, _TREE)
    )
    parents = rows_numbered(posts, "parent_number")
    solving = lookup(tables.frame("SOLVED_BY", ["target", "basis"]), "basis", posts["id"], key="target")
    is_end = solving.notna() if to_solution else ~np.isin(np.arange(len(posts)), parents)
    ends = posts[is_end & (parents >= 0)].sort_values("depth", ascending=False, kind="stable")
    ends = ends.drop_duplicates("topic_id") if one_per_topic else ends
    total, ends = len(ends), ends.iloc[: limit or None].reset_index()

    parent_list = parents.tolist()
    paths = [path_to(parent_list, row) for row in ends["index"]]

    def along(values: pd.Series) -> pd.Series:
        plain = values.to_numpy(object, na_value=None)
        return pd.Series([plain[path].tolist() for path in paths], dtype=object)

    solution = pd.Series([next(filter(None, bases), None) for bases in along(solving)], dtype="str")
    topics = tables.frame("Topic", ["id", "title", "outcome", "outcome_basis", "corrected", "url"])
    found = pd.DataFrame(
        {
            "topic_id": ends["topic_id"],
            "title": lookup(topics, "title", ends["topic_id"]),
            "length": ends["depth"] + 1,
            **{f"{name}s": along(posts[name]) for name in ("post_number", "username", "role")},
            "reaches_solution": solution.notna(),
            "solution": solution,
            **{name: lookup(topics, name, ends["topic_id"]) for name in topics.columns[2:]},
        }
    )
    found.attrs["total"] = total
    return found


def _patterns(topics: pd.DataFrame) -> pd.DataFrame:
    """The examples are the surest short threads, which show a pattern most plainly."""
    topics = topics.join(outcome_counts(topics)).dropna(subset="pattern")
    found = topics.groupby("pattern", as_index=False).agg(
        topics=("id", "size"),
        **{column.field: (column.field, "sum") for column in ANSWER_KINDS},
        median_hours_to_fix=("hours_to_fix", "median"),
    )
    found = found.sort_values("topics", ascending=False, kind="stable", ignore_index=True)
    found.insert(2, "share", (found["topics"] / len(topics)).round(3))
    ranked = topics.assign(short=topics["posts"] <= 8).sort_values(
        ["short", "outcome_confidence", "id"], ascending=False
    )
    examples = ranked.groupby("pattern").head(EXAMPLES)
    found = found.round({"median_hours_to_fix": 2}).assign(
        example_topic_ids=lists_by(examples, "pattern", "id", found["pattern"]),
        example_urls=lists_by(examples.dropna(subset="url"), "pattern", "url", found["pattern"]),
    )
    found.attrs["basis"] = (
        f"Of {len(topics):,} solved or answered requests. `graphkit thread ID` shows an example."
    )
    return found
