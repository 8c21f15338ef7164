"""Suggests commands to try next, fitted to the forum and ready to paste."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from graphkit.cli.options import DEFAULT_GRAPH
from graphkit.cli.output import say

if TYPE_CHECKING:
    from graphkit.graph import Graph

_STEPS = 3
_BARE = re.compile(r"[\w./:=+-]+")
_SAFE_IN_QUOTES = re.compile(r"[\w ./:=+,;'()\[\]<>*?#&|@~-]+")  # In every shell, that of Windows too.
_LONGEST_ERROR = 80


def pastable(*words: object, graph: Path = DEFAULT_GRAPH) -> str:
    """A graphkit command on this graph, quoted for the shell.

    >>> print(pastable("ask", "out of memory", graph=Path("my.graph")))
    graphkit ask "out of memory" --graph my.graph
    """
    elsewhere = ("--graph", graph) if graph != DEFAULT_GRAPH else ()
    return " ".join(["graphkit", *(_quoted(str(word)) for word in (*words, *elsewhere))])


def print_next_steps(built: Graph, folder: Path) -> None:
    say("\nTry next")
    for purpose, words in islice(_steps(built), _STEPS):
        say(f"  {purpose}:\n    {pastable(*words, graph=folder)}")


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    return f'"{word}"' if os.name == "nt" or _SAFE_IN_QUOTES.fullmatch(word) else shlex.quote(word)


def _steps(built: Graph) -> Iterator[tuple[str, list[object]]]:
    """Only commands that have something to show, the most useful first."""
    from graphkit.analysis.waiting import RECENT_DAYS, waiting_requests

    errors = built.errors().query("not generic and accepted + inferred > 0")["signature"]
    if error := next(filter(_reads_as_pasted, errors), None):
        yield "Paste an error or a question, and see what worked", ["ask", error]
    if waiting := len(waiting_requests(built.tables, RECENT_DAYS)):
        yield f"See the requests that wait for a helper ({waiting:,})", ["queue"]
    fixes = built.table("Fix").query("confirmed > 0")
    if len(fixes):
        family = fixes.groupby("family_id")["confirmed"].sum().idxmax()
        yield "Read the fixes for a problem that recurs", ["fixes", "--family", family]
    topics = built.table("Topic").query("in_dump").sort_values(["posts", "id"])
    solved = topics[topics["fix_post_number"].notna()]
    if len(solved):
        yield "Follow a thread to its fix", ["thread", solved["id"].iloc[len(solved) // 2]]
    yield "List every topic with its outcome", ["topics"]
    yield "See the forum's figures", ["stats"]


def _reads_as_pasted(signature: str) -> bool:
    """Short, safe in any shell, and without the placeholders of a signature."""
    is_plain = signature[0].isalpha() and signature.isascii() and "<" not in signature
    return is_plain and len(signature) <= _LONGEST_ERROR and bool(_SAFE_IN_QUOTES.fullmatch(signature))
