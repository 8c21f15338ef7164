"""Writes a graph out: as the explorer page, as a document of known issues, or as files for other tools."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

from graphkit.backends import files
from graphkit.backends.drafts import replacing
from graphkit.backends.known_issues import known_issues
from graphkit.exceptions import BadOption
from graphkit.explorer import Drawing
from graphkit.explorer.page import render
from graphkit.explorer.scope import Focus, find_focus
from graphkit.local_paths import nameable
from graphkit.model import schema
from graphkit.model.tables import Tables
from graphkit.progress import task
from graphkit.reports.anonymize import aliases, anonymized

Kind = Literal["html", "markdown", "graphml", "gexf", "csv"]

_WRITERS = {
    "graphml": ("forum.graphml", files.write_graphml),
    "gexf": ("forum.gexf", files.write_gexf),
    "csv": ("csv", files.write_csv),
}


def export(
    tables: Tables,
    named: Mapping[str, int | str],
    out: Path | str,
    kind: Kind,
    *,
    anonymize: bool = False,
    limit: int | None = None,
    progress: bool = False,
) -> Path:
    """Write a graph or view into the folder `out`, and return the file written or, for CSV, the folder.

    A `topic`, `cluster`, `user` or `error` that is `named` makes a small page about it, beside `index.html`.
    `anonymize` replaces people's names; `reports.anonymize` says what that cannot hide.
    `limit` is the number of families in a Markdown document (0: all); by default, what fits in one post.
    """
    if kind not in get_args(Kind):
        raise BadOption(f"Cannot export as {kind!r}. Choose from {', '.join(get_args(Kind))}.")
    if named and kind != "html":
        raise BadOption(f"Only a page can be about one topic: {kind} holds the whole graph or view.")
    if limit is not None and (kind != "markdown" or limit < 0):
        raise BadOption("A limit is a number of families, from 0 up, and only a markdown export takes one.")
    tables, focus = _shown(tables, named, anonymize, progress)

    if kind == "html":
        target = Path(out) / _page_name(tables, focus)
        with task("Drawing the page", shown=progress), replacing(target) as draft:
            draft.write_bytes(render(tables, focus, anonymized=anonymize).encode())
        return target
    if kind == "markdown":
        target, document = Path(out) / "known-issues.md", known_issues(tables, limit)
        with replacing(target) as draft:
            draft.write_bytes(document.encode())
        return target
    name, write = _WRITERS[kind]
    rows = sum(tables.count(table) for table in schema.TABLES)
    with task(f"Writing {name}", rows, shown=progress) as advance, replacing(Path(out) / name) as draft:
        write(tables, draft, advance)
    return Path(out) / name


def draw(tables: Tables, named: Mapping[str, int | str], *, anonymize: bool = False) -> Drawing:
    """The page that `export` would write, for a notebook."""
    return Drawing(render(*_shown(tables, named, anonymize, progress=False), anonymized=anonymize))


def _shown(
    tables: Tables, named: Mapping[str, int | str], anonymize: bool, progress: bool
) -> tuple[Tables, Focus | None]:
    """The tables as others may see them, and the focus among those."""
    alias = aliases(tables) if anonymize else {}
    # An anonymized page tells its reader to ask for more by alias, so an alias must be understood.
    if user_id := next((real for real, shown in alias.items() if shown == named.get("user")), None):
        named = {"user": Focus("user", user_id).name(tables.whole)}
    focus = find_focus(tables, named)
    if anonymize:
        with task("Replacing names", shown=progress):
            tables = anonymized(tables)
        if focus and focus.kind == "user":
            focus = Focus("user", alias[str(focus.id)])
    return tables, focus


def _page_name(tables: Tables, focus: Focus | None) -> str:
    if focus is None:
        return "index.html"
    harmless = re.sub(r"[^\w.-]+", "_", str(focus.name(tables)))[:60]
    return f"{focus.kind}-{nameable(harmless)}.html"
