"""For each request that has no fix, the fix in another topic that is likely to help. See docs/ask.md."""

from __future__ import annotations

import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
from scipy.special import expit

from graphkit.analysis.search.likely_fixes.signs import Signs
from graphkit.analysis.search.terms import TermCounts, count_terms
from graphkit.model import schema
from graphkit.model.frames import to_arrow
from graphkit.model.tables import Tables

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # `benchmarks/likely_fixes.py fit` writes it.
LIKELY = 0.6


def likely_fixes(tables: Tables, counts: TermCounts | None = None, workers: int = 1) -> pa.Table:
    """The table `MAY_BE_FIXED_BY` of a whole graph. Its terms are counted unless `counts` has them.

    A logistic regression, fitted on model-labelled pairs of five forums, gives each candidate its chance of
    helping. A request gets its best candidate, if that chance is `LIKELY` or more.
    """
    signs = Signs(tables, counts or stored_counts(tables))
    pairs = signs.candidates(workers)
    if pairs.empty:
        return to_arrow(pairs, schema.TABLES["MAY_BE_FIXED_BY"])
    weights = pd.Series(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
    pairs["chance"] = expit(signs.of(pairs) @ weights).round(3)
    best = pairs[pairs["chance"] >= LIKELY].sort_values(["chance", "target"], ascending=False)
    best, topics = best.drop_duplicates("source"), signs.topics
    found = best.assign(
        source=topics["id"].array[best["source"]],
        target=topics["fix_id"].array[best["target"]],
        error_id=pd.Series(topics["cause"].array[best["source"]], best.index).where(signs.same_cause(best)),
    )
    return to_arrow(found, schema.TABLES["MAY_BE_FIXED_BY"])


def stored_counts(tables: Tables) -> TermCounts:
    titles = tables.frame("Topic", ["title", "in_dump"]).query("in_dump")["title"]
    return count_terms(titles, tables.frame("Post", ["text", "code"]))
