"""Applies a user's corrections of errors: these are one, and that one is noise."""

from __future__ import annotations

import pandas as pd

from graphkit.facts.corrected import joined
from graphkit.model.corrections import Corrections
from graphkit.model.frames import lists_by


def corrected_errors(
    errors: pd.DataFrame, reports: pd.DataFrame, corrections: Corrections
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors and their reports (`post_id`, `id`), with merged ones under the id that was named first."""
    known, noise, owners = set(errors["id"]), set(), dict[str, str]()
    for line, _, key, verb, value in corrections.about("error"):
        ids = [each.strip(",").lower() for each in (key, *value.split())]
        if unknown := [each for each in ids if each not in known]:
            corrections.refuse(line, f"the graph has no error {unknown[0]}")
        elif verb == "noise":
            noise.add(ids[0])
        else:
            owners = joined(owners, ids)
    noise = {owners.get(each, each) for each in noise}
    merged = errors[errors["id"].isin(owners)]
    merged = merged.assign(owner=merged["id"].replace(owners))
    errors = errors[~errors["id"].isin({*owners, *noise})].reset_index(drop=True)
    errors = errors.assign(
        corrected=errors["id"].isin(merged["owner"]),
        merged_ids=lists_by(merged, "owner", "id", errors["id"]),
        merged_signatures=lists_by(merged, "owner", "signature", errors["id"]),
    )
    reports = reports_under(owners, reports)
    return errors, reports[~reports["id"].isin(noise)].reset_index(drop=True)


def reports_under(owners: dict[str, str], reports: pd.DataFrame) -> pd.DataFrame:
    """The reports under the ids of their owners. Of a post's reports of one error, the best stays."""
    reports = reports.assign(id=reports["id"].map(lambda error: owners.get(error, error)).astype("str"))
    best = reports.sort_values("score", ascending=False, kind="stable").drop_duplicates(["post_id", "id"])
    return best.sort_index().reset_index(drop=True)
