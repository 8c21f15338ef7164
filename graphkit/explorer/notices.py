"""What stands above every view: what the page is a view of, and the graph's caveats."""

from __future__ import annotations

import shlex

from graphkit.explorer.scope import Focus
from graphkit.model.tables import Tables
from graphkit.reports.caveats import caveats


def filter_options(tables: Tables) -> str:
    """The filters of a view, as they would be typed."""
    repeatable = ("category", "tag", "intent", "outcome")
    return " ".join(
        f"--{name} {shlex.quote(value)}"
        for name, given in tables.filters.items()
        for value in (given.split(", ") if name in repeatable else [given])
    )


def notices(tables: Tables, focus: Focus | None, *, has_text: bool = True) -> list[list[str]]:
    """Each sentence as its parts, of which every second one is code."""
    found = [] if has_text else [["This page has structure and figures only: no text, names or links."]]
    if tables.within:
        inside, every = len(tables.topic_ids()), len(tables.whole.topic_ids())
        before = f"A view of {inside:,} of the forum's {every:,} topics: those that pass "
        found.append([before, filter_options(tables), ". Figures, ranks and trends count only these."])
    if focus:
        about = (
            f"A page about {'one error' if focus.kind == 'error' else f'{focus.kind} {focus.name(tables)}'}"
        )
        found.append(
            [f"{about}. Its lists hold only what concerns that, while its figures count every topic."]
        )
    for caveat in caveats(tables):
        # A page is passed on, and need not tell where its graph is kept.
        shown = (
            caveat.replace(str(tables.path), tables.path.name) if tables.path and tables.path.name else caveat
        )
        found.append(shown.split("`"))
    return found
