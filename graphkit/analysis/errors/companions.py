"""Joins the errors that are one failure: lines that always come together, and a message passed on."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import permutations

import pandas as pd

from graphkit.analysis.errors.corrected import reports_under
from graphkit.facts.corrected import joined
from graphkit.text.errors.keys import error_id

MIN_TOPICS = 3
MIN_SHARE = 0.8  # People cut their logs, so "always" leaves some room.

# What a database's library puts before its server's message.
_PASSED_ON = re.compile(r"(?<=: )(?:\([\w.*]+\) (?:FATAL: )?|FATAL: )")


def join_companions(errors: pd.DataFrame, reports: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The errors and reports, with each companion under the error that best stands for the failure.

    Two errors are companions if they share a post in MIN_TOPICS topics, and in MIN_SHARE of the topics of
    each, or if they differ only in the labels that a library adds as it passes a message on. An error that a
    correction touched is left alone.
    """
    free = errors[~errors["corrected"]]
    owners = _owners(free, reports)
    for twins in _passed_on(free):
        owners = joined(owners, twins)
    signatures, others = dict(zip(errors["id"], errors["signature"], strict=True)), defaultdict(list)
    for companion, owner in sorted(owners.items()):
        others[owner].append(companion)
    errors = errors[~errors["id"].isin(owners)].reset_index(drop=True)
    rows = list(zip(errors["id"], errors["merged_ids"], errors["merged_signatures"], strict=True))
    errors = errors.assign(
        merged_ids=[[*ids, *others[error]] for error, ids, _ in rows],
        merged_signatures=[[*names, *map(signatures.get, others[error])] for error, _, names in rows],
    )
    return errors, reports_under(owners, reports)


def _passed_on(errors: pd.DataFrame) -> list[list[str]]:
    """The sets of errors that are one message under different labels, the one without labels first."""
    twins = defaultdict[str, list[str]](list)
    for error, signature in zip(errors["id"].tolist(), errors["signature"].tolist(), strict=True):
        bare, labels = _PASSED_ON.subn("", signature, 1)
        twins[error_id(bare) if labels else error].append(error)
    return [sorted(ids, key=lambda each: (each != bare, each)) for bare, ids in twins.items() if ids[1:]]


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
