"""Error families: the topics that share one problem. See docs/families.md."""

from __future__ import annotations

from functools import partial

import numpy as np
import pandas as pd

from graphkit.analysis.errors.families.grouping import families_of
from graphkit.analysis.errors.families.likeness import candidates, chances, linked
from graphkit.analysis.errors.families.names import family_names
from graphkit.analysis.errors.families.profiles import Profiles, profiles_of, troubled_topics
from graphkit.analysis.errors.families.reasons import family_reasons
from graphkit.analysis.search.terms import TermCounts
from graphkit.analysis.threads.endings import Endings
from graphkit.facts.forum import Forum
from graphkit.model.frames import lookup


def error_families(
    forum: Forum,
    counts: TermCounts,
    errors: pd.DataFrame,
    reports: pd.DataFrame,
    endings: Endings,
    workers: int = 1,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The families (`id`, `label`, `reason`) and their members (`source`, `target`, `weight`, `reason`).

    Errors, links, fixes and words give each pair of topics a chance of being one problem, and average
    linkage finds the communities in which that chance is high. A family's id is its lowest topic id.
    """
    topics = troubled_topics(forum, errors, reports, endings.topics)
    if len(topics) < 2:
        return _none()
    profiles = profiles_of(topics, forum, counts, errors, reports, workers)
    members = families_of(len(topics), candidates(profiles, workers), partial(chances, profiles))
    if members.empty:
        return _none()
    members["source"] = profiles.topics["id"].array[members["row"]]
    members["target"] = members.groupby("group")["source"].transform("min")
    members = members.assign(weight=members["weight"].round(3), reason=_ties(profiles, members))
    families = {
        "label": family_names(profiles, members, counts.vocabulary),
        "reason": family_reasons(profiles, members, counts.vocabulary),
    }
    return (
        pd.DataFrame(families, dtype="str").sort_index().rename_axis("id").reset_index(),
        members[["source", "target", "weight", "reason"]],
    )


def _none() -> tuple[pd.DataFrame, pd.DataFrame]:
    families = {"id": "Int64", "label": "str", "reason": "str"}
    members = {"source": "Int64", "target": "Int64", "weight": "float", "reason": "str"}
    return pd.DataFrame(columns=[*families]).astype(families), pd.DataFrame(columns=[*members]).astype(
        members
    )


def _ties(profiles: Profiles, members: pd.DataFrame) -> pd.api.extensions.ExtensionArray:
    """What holds each member: an `error` or a `link` that it shares with another, or else `words`."""
    causes = members[["row", "target"]].merge(profiles.reported.query("not generic"))
    by_error = causes.loc[causes.duplicated(["target", "id"], keep=False), "row"]
    ends = linked(profiles)
    one, other = (lookup(members, "target", pd.Series(rows), key="row") for rows in ends.T)
    by_link = ends[(one == other).fillna(False).to_numpy(bool)].ravel()
    held = [members["row"].isin(by_error), members["row"].isin(by_link)]
    return pd.array(["error", "link", "words"], "str").take(np.select(held, [0, 1], 2))
