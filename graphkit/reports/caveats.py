"""What a reader should know before trusting a graph's figures."""

from __future__ import annotations

from graphkit.model.corrections import read_corrections
from graphkit.model.tables import Tables
from graphkit.reports.view import what_exists


def caveats(tables: Tables) -> list[str]:
    """A sentence for each."""
    manifest, found = tables.manifest, [what_exists(tables)]
    if not manifest.has_outcomes:
        found.append(
            "An older graphkit built this graph, and counted answered topics as open. "
            "`graphkit update` works the outcomes out again, without the dump."
        )
    if tables.path and (corrections := read_corrections(tables.path)).digest != manifest.corrections:
        found.append(f"{corrections.file} has changed. `graphkit update` applies it.")
    if not manifest.english:
        found.append(
            "This forum is not in English, so outcomes rest only on its threads' structure and marks."
        )
    return list(filter(None, found))
