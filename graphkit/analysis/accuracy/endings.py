"""Holds graphkit's blind reading of each thread to the forum's marks, and to reviewed labels."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import pandas as pd

from graphkit.analysis.accuracy.scores import Score
from graphkit.analysis.accuracy.trial import Trial, tagged_solved
from graphkit.model.reviews import Review
from graphkit.model.schema import NEEDS_HELP, RESOLVED


def against_marks(trial: Trial) -> Iterator[Score]:
    """Is a topic that the forum calls solved shown as resolved, and by a marked post?"""
    topics = trial.forum.topics
    marks = trial.posts[trial.posts["accepted"]].groupby("topic_id")["post_number"].agg(list)
    tagged = topics.loc[tagged_solved(topics["title"]) & topics["id"].isin(trial.topic_ids), "id"]
    if marks.empty and tagged.empty:
        return
    methods = trial.verdicts, trial.simple_verdicts
    yield Score("resolved", *(each["outcome"].loc[marks.index].isin(RESOLVED) for each in methods))
    yield Score("same_post", *(_is_among(each["fix"], marks) for each in methods))
    yield Score("titled_resolved", *(each["outcome"].loc[tagged].isin(RESOLVED) for each in methods))


def against_reviews(trial: Trial, reviews: Mapping[int, Review]) -> Iterator[Score]:
    """Does graphkit say what the reviewer said? Each measure counts the topics that have its label."""
    if not reviews:
        return
    labels = pd.DataFrame(list(reviews.values()), pd.Index(list(reviews), "Int64"))
    ending = labels["outcome"].mask(labels["intent"] == "other", "other").dropna()
    fixes = labels.loc[labels["fixes"].map(bool), "fixes"]
    methods = trial.verdicts, trial.simple_verdicts
    shown = [each["outcome"].fillna("other").loc[ending.index] for each in methods]
    intents = trial.verdicts["intent"].loc[labels.index], labels["intent"].mode()[0]

    yield Score("intent", *(labels["intent"] == each for each in intents))
    yield Score("outcome", *(ending == each for each in shown))
    yield Score("resolved_or_not", *(_coarse(ending) == _coarse(each) for each in shown))
    yield Score("fix_post", *(_is_among(each["fix"], fixes) for each in methods))
    for name, outcomes in (("resolved", RESOLVED), ("needs_help", NEEDS_HELP)):
        labelled, said = ending.isin(outcomes), [each.isin(outcomes) for each in shown]
        yield Score(f"{name}_precision", *(labelled[each] for each in said))
        yield Score(f"{name}_recall", *(each[labelled] for each in said))


def _coarse(endings: pd.Series) -> pd.Series:
    """`resolved`, `unresolved` or `other`."""
    return (
        endings.isin(RESOLVED).map({True: "resolved", False: "unresolved"}).mask(endings == "other", "other")
    )


def _is_among(chosen: pd.Series, right: pd.Series) -> pd.Series:
    """For each topic of `right`, whether its chosen post is one of those listed there."""
    pairs = zip(chosen.loc[right.index].fillna(0), right, strict=True)
    return pd.Series([number in numbers for number, numbers in pairs], right.index, bool)
