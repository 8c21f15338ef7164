"""Shows a graph of format 1 in today's schema, without changing its folder or its findings.

That format tells only solved topics from the rest. Every topic is taken for a request, and none for answered.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec
import pandas as pd
import pyarrow as pa

from graphkit.analysis.search.likely_fixes import likely_fixes
from graphkit.analysis.totals import with_totals
from graphkit.facts.now import forum_now
from graphkit.model import schema
from graphkit.model.frames import arrow_schema, lookup, to_arrow
from graphkit.model.tables import Computed, Tables, Widened


def in_current_schema(old: Tables) -> Tables:
    """The same graph with every table and column of today. What cannot be known from it is null."""

    def widened(name: str, add: Callable[[pd.DataFrame], pd.DataFrame]) -> pa.Table:
        return to_arrow(add(old.frame(name)), schema.TABLES[name])

    def empty(rows: pd.DataFrame) -> list[list[str]]:
        return [[]] * len(rows)

    additions: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
        "Topic": partial(_topics, old),
        "User": lambda users: users.assign(corrected=False, other_usernames=empty),
        "Error": lambda errors: errors.assign(
            generic=False, corrected=False, merged_ids=empty, merged_signatures=empty
        ),
        "ANSWERED": lambda answered: answered.assign(unconfirmed=False),
        "Cluster": lambda clusters: clusters,
    }
    sources = {name: Computed(partial(widened, name, add)) for name, add in additions.items()}
    absent = {name: arrow_schema(model) for name, model in schema.TABLES.items() if name not in old.sources}
    now = forum_now(old.frame("Topic", ["created_at"])["created_at"])
    tables = replace(old, manifest=msgspec.structs.replace(old.manifest, now=None if pd.isna(now) else now))
    empties = {name: Computed.of(columns.empty_table()) for name, columns in absent.items()}
    tables = tables.replace(
        **sources, **empties, Post=Widened(old.sources["Post"], arrow_schema(schema.POST))
    )
    return with_totals(tables.replace(MAY_BE_FIXED_BY=Computed(lambda: likely_fixes(tables))))


def _topics(old: Tables, topics: pd.DataFrame) -> pd.DataFrame:
    solved_by, ids = old.frame("SOLVED_BY").drop_duplicates("source"), topics["id"]
    fixes = lookup(solved_by, "target", ids, key="source")
    return topics.assign(
        outcome=topics["status"].replace(["accepted", "inferred"], "solved"),
        outcome_basis=topics["status"].map({"accepted": "marked", "inferred": "confirmed"}),
        **{
            f"outcome_{name}": lookup(solved_by, name, ids, key="source")
            for name in ("confidence", "evidence")
        },
        corrected=False,
        fix_post_number=lookup(old.frame("Post", ["id", "post_number"]), "post_number", fixes),
        hours_to_fix=topics["hours_to_solution"],
    )
