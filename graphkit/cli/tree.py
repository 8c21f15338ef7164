"""Draws one thread as a tree in the terminal."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from graphkit.cli.output import cell, console, records, say
from graphkit.text.safe import printable

if TYPE_CHECKING:
    import pandas as pd

_DEEPEST_INDENT = 12


def print_tree(thread: pd.DataFrame) -> None:
    """Print `Graph.thread`. A lone reply stands under its parent, so only branches take up width."""
    from rich.text import Text

    out, posts = console(), records(thread)
    out.print(Text(printable(cell(thread.attrs["title"])), "bold"))
    say(thread.attrs["url"] or f"Topic {thread.attrs['id']}")
    say()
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
            Text.assemble(
                branch, dot, (printable(f"#{post['post_number']} {cell(post['username'])}"), "bold")
            ),
            Text.assemble(stem, (printable("(hidden)" if post["hidden"] else post["excerpt"]), "dim")),
        ]
        lines[0].append(_place(post), "dim")
        if post["solution"]:
            lines.append(Text.assemble(stem, (printable(_verdict(post)), "green")))
        for line in lines:
            out.print(line, no_wrap=True, overflow="ellipsis")
    if thread["solution"].notna().any():
        say("\n● marks the chain from the question to the solution.")
    if not thread.attrs["complete"]:
        say("\nThe dump lacks some posts of this topic.")


def _place(post: dict[str, Any]) -> str:
    basis = {"quote": " (quoted)", "inferred": " (inferred)"}.get(post["parent_basis"], "")
    parts = [
        post["parent_number"] and f"to #{post['parent_number']}{basis}",
        post["created_at"] and cell(post["created_at"]),
        post["likes"] and f"♥ {post['likes']}",
    ]
    return "".join(f"  {part}" for part in parts if part)


def _verdict(post: dict[str, Any]) -> str:
    if post["solution"] == "accepted":
        return "✔ accepted solution"
    return f"✔ inferred solution ({post['confidence']:.0%}): {post['evidence']}"
