"""Applies the names that a user's corrections give to families."""

from __future__ import annotations

import pandas as pd

from graphkit.model.corrections import Corrections


def named_families(families: pd.DataFrame, members: pd.DataFrame, corrections: Corrections) -> pd.DataFrame:
    """The families with their stated labels. A name goes with its topic, so it outlasts a change of id."""
    family_of = dict(zip(members["source"].astype("str"), members["target"], strict=True))
    names = {}
    for line, _, key, _, name in corrections.about("family"):
        if key in family_of:
            names[family_of[key]] = name
        else:
            corrections.refuse(line, f"the graph has no family {key}")
    stated = families["id"].map(names).astype("str")
    return families.assign(label=stated.fillna(families["label"]), corrected=stated.notna())
