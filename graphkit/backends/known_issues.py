"""Writes the families and their fixes as a Markdown document that can be posted on the forum."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
import pandas as pd

from graphkit.analysis.fixes.support import DIAGNOSIS
from graphkit.model.frames import lookup, plain_records
from graphkit.model.tables import Tables
from graphkit.reports.families import families
from graphkit.reports.fix_words import HOW_KNOWN, support
from graphkit.reports.fixes import fixes
from graphkit.text.blocks import Block
from graphkit.text.markdown import fenced, inline, link, name, quoted
from graphkit.text.phrasing import counted

LONGEST_POST = 32_000  # Characters that Discourse allows a post by default.
_FRAME = 1_000  # Room for the introduction and the last line.
_FIXES_SHOWN = _POSTS_SHOWN = _TITLES_SHOWN = 3

Row = dict[str, Any]


def known_issues(tables: Tables, limit: int | None = None) -> str:
    """The largest families that have a fix: `limit` of them (0: all), or else as many as fit in one post.

    A fix that solved no topic is shown only if it was offered in several.
    """
    tables.require_current("`export --as markdown`")
    shown = fixes(tables).query("confirmed > 0 or offered > 1").sort_values("rank")
    issues = families(tables)
    issues = issues[issues["id"].isin(shown["family_id"])]
    columns = ["id", "title", "url", "error_id", "family_id"]
    members = tables.frame("Topic", columns).merge(
        tables.frame("IN_FAMILY", ["source", "weight"]), left_on="id", right_on="source"
    )
    members["example"] = lookup(
        tables.whole.frame("Error", ["id", "example"]), "example", members["error_id"]
    )
    members = members.sort_values(["weight", "id"], ascending=False)

    def section(family: Row) -> str:
        own, offered = (
            plain_records(frame[frame["family_id"] == family["id"]]) for frame in (members, shown)
        )
        return "\n\n".join(_issue(family, own, offered, tables.manifest.base_url))

    every = map(section, plain_records(issues))
    sections = _fitting(every) if limit is None else list(islice(every, limit or None))
    parts = ["# Known issues", _introduction(tables), *sections, _last_line(len(sections), len(issues))]
    return "\n\n".join(filter(None, parts)) + "\n"


def _fitting(sections: Iterator[str]) -> list[str]:
    kept: list[str] = []
    room = LONGEST_POST - _FRAME
    for section in sections:
        if (room := room - len(section) - 2) < 0 and kept:
            break
        kept.append(section)
    return kept


def _introduction(tables: Tables) -> str:
    site = tables.manifest.base_url
    forum = link(site.partition("://")[2], site) if site else "the forum"
    as_of = "" if pd.isna(tables.now) else f", as of {tables.now:%Y-%m-%d}"
    chosen = "; ".join(f"{option}: {value}" for option, value in tables.filters.items())
    return (
        f"Problems that recur on {forum}{as_of}, the most reported first. "
        + (f"Only some topics are counted ({inline(chosen)}). " if chosen else "")
        + "Each fix is quoted from a post, with … where words are left out, and may be out of date. "
        "The topics were grouped and read automatically: where a fix is *confirmed*, nobody marked it as the "
        "solution, but the thread reads as if it worked."
    )


def _last_line(shown: int, total: int) -> str:
    if not total:
        return "No recurring problem among these topics has a fix to quote."
    return f"---\n\nThese are the first {shown:,} of {total:,} recurring problems with a fix." * (
        shown < total
    )


def _issue(family: Row, members: list[Row], offered: list[Row], site: str | None) -> Iterator[str]:
    yield f"## {inline(family['label'])}"
    yield _extent(family)
    yield from _symptom(family, members)
    worked = [fix for fix in offered if fix["confirmed"]][:_FIXES_SHOWN]
    for number, fix in enumerate(worked, 1):
        yield from _fix(f"Fix {number}" if len(worked) > 1 else "Fix", fix, site)
    for heading, diagnoses in (("Worth trying", False), ("To find the cause", True)):
        others = (fix for fix in offered if not fix["confirmed"] and (fix["kind"] == DIAGNOSIS) == diagnoses)
        for fix in islice(others, 1):
            yield from _fix(heading, fix, site)


def _extent(family: Row) -> str:
    months = dict.fromkeys(f"{family[end]:%B %Y}" for end in ("first_seen", "last_seen") if family[end])
    counts = {
        "with a marked solution": family["accepted"],
        "confirmed as solved": family["inferred"],
        "answered without confirmation": family["unconfirmed"],
    }
    outcomes = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    extent = ", ".join(filter(None, [counted(family["topics"], "topic"), " to ".join(months)]))
    return f"{extent}: {outcomes}." if outcomes else f"{extent}."


def _symptom(family: Row, members: list[Row]) -> Iterator[str]:
    """The commonest error, if several topics or half of them have it; else the most typical titles."""
    having = [topic for topic in members if topic["error_id"] in family["error_ids"][:1]]
    if len(having) >= min(2, len(members) / 2):
        yield f"**Symptom.** This error, in {counted(len(having), 'topic')}:"
        yield fenced(having[0]["example"])
    else:
        yield "**Symptom.** As people reported it:"
        yield "\n".join(f"- {_place(topic['id'], topic)}" for topic in members[:_TITLES_SHOWN])


def _fix(heading: str, fix: Row, site: str | None) -> Iterator[str]:
    yield f"**{heading}.** {support(fix)}."
    yield quoted(msgspec.convert(fix["blocks"], list[Block]), site)
    yield "\n".join(
        f"- {'Also' if index else 'From'} {_place(post['topic_id'], post)}{_byline(post)}"
        for index, post in enumerate(fix["posts"][:_POSTS_SHOWN])
    )


def _place(topic_id: int, row: Row) -> str:
    """Without the forum's address, a link that works when the document is posted there."""
    url = row["url"] or f"/t/-/{topic_id}/{row.get('post_number', 1)}"
    return link((row["title"] or "").strip() or f"topic {topic_id}", url)


def _byline(post: Row) -> str:
    author = f", by {name(post['username'])}" if post["username"] else ""
    written = f", {post['created_at']:%Y-%m-%d}" if post["created_at"] else ""
    return f"{author}{written} ({HOW_KNOWN[post['basis']]})"
