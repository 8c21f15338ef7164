"""Each period against the one before it."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.statistics.shares import CONFIDENCE, difference_interval
from graphkit.analysis.trends.measures import DEADLINES

FEWEST = 10  # Requests that each of two periods needs before they are judged.
SHARES = ("solved_share", "resolved_share", "unanswered_share")
MEDIANS = ("median_hours_to_first_reply", "median_hours_to_fix")

_EACH_CONFIDENCE = 1 - (1 - CONFIDENCE) / len(DEADLINES)  # Bonferroni's, since either measure can decide.


def rows_before(rows: pd.DataFrame) -> pd.DataFrame:
    """For each row, that of the same group in the period before, or nulls."""
    keys = ["group_id", "period"]
    return rows[keys].merge(rows.assign(period=rows["period"] + 1), on=keys, how="left").set_index(rows.index)


def changes(rows: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Differences from the row before. Counts are compared only where they are `comparable`."""
    found = {name: (rows[name] - before[name]).round(3) for name in (*SHARES, *MEDIANS)}
    for name in ("requests", "askers", "resolvers"):
        found[name] = (rows[name] - before[name].fillna(0)).where(rows["comparable"]).astype("Int64")
    return pd.DataFrame(found).add_suffix("_change")


def directions(rows: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """For each deadline, 1 if clearly more requests met it than before, -1 if fewer, and else 0.

    NaN where there are too few to judge. Marks make fixes known that the threads alone do not, so fixes are
    not judged across the start of marks.
    """
    found = {}
    for name, _ in DEADLINES.values():
        counts = [
            part[f"{name}_{count}"].to_numpy(float, na_value=np.nan)
            for part in (rows, before)
            for count in ("hits", "cases")
        ]
        low, high = difference_interval(counts[0], counts[1], counts[2], counts[3], _EACH_CONFIDENCE)
        enough = (counts[1] >= FEWEST) & (counts[3] >= FEWEST)
        found[name] = pd.Series((low > 0).astype(float) - (high < 0), rows.index).where(enough)
    fixes = DEADLINES["fix"][0]
    found[fixes] = found[fixes].mask(across_marks(rows, before))
    return pd.DataFrame(found)


def across_marks(rows: pd.DataFrame, before: pd.DataFrame) -> pd.Series:
    return (rows["marks"] == "start") | (before["marks"] == "start")


def verdicts(moved: pd.DataFrame) -> pd.Series:
    """`better`, `worse`, `mixed` or `unclear`, from the `directions`. Null where nothing was judged."""
    up, down = (moved > 0).any(axis=1), (moved < 0).any(axis=1)
    named = np.select([up & down, up, down], ["mixed", "better", "worse"], "unclear")
    return pd.Series(named, moved.index, "str").where(moved.notna().any(axis=1))
