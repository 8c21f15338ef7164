"""Finds the error lines of many texts. Light on imports, because worker processes run it."""

from __future__ import annotations

from collections.abc import Sequence

from graphkit.text.errors import Pattern, find_errors


def error_lines(
    texts: Sequence[tuple[int, str]], patterns: Sequence[Pattern]
) -> list[tuple[int, str, str, str]]:
    """For texts given with their post ids: the post id, and the id, signature and line of each error."""
    return [(post_id, *error) for post_id, text in texts if text for error in find_errors(text, patterns)]
