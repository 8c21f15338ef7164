"""Which of two saved copies is the newer, and which values a newer one has replaced.

A topic's count of views only grows, so it decides where both copies have one. Otherwise `saved_at` does.
"""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd


def is_newer(pairs: pd.DataFrame, one: str, other: str) -> pd.Series:
    """Whether the copy whose columns end in `one` is newer than that whose columns end in `other`."""
    more_views = (pairs[f"views{one}"] - pairs[f"views{other}"]).fillna(0)
    is_later = pairs[f"saved_at{one}"] > pairs[f"saved_at{other}"]
    return ((more_views > 0) | ((more_views == 0) & is_later)).astype(bool)


def newest(copies: pd.DataFrame, ties: Sequence[str]) -> pd.DataFrame:
    """The newest of each topic's copies. The columns in `ties` decide between two that are as new."""
    if copies["topic_id"].is_unique:
        return copies
    copies = copies.assign(has_views=copies["views"].notna())
    for keys, order in (
        (["topic_id", "has_views"], ["views", "saved_at"]),
        (["topic_id"], ["saved_at", "views"]),
    ):
        copies = copies.sort_values([*keys, *order, *ties], na_position="first").drop_duplicates(
            keys, keep="last"
        )
    return copies.drop(columns="has_views")


def without_repeats(copies: pd.DataFrame, saying: Sequence[str]) -> pd.DataFrame:
    """Drop each copy that agrees in these columns with one that is at least as new by both measures."""
    if not copies.duplicated(saying).any():
        return copies.sort_values(list(saying))
    ordered = copies.sort_values([*saying, "views", "saved_at"], ascending=False)
    alike = ordered.groupby([*saying, ordered["views"].isna()], dropna=False, sort=False).ngroup()
    latest_yet = ordered["saved_at"].groupby(alike).cummax().groupby(alike).shift()
    return ordered[(ordered["saved_at"] > latest_yet).fillna(True)].iloc[::-1]


def without_replaced(
    copies: pd.DataFrame, keys: Sequence[str], order: Sequence[str], facts: Sequence[str]
) -> pd.DataFrame:
    """Leave each of these `facts` only in the last copy, by `order`, that states it."""
    repeated = copies[copies.duplicated(keys, keep=False)]
    if repeated.empty:
        return copies
    kept = copies.copy()
    for fact in facts:
        stating = repeated.dropna(subset=fact).sort_values([*order, fact], na_position="first")
        kept.loc[stating.index[stating.duplicated(keys, keep="last")], fact] = None
    return kept
