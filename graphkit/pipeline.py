"""The build: read, merge, analyse, store."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from graphkit import sources
from graphkit.analysis.assembly import assemble
from graphkit.analysis.findings import analyse
from graphkit.exceptions import BadInput
from graphkit.facts.copies import Copies, read_copies
from graphkit.facts.forum import resolve
from graphkit.facts.merge import merge
from graphkit.facts.one_forum import check_one_forum
from graphkit.graph import Graph, load
from graphkit.model import store
from graphkit.model.config import load_config
from graphkit.progress import task
from graphkit.text import urls
from graphkit.workers import cores

_WARNINGS_QUOTED = 10


def build(
    inputs: Path | str | Iterable[Path | str],
    graph: Path | str = "forum.graph",
    *,
    base_url: str | None = None,
    strict: bool = False,
    config: Path | str | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> Graph:
    """Read Discourse data, analyse it and store its graph.

    Args:
        inputs: Files, folders or archives; `"-"` is standard input.
        graph: The folder to write. An earlier graph there is replaced only when the new one is whole.
        base_url: The forum's address, for links back to it. By default it is worked out from the data.
        strict: Fail on damaged input, instead of keeping what is whole and listing `Graph.warnings`.
        config: A TOML file with error patterns of your own.
        workers: How many cores to use; all by default. The result does not depend on it.
        progress: Show progress bars, if standard error is a terminal.

    Raises:
        GraphkitError: The input holds nothing usable, or `graph` is some other folder.
    """
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    folder, workers = Path(graph), workers or cores()
    base_url = base_url and urls.base_url(base_url)
    settings = load_config(None if config is None else Path(config))
    store.check_replaceable(folder)

    seen = read_copies(paths, settings, workers, progress)
    _check_usable(seen, paths, strict)
    check_one_forum(seen)
    summary, warnings = seen.summary, seen.warnings
    with task("Merging", shown=progress):
        merged = merge(seen.topics, seen.posts)
        del seen
        if merged.posts.empty:
            raise BadInput(f"{_named(paths)} holds only private messages, whispers and small actions.")
        stated = summary.site or next(iter(merged.topics["site"].dropna()), None)
        forum, left_out = resolve(merged, base_url or stated), merged.left_out
        del merged

    found, index = analyse(forum, settings, workers, progress)
    manifest = store.Manifest(
        base_url=forum.base_url,
        options={"strict": strict, "config": msgspec.to_builtins(settings)},
        left_out=left_out,
        warnings=warnings,
        skipped=summary.skipped,
    )
    with task("Storing", shown=progress):
        tables = assemble(forum, found, summary.categories)
        store.write(folder, manifest, {store.SEARCH_INDEX: index, **tables}, workers)
    return load(folder)


def _check_usable(seen: Copies, paths: Sequence[Path | str], strict: bool) -> None:
    faults = seen.warnings[:_WARNINGS_QUOTED]
    if more := len(seen.warnings) - len(faults):
        faults.append(f"... and {more:,} more")
    if not seen.posts.num_rows:
        lines = [f"No Discourse posts in {_named(paths)}.", *faults, seen.summary.skipped, sources.EXPECTED]
        raise BadInput("\n".join(filter(None, lines)))
    if strict and faults:
        raise BadInput("\n".join(["The input is damaged, and --strict is set:", *faults]))


def _named(paths: Sequence[Path | str]) -> str:
    return ", ".join(map(str, paths)) if 0 < len(paths) <= 3 else f"the {len(paths)} inputs"
