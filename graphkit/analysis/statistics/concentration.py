"""On how few people some work rests."""

from __future__ import annotations

import pandas as pd


def absence_factors(contributions: pd.Series, groups: pd.Series) -> pd.Series:
    """For each group, the fewest people who make half of its contributions. A row is one person's count.

    This is the contributor absence factor of the CHAOSS project, whose definition works this example:

    >>> absence_factors(pd.Series([1000, 202, 90, 33, 332, 343, 42, 433]), pd.Series(["all"] * 8)).to_dict()
    {'all': 2}
    """
    largest_first = contributions.sort_values(ascending=False)
    by_group = largest_first.groupby(groups)
    made_by_larger = by_group.cumsum() - largest_first
    return (2 * made_by_larger < by_group.transform("sum")).groupby(groups).sum()
