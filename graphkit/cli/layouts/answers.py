"""Prints the answers of `ask`: the errors, fixes, topics and people that were found for a question."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from graphkit.cli.layouts.fixes import print_fix
from graphkit.cli.layouts.threads import outcome_in_words
from graphkit.cli.options import Format
from graphkit.cli.output import cell, document, print_json, print_rows, records, say
from graphkit.reports.declaration import Column
from graphkit.reports.fields import ANSWER_KINDS, on_one_line

if TYPE_CHECKING:
    from graphkit.graph import Graph
    from graphkit.reports.ask import Answer

_COUNTS = "  topics: {topics}; {accepted} accepted, {inferred} confirmed, {unconfirmed} unconfirmed"
_PARTS = {"errors": "error", "topics": "topic", "experts": "expert", "fixes": "fix"}
_NOTHING_CLOSE = "Nothing close: no earlier topic resembles this question."
_TABLES = {
    "errors": ("Errors", [Column("signature"), Column("topics"), *ANSWER_KINDS]),
    "fixes": (
        "What to try",
        [
            Column("text", "fix", on_one_line),
            Column("confirmed", "solved"),
            Column("offered"),
            Column("topic_id", "topic", link="url"),
        ],
    ),
    "topics": (
        "Closest topics",
        [
            Column("topic_id", "topic"),
            Column("title", link="url"),
            Column("outcome"),
            Column("fix_post_number", "fix", "#{}".format, link="fix_url"),
            Column("weak", "match", lambda weak: "weak" if weak else "close"),
            Column("reason", "why"),
        ],
    ),
    "experts": ("Whom to ask", [Column("username", link="url"), Column("reason", "why")]),
}


def print_answers(answers: list[Answer], format: Format, *, is_batch: bool) -> None:
    """A batch is a list in JSON, and has a heading for each question in the terminal."""
    if format is Format.JSON:
        objects = [{"id": a.id, **{part: records(getattr(a, part)) for part in _PARTS}} for a in answers]
        print_json(objects if is_batch else objects[0])
    elif format is Format.CSV:
        _print_csv(answers)
    elif format.is_document:
        _write_answers(answers, format)
    else:
        for number, answer in enumerate(answers, 1):
            if is_batch:
                say(f"\n== Question {cell(number if answer.id is None else answer.id)}")
            _print_answer(answer)


def _print_csv(answers: list[Answer]) -> None:
    """One table for all parts, told apart by `kind`."""
    import pandas as pd

    parts = [
        getattr(answer, part).rename(columns={"kind": "fix_kind"}).assign(question=cell(answer.id), kind=kind)
        for answer in answers
        for part, kind in _PARTS.items()
    ]
    rows = pd.concat([pd.DataFrame(columns=["question", "kind"]), *parts], ignore_index=True)
    print_rows(rows, Format.CSV)


def _write_answers(answers: list[Answer], format: Format) -> None:
    """A table for each part that has rows."""
    for number, answer in enumerate(answers, 1):
        question = f"Question {cell(number if answer.id is None else answer.id)}. " * (len(answers) > 1)
        if answer.topics.empty:
            document(format).paragraph(question + _NOTHING_CLOSE)
            continue
        for part, (heading, columns) in _TABLES.items():
            if len(rows := getattr(answer, part)):
                document(format).heading(question + heading)
                print_rows(rows, format, 0, columns)


def print_request(forum: Graph, answer: Answer) -> None:
    """The topic that was asked about, and whether `queue` would name a likely fix for it."""
    [topic] = records(forum.tables.whole.rows_with("Topic", "id", [answer.id], None))
    say(f"Topic {answer.id}: {cell(topic['title'])}")
    if topic["fix_post_number"] is not None:
        more = f", by its own post {topic['fix_post_number']}"
    elif likely := answer.topics.loc[answer.topics["likely_fix"], "topic_id"].tolist():
        more = f"; its likely fix is in topic {likely[0]}"
    else:
        more = "; no other topic's fix is likely to help" * bool(topic["outcome"])
    say(f"  {outcome_in_words(topic)}{more}\n")


def _print_answer(answer: Answer) -> None:
    if answer.topics.empty:
        say(_NOTHING_CLOSE)
        return
    for error in records(answer.errors):
        remarks = "".join(f" ({name})" for name in ("generic", "corrected") if error[name])
        say(f"Error {error['id']}: {cell(error['signature'])}{remarks}")
        say(_COUNTS.format(**error))
        say(
            "  It names no cause. If other lines came with it, paste those too.\n" if error["generic"] else ""
        )
    fixes = records(answer.fixes)
    if fixes:
        say("What worked\n" if all(fix["confirmed"] for fix in fixes) else "What to try\n")
    for fix in fixes:
        print_fix(fix)
    is_weak = answer.topics["weak"].all()
    say("Only weak matches: these topics may be about something else" if is_weak else "Closest topics")
    quoted = {(post["topic_id"], post["post_number"]) for fix in fixes for post in fix["posts"]}
    for topic in records(answer.topics.sort_values("weak", kind="stable")):
        _print_topic(topic, (topic["topic_id"], topic["fix_post_number"]) in quoted)
    if len(answer.experts):
        say("\nWhom to ask")
        width = answer.experts["username"].str.len().max()
        for expert in records(answer.experts):
            say(f"  {cell(expert['username']):{width}}  {expert['reason']}")


def _print_topic(topic: dict[str, Any], is_quoted: bool) -> None:
    begun = f", {cell(topic['created_at'])}" if topic["created_at"] else ""
    say(f"\n  {cell(topic['title'])} (topic {topic['topic_id']}{begun})")
    say(f"    {'weak match' if topic['weak'] else 'why'}: {topic['reason']}")
    if topic["fix_post_number"] is None:
        say(f"    {outcome_in_words(topic)}")
    else:
        author = f" by {cell(topic['fix_username'])}" if topic["fix_username"] else ""
        fix = ": see above" if is_quoted else f":\n      {topic['fix_excerpt']}"
        say(f"    {outcome_in_words(topic)}, post {topic['fix_post_number']}{author}{fix}")
    if url := topic["fix_url"] or topic["url"]:
        say(f"    {cell(url)}")
