"""Draws fixes in the terminal, whole and with their code."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from graphkit.cli.layouts.blocks import print_blocks
from graphkit.cli.output import cell, note, records, say, say_styled
from graphkit.reports.fix_words import HOW_KNOWN, support

if TYPE_CHECKING:
    import pandas as pd

_POSTS_SHOWN = 3


def print_fixes(fixes: pd.DataFrame, limit: int) -> None:
    """The first `limit` fixes (0: all), under the names of their families."""
    shown, family = records(fixes.iloc[: limit or None]), None
    for fix in shown:
        if family != fix["family_id"]:
            family = fix["family_id"]
            say_styled(f"Family {family}: {cell(fix['family'])}", "bold")
        print_fix(fix)
    if not shown:
        note(
            "No fixes: a fix belongs to a family. `solutions` and `ask` also cover the topics that have none."
        )
    elif len(shown) < len(fixes):
        note(f"{len(shown):,} of {len(fixes):,} fixes; --limit 0 prints all.")


def print_fix(fix: Mapping[str, Any]) -> None:
    kind = {None: "", "diagnosis": " to find the cause"}.get(fix["kind"], f" ({fix['kind']})")
    mark, colour = ("✔", "green") if fix["confirmed"] else ("○", "yellow")
    say_styled(f"  {mark} {support(fix)}{kind}", colour)
    print_blocks(fix["blocks"], indent=6)
    for post in fix["posts"][:_POSTS_SHOWN]:
        written = [post["username"], post["created_at"], HOW_KNOWN[post["basis"]]]
        place = post["url"] or f"topic {post['topic_id']}, post {post['post_number']}"
        say_styled(f"    - {cell(post['title'])} ({cell(list(filter(None, written)))})", "dim")
        say_styled(f"      {cell(place)}", "dim")
    if (more := len(fix["posts"]) - _POSTS_SHOWN) > 0:
        say_styled(f"    - and {more:,} more; --format json lists all", "dim")
    say()
