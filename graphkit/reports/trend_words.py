"""What a table of trends says in a sentence, and what to know before trusting it."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from graphkit.analysis.trends.changes import FEWEST
from graphkit.analysis.trends.history import History
from graphkit.analysis.trends.table import is_placed
from graphkit.model.tables import Tables
from graphkit.reports.fields import in_words

_MEASURES = {
    "replied_in_day": "had a reply within a day",
    "resolved_in_week": "had a fix or answer within a week",
}
_VERDICTS = {
    "better": "was better than",
    "worse": "was worse than",
    "mixed": "was better in one way and worse in another than",
    "unclear": "was not clearly better or worse than",
}
_ALL_ANSWERED = 100  # So many requests without an unanswered one are hardly a whole forum.


def selects_by_outcome(tables: Tables, group: str | None = None) -> bool:
    """Whether how a topic ended decides which row it is in. No period is then better than another."""
    return "outcome" in tables.filters or group == "fix_kind"


def summary(rows: pd.DataFrame) -> list[str]:
    """A sentence on the last finished period, and one on the unfinished one after it, if it can be judged."""
    is_unfinished = len(rows) > 1 and rows["partial"].iloc[-1]
    places = [place for place in range(len(rows) - 1 - is_unfinished, len(rows)) if place > 0]
    places = places[:1] + [place for place in places[1:] if pd.notna(rows["verdict"].iloc[place])]
    return [_comparison(rows.iloc[place], rows.iloc[place - 1]) for place in places]


def _comparison(row: pd.Series, before: pd.Series) -> str:
    name = row["name"] + " so far" * bool(row["partial"])
    earlier = "the part of " * bool(before["partial"]) + before["name"] + " shown" * bool(before["partial"])
    if pd.isna(row["verdict"]):
        return f"{name} is not judged against {earlier}: each needs {FEWEST} requests that are a day old."
    judged = [measure for measure in _MEASURES if pd.notna(row[f"{measure}_direction"])]
    told = [measure for measure in judged if row[f"{measure}_direction"]] or judged
    facts = [
        f"{_percent(row, measure)}{' of requests' * (measure == told[0])} {_MEASURES[measure]}, "
        f"against {_percent(before, measure)}"
        for measure in told
    ]
    sentence = f"{name} {_VERDICTS[row['verdict']]} {earlier}: {'; '.join(facts)}."
    if row["verdict"] == "unclear":
        sentence += f" With {row['requests']:,} and {before['requests']:,} requests, that could be chance."
    if "start" in (row["marks"], before["marks"]):
        return f"{sentence} Fixes are not compared, because solved marks came into use."
    return sentence


def _percent(row: pd.Series, measure: str) -> str:
    return f"{row[f'{measure}_share']:.0%}"


def notes(
    tables: Tables, history: History, members: pd.DataFrame | None, by: str | None, group: str | None
) -> list[str]:
    """A sentence for each thing that could mislead."""
    topics = tables.rows_with("Topic", "in_dump", [True], ["id", "created_at", "outcome", "complete"])
    if topics.empty:
        return []
    found = [*_on_the_dump(tables.whole, topics), *_on_marks(history, topics["created_at"])]
    if by and (unplaced := (~is_placed(topics["created_at"], tables)).sum()):
        found.append(f"Topics without a usable date, which are in no row: {unplaced:,}.")
    if group and members is not None:
        found += _on_groups(topics, members, in_words(group))
    if selects_by_outcome(tables, group):
        cause = (
            "Only resolved problems have a fix kind"
            if group == "fix_kind"
            else "--outcome chose these topics"
        )
        found.append(f"{cause}, so shares and times describe them, and not how well the forum does.")
    return found


def _on_the_dump(whole: Tables, topics: pd.DataFrame) -> Iterator[str]:
    outcomes = whole.frame("Topic", ["outcome"])["outcome"].dropna()
    if len(outcomes) >= _ALL_ANSWERED and not (outcomes == "unanswered").any():
        yield (
            f"None of the dump's {len(outcomes):,} requests is unanswered. If it holds only topics with a "
            "reply, its shares are higher than the forum's."
        )
    if pd.isna(whole.now):
        yield "The topics have no dates, so there are no times."
    if not whole.count("User"):
        yield "The posts name no authors, so no people are counted."
    if incomplete := (~topics["complete"] & topics["outcome"].notna()).sum():
        yield f"Requests of which the dump lacks posts, and so perhaps the fix: {incomplete:,}."


def _on_marks(history: History, begun: pd.Series) -> Iterator[str]:
    if not history.has_marks:
        yield "The dump has no solved marks, so every outcome is read from its thread."
    elif pd.notna(history.marks_began) and begun.min() < history.marks_began <= begun.max():
        yield (
            f"Solved marks came into use around {history.marks_began:%Y-%m}. They make more fixes known, so "
            "a rise in solved requests at that time need not mean better help."
        )


def _on_groups(topics: pd.DataFrame, members: pd.DataFrame, kind: str) -> Iterator[str]:
    if outside := (~topics["id"].isin(members["topic_id"])).sum():
        yield f"Topics with no {kind}, which are in no row: {outside:,} of {len(topics):,}."
    if members["topic_id"].duplicated().any():
        yield f"A topic with more than one {kind} counts under each."
