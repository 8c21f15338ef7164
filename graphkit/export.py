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
from graphkit.explorer.page import Hidden, render
from graphkit.explorer.scope import Focus, find_focus
from graphkit.local_paths import nameable
from graphkit.model import schema
from graphkit.model.tables import Tables
from graphkit.progress import task
from graphkit.reports.anonymize import aliases, anonymized, new_keys, without_text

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
    no_text: bool = False,
    limit: int | None = None,
    progress: bool = False,
) -> Path:
    """Write a graph or view into the folder `out`, and return the file written or, for CSV, the folder.

    A `topic`, `cluster`, `user` or `error` that is `named` makes a small page about it, beside `index.html`.
    `anonymize` replaces people's names, and `no_text` leaves out all that they wrote: see docs/privacy.md.
    `limit` is the number of families in a Markdown document (0: all); by default, what fits in one post.
    """
    if kind not in get_args(Kind):
        raise BadOption(f"Cannot export as {kind!r}. Choose from {', '.join(get_args(Kind))}.")
    if named and kind != "html":
        raise BadOption(f"Only a page can be about one topic: {kind} holds the whole graph or view.")
    if limit is not None and (kind != "markdown" or limit < 0):
        raise BadOption("A limit is a number of families, from 0 up, and only a markdown export takes one.")
    if no_text and kind == "markdown":
        raise BadOption("Known issues are made of quotes, so they cannot be written without text.")
    hidden = _hidden(anonymize, no_text)
    tables, focus = _shown(tables, named, hidden, progress)

    if kind == "html":
        target = Path(out) / _page_name(tables, focus)
        with task("Drawing the page", shown=progress), replacing(target) as draft:
            draft.write_bytes(render(tables, focus, hidden=hidden).encode())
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


def draw(
    tables: Tables, named: Mapping[str, int | str], *, anonymize: bool = False, no_text: bool = False
) -> Drawing:
    """The page that `export` would write, for a notebook."""
    hidden = _hidden(anonymize, no_text)
    return Drawing(render(*_shown(tables, named, hidden, progress=False), hidden=hidden))


def _hidden(anonymize: bool, no_text: bool) -> Hidden:
    return "text" if no_text else "names" if anonymize else None


def _shown(
    tables: Tables, named: Mapping[str, int | str], hidden: Hidden, progress: bool
) -> tuple[Tables, Focus | None]:
    """The tables as others may see them, and the focus among those."""
    if hidden is None:
        return tables, find_focus(tables, named)
    keys = new_keys(tables) if hidden == "text" else {"User": aliases(tables)}
    # Such a page tells its reader to ask for more by the new ids, so those must be understood.
    for kind, name in named.items():
        if old := next((old for old, new in keys.get(kind.title(), {}).items() if new == name), None):
            named = {kind: Focus(kind, old).name(tables.whole)}
    focus = find_focus(tables, named)
    if focus and (new := keys.get(focus.kind.title())):
        focus = Focus(focus.kind, new[str(focus.id)])
    with task("Replacing names", shown=progress):
        return (without_text if hidden == "text" else anonymized)(tables), focus


def _page_name(tables: Tables, focus: Focus | None) -> str:
    if focus is None:
        return "index.html"
    harmless = re.sub(r"[^\w.-]+", "_", str(focus.name(tables)))[:60]
    return f"{focus.kind}-{nameable(harmless)}.html"
