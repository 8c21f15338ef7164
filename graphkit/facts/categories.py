"""Each topic's category, and each category's name."""

from __future__ import annotations

import zlib
from collections.abc import Mapping

import pandas as pd


def categories(topics: pd.DataFrame, names: Mapping[int, str]) -> tuple[pd.Series, pd.DataFrame]:
    """Each topic's category id, and the `id` and `name` of those in use. `names` overrule the topics' own.

    A category that the input gives only by name gets a negative stand-in id, made from that name.
    """
    stated = topics.dropna(subset=["category_id", "category_name"])
    known = dict(zip(stated["category_id"].tolist(), stated["category_name"], strict=True)) | dict(names)
    ids = {name.lower(): number for number, name in sorted(known.items(), reverse=True)}
    for name in sorted(topics.loc[topics["category_id"].isna(), "category_name"].dropna().unique()):
        known.setdefault(ids.setdefault(name.lower(), -1 - zlib.crc32(name.lower().encode())), name)
    topic_ids = topics["category_id"].fillna(topics["category_name"].str.lower().map(ids).astype("Int64"))
    used = topic_ids.dropna().drop_duplicates().sort_values()
    return topic_ids, pd.DataFrame({"id": used.array, "name": pd.array([known.get(i) for i in used], "str")})
