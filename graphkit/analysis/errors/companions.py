"""Joins the errors that always come together: they are the lines of one failure."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import permutations

import pandas as pd

from graphkit.analysis.errors.corrected import reports_under

MIN_TOPICS = 3
MIN_SHARE = 0.8  # People cut their logs, so "always" leaves some room.


def join_companions(errors: pd.DataFrame, reports: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors and reports, with each companion under the error that best stands for the failure.

    Two errors are companions if they share a post in MIN_TOPICS topics, and in MIN_SHARE of the topics of
    each. An error that a correction touched is left alone.
    """
    owners = _owners(errors[~errors["corrected"]], reports)
    signatures, joined = dict(zip(errors["id"], errors["signature"], strict=True)), defaultdict(list)
    for companion, owner in sorted(owners.items()):
        joined[owner].append(companion)
    errors = errors[~errors["id"].isin(owners)].reset_index(drop=True)
    rows = list(zip(errors["id"], errors["merged_ids"], errors["merged_signatures"], strict=True))
    errors = errors.assign(
        merged_ids=[[*ids, *joined[error]] for error, ids, _ in rows],
        merged_signatures=[[*names, *map(signatures.get, joined[error])] for error, _, names in rows],
    )
    return errors, reports_under(owners, reports)


def _owners(errors: pd.DataFrame, reports: pd.DataFrame) -> dict[str, str]:
    """For each companion, the error that stays: a cause, then the best scored, then the most reported."""
    topics = reports.groupby("id")["topic_id"].nunique()
    common = errors[errors["id"].map(topics) >= MIN_TOPICS]
    reports = reports[reports["id"].isin(common["id"])]
    in_post = defaultdict(list)
    for post, topic, error in zip(*(reports[c].tolist() for c in ("post_id", "topic_id", "id")), strict=True):
        in_post[topic, post].append(error)
    met = {(topic, pair) for (topic, _), ids in in_post.items() for pair in permutations(ids, 2)}
    companions = defaultdict(list)
    for (one, other), count in Counter(pair for _, pair in met).items():
        if count >= max(MIN_TOPICS, MIN_SHARE * max(topics[one], topics[other])):
            companions[one].append(other)

    scores = reports.groupby("id")["score"].sum().round(2)
    generic = dict(zip(common["id"], common["generic"], strict=True))
    owners: dict[str, str] = {}
    for error in sorted(companions, key=lambda e: (generic[e], -scores[e], -topics[e], e)):
        if owners.setdefault(error, error) == error:
            owners = dict.fromkeys(companions[error], error) | owners
    return {companion: owner for companion, owner in owners.items() if companion != owner}
