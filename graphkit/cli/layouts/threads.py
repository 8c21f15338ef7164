"""Draws one thread: as a tree in the terminal, or whole there or in a document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from graphkit.cli.layouts.blocks import print_blocks
from graphkit.cli.output import cell, console, records, say
from graphkit.text.safe import printable

if TYPE_CHECKING:
    import pandas as pd

    from graphkit.cli.documents import Document

_DEEPEST_INDENT = 12
_INCOMPLETE = "The dump lacks some posts of this topic."
_FIXES = {
    "marked": "accepted solution",
    "confirmed": "confirmed solution",
    "unconfirmed": "answer, unconfirmed",
    "corrected": "the fix, by a correction",
}
_OUTCOMES = {
    "waiting": "waiting for the asker",
    None: "not a request for help",
}


def outcome_in_words(topic: Mapping[str, Any]) -> str:
    """A topic's outcome, and how it is known.

    >>> outcome_in_words({"outcome": "answered", "outcome_basis": "unconfirmed", "corrected": False})
    'answered (unconfirmed)'
    """
    known = [topic["outcome_basis"], "corrected" if topic["corrected"] else None]
    how = ", ".join(dict.fromkeys(filter(None, known)))
    return _OUTCOMES.get(topic["outcome"], topic["outcome"]) + (f" ({how})" if how else "")


def print_thread(thread: pd.DataFrame) -> None:
    """Print `Graph.thread` in the order of posting, with every post whole. Code is never wrapped."""
    from rich.text import Text

    out = console()
    _print_heading(thread.attrs)
    for post in records(thread.sort_values("post_number")):
        out.print(Text.assemble((_byline(post), "bold"), (_place(post), "dim")), soft_wrap=True)
        if post["fix"]:
            out.print(Text(f"  ✔ {_FIXES[post['fix']]}", "green"))
        print_blocks([{"kind": "prose", "text": "(hidden)"}] if post["hidden"] else post["blocks"], indent=2)
        say()
    _print_caveat(thread.attrs)


def write_thread(thread: pd.DataFrame, document: Document, base_url: str | None) -> None:
    """`print_thread` for a document."""
    document.heading(cell(thread.attrs["title"]), thread.attrs["url"])
    document.paragraph(_verdict(thread.attrs))
    for post in records(thread.sort_values("post_number")):
        fix = [_FIXES[post["fix"]]] if post["fix"] else []
        place = _place(post).replace("♥", "likes:").split("  ")[1:]
        document.paragraph(", ".join([_byline(post), *place, *fix]), post["url"])
        document.post([{"kind": "prose", "text": "(hidden)"}] if post["hidden"] else post["blocks"], base_url)
    if not thread.attrs["complete"]:
        document.paragraph(_INCOMPLETE)


def print_tree(thread: pd.DataFrame) -> None:
    """Print `Graph.thread`. A lone reply stands under its parent, so only branches take up width."""
    from rich.text import Text

    out, posts = console(), records(thread)
    _print_heading(thread.attrs)
    replies = Counter(post["parent_number"] for post in posts)
    drawn: Counter[int] = Counter()
    indents: dict[int | None, str] = {None: ""}
    for post in posts:
        parent = post["parent_number"]
        indent = branch = indents[parent]
        drawn[parent] += 1
        if replies[parent] > 1:
            is_last = drawn[parent] == replies[parent]
            branch, indent = indent + ("└─" if is_last else "├─"), indent + ("  " if is_last else "│ ")
        indents[post["post_number"]] = indent[-2 * _DEEPEST_INDENT :]
        stem = indent + ("│ " if replies[post["post_number"]] else "  ")
        dot = ("● ", "green") if post["leads_to_solution"] else ("○ ", "")
        lines = [
            Text.assemble(branch, dot, (_byline(post), "bold")),
            Text.assemble(stem, (printable("(hidden)" if post["hidden"] else post["excerpt"]), "dim")),
        ]
        lines[0].append(_place(post), "dim")
        if post["fix"]:
            lines.append(Text.assemble(stem, (f"✔ {_FIXES[post['fix']]}", "green")))
        for line in lines:
            out.print(line, no_wrap=True, overflow="ellipsis")
    if thread["solution"].notna().any():
        say("\n● marks the chain from the question to the solution.")
    _print_caveat(thread.attrs)


def _print_heading(topic: Mapping[str, Any]) -> None:
    from rich.text import Text

    console().print(Text(printable(cell(topic["title"])), "bold"))
    say(topic["url"] or f"Topic {topic['id']}")
    say(f"{_verdict(topic)}\n")


def _verdict(topic: Mapping[str, Any]) -> str:
    verdict = outcome_in_words(topic)
    verdict = f"{topic['intent']}, {verdict}" if topic["intent"] and topic["outcome"] else verdict
    if topic["outcome_evidence"] and topic["outcome_basis"] not in ("marked", "corrected"):
        verdict += f": {topic['outcome_evidence']}; {topic['outcome_confidence']:.0%} sure"
    return f"{verdict[0].upper()}{verdict[1:]}."


def _print_caveat(topic: Mapping[str, Any]) -> None:
    if not topic["complete"]:
        say(f"\n{_INCOMPLETE}")


def _byline(post: Mapping[str, Any]) -> str:
    role = f" [{post['role'].replace('_', ' ')}]" if post["role"] not in (None, "other") else ""
    return printable(f"#{post['post_number']} {cell(post['username'])}{role}")


def _place(post: dict[str, Any]) -> str:
    basis = {"quote": " (quoted)", "inferred": " (inferred)"}.get(post["parent_basis"], "")
    parts = [
        post["parent_number"] and f"to #{post['parent_number']}{basis}",
        post["created_at"] and cell(post["created_at"]),
        post["likes"] and f"♥ {post['likes']}",
    ]
    return "".join(f"  {part}" for part in parts if part)
