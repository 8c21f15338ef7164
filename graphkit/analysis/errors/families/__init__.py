"""Error families: the problem topics that share one problem."""

from __future__ import annotations

import pandas as pd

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

    Topics are of one family if their main error is the same, and not generic.
    """
    main = reports[reports["main"] & reports["id"].isin(errors.loc[~errors["generic"], "id"])]
    main = main[main["id"].duplicated(keep=False)]
    main = main.assign(source=main["topic_id"], target=main.groupby("id")["topic_id"].transform("min"))
    first = main.drop_duplicates("target").sort_values("target")
    families = pd.DataFrame({"id": first["target"], "label": lookup(errors, "signature", first["id"])})
    members = main[["source", "target"]].assign(weight=1.0, reason="error")
    return families.assign(reason="They report the same error."), members
